/** A level from above, with room to draw over it in tile coordinates. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Shown } from "../store/shown";
import { Canvas, type CanvasProps } from "./Canvas";

export interface LevelCanvasProps extends Omit<CanvasProps, "bounds"> {
  shown: Shown;
  floor?: number;
  bounds?: CanvasProps["bounds"];
}

export function LevelCanvas({ shown, floor = 0, draw, ...rest }: LevelCanvasProps): JSX.Element {
  const sheet = useMemo(() => {
    const { width, height, tiles } = shown.level;
    const colours = [0xff271e21, 0xffbfdce9, 0xffcc883a, 0xff507a9a];
    const cells = tiles.subarray(floor * width * height, (floor + 1) * width * height);
    const pixels = Uint32Array.from(cells, (tile) => colours[tile] ?? 0);
    const canvas = new OffscreenCanvas(width, height);
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }, [shown, floor]);
  return (
    <Canvas
      {...rest}
      bounds={rest.bounds ?? shown.extent}
      draw={(context, viewport) => {
        context.imageSmoothingEnabled = false;
        context.drawImage(sheet, 0, 0);
        draw?.(context, viewport);
      }}
    />
  );
}
