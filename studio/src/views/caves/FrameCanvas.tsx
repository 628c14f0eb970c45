/** One stage of a cave, with its diggers, ends and secret doors. */

import type { Point } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { isEnd, pin } from "../../art/pins";
import { Canvas, type CanvasProps, token } from "../../kit";
import { drawCells } from "./cells";
import type { Frame } from "./jobs";
import { type Overlays, paletteOf } from "./looks";

const DOOR = { letter: "?", colour: "#6b2fb3" };
const DIGGER = { letter: "", colour: "#d9341c" };

/** With more dots than this, they shrink with the map so as not to hide it. */
const CROWD = 60;

interface Props extends Omit<CanvasProps, "draw"> {
  frame: Frame | undefined;
  overlays: Overlays;
}

export function FrameCanvas({ frame, overlays, ...rest }: Props): JSX.Element {
  const palette = useMemo(() => paletteOf(overlays), [overlays.regions, overlays.tunnels]);
  return (
    <Canvas
      {...rest}
      draw={(context, viewport) => {
        if (!frame) return;
        const { width, height, paints: bytes, diggers, entities } = frame;
        drawCells(context, viewport, { x: 0, y: 0, width, height, bytes }, palette);
        const radius = (least: number, count: number): number =>
          Math.max((count > CROWD ? 1.5 : least) / viewport.scale, 0.5);
        for (const digger of diggers) dot(context, digger, radius(5.5, diggers.length), DIGGER);
        for (const entity of entities) {
          const { type, x, y } = entity;
          if (isEnd(entity)) pin(context, type, x + 0.5, y + 0.5, 2 * radius(9, 1));
          else dot(context, entity, radius(6, entities.length), DOOR);
        }
      }}
    />
  );
}

function dot(
  context: CanvasRenderingContext2D,
  { x, y }: Point,
  radius: number,
  { letter, colour }: typeof DIGGER,
): void {
  context.save();
  context.translate(x + 0.5, y + 0.5);
  context.scale(radius / 10, radius / 10);
  context.beginPath();
  context.arc(0, 0, 10, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour, strokeStyle: "#fff", lineWidth: 2.2 });
  context.fill();
  context.stroke();
  Object.assign(context, {
    fillStyle: "#fff",
    font: `700 13px ${token("font")}`,
    textAlign: "center",
  });
  context.fillText(letter, 0, 4.7);
  context.restore();
}
