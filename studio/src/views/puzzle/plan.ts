/** A board from above, on a canvas whose units are tiles. */

import type { Beat, Board, BoardDraft, Point } from "levelsmith";

import type { Area } from "../../kit";
import { COLOURS, colourOf, stratum } from "./colours";
import { bearing, extent, keyOf } from "./compass";
import { litAfter } from "./game/runner";

/** Shapes on a grid of 24 to a tile, round its middle. */
const ARROW = new Path2D("M0-9L7.5 8 0 4-7.5 8z");
const FLAG = new Path2D("M-5 8V-8L7-3.5-3.5 1V8z");
const RING = new Path2D("M0-6a6 6 0 1 0 .01 0");
const SLAB = new Path2D();
SLAB.roundRect(-11.3, -11.3, 22.6, 22.6, 3);

/** The box round a board's cubes, with a margin. */
export function areaOf({ cubes }: Pick<Board, "cubes">, margin: number): Area {
  const [left, right] = extent(cubes.map((cube) => cube.x));
  const [top, bottom] = extent(cubes.map((cube) => cube.y));
  const [width, height] = [right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin];
  return { x: left - margin, y: top - margin, width, height };
}

/** `beats` are drawn as a trail. If they `haveRun`, the robot and the lamps are as they left them. */
export function paintPlan(
  context: CanvasRenderingContext2D,
  board: BoardDraft,
  beats: readonly Beat[],
  haveRun = false,
): void {
  const { cubes, rules, start } = board;
  const [base, peak] = extent(cubes.map((cube) => cube.height));
  const lit = litAfter(beats, haveRun ? beats.length : 0);
  const on = ({ x, y }: Point, paint: () => void): void => {
    context.save();
    context.transform(1 / 24, 0, 0, 1 / 24, x + 0.5, y + 0.5);
    paint();
    context.restore();
  };
  const stamp = (shape: Path2D, fill: string, edge: string, lineWidth: number): void => {
    Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth });
    context.fill(shape);
    context.stroke(shape);
  };
  context.lineCap = context.lineJoin = "round";

  for (const cube of cubes) {
    const stone = stratum(cube.height - base);
    const target = rules === "reach" ? COLOURS.goal : "#a9c4f5";
    on(cube, () => stamp(SLAB, cube.target ? target : stone, "#5c6686", 0.8));
  }

  let from: Point = start;
  context.lineWidth = 0.13;
  for (const { at, slot } of beats) {
    if (keyOf(at) === keyOf(from)) continue;
    context.strokeStyle = colourOf(slot.procedure);
    context.stroke(new Path2D(`M${from.x + 0.5} ${from.y + 0.5}L${at.x + 0.5} ${at.y + 0.5}`));
    from = at;
  }

  for (const cube of cubes) {
    on(cube, () => {
      if (cube.target && rules === "reach") stamp(FLAG, COLOURS.flag, COLOURS.ink, 0.8);
      else if (lit.has(keyOf(cube))) stamp(RING, COLOURS.lit, COLOURS.lit, 8);
      else if (cube.target) stamp(RING, "#ffffff", COLOURS.unlit, 3);
      if (base === peak && base === 1) return;
      Object.assign(context, { fillStyle: COLOURS.ink, font: "600 8px sans-serif" });
      context.textAlign = "right";
      context.fillText(String(cube.height), 10, 9.5);
    });
  }

  const last = haveRun ? beats.at(-1) : undefined;
  on(last?.at ?? start, () => {
    context.rotate(bearing((last ?? start).facing));
    stamp(ARROW, COLOURS.robot, COLOURS.ink, 1.2);
  });
}
