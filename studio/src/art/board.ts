/** A puzzle's cubes, seen from the south-east. A tile is 2 units wide and 1.16 high. */

import type { Board, Cube, Direction } from "levelsmith";

import type { Art, Context } from "./sheet";

type Xy = [number, number];

const SLANT = 0.58;
const STOREY = 0.55;
const INK = "#2b2735";
const ROBOT = "#1aa866";
const GOAL = "#e23c44";
const HEADINGS: Record<Direction, Xy> = {
  north: [0, -1],
  east: [1, 0],
  south: [0, 1],
  west: [-1, 0],
};

function project(x: number, y: number, z: number): Xy {
  return [x - y, (x + y) * SLANT - z * STOREY];
}

function shape(context: Context, colour: string, corners: Xy[]): void {
  context.beginPath();
  for (const corner of corners) context.lineTo(...corner);
  context.closePath();
  context.fillStyle = colour;
  context.fill();
  context.stroke();
}

function disc(context: Context, colour: string, [x, y]: Xy, across: number, down = across): void {
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  context.stroke();
}

export function boardArt({ cubes, start, rules }: Board): Art {
  const sorted = cubes.toSorted((one, other) => one.x + one.y - other.x - other.y);
  const [lowest, highest] = [Math.min, Math.max].map((pick) =>
    cubes.reduce((best, cube) => pick(best, cube.height), cubes[0]?.height ?? 0),
  ) as Xy;
  const ground = Math.max(Math.min(lowest - 1, 0), lowest - 3);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, height } of cubes) {
    const [across, down] = project(x + 0.5, y + 0.5, ground);
    [left, right] = [Math.min(left, across - 1.5), Math.max(right, across + 1.5)];
    top = Math.min(top, down - (height - ground) * STOREY - 2);
    bottom = Math.max(bottom, down + 1.2);
  }

  function paintColumn(context: Context, { x, y, height, target }: Cube): void {
    // Higher cubes are warmer, and a faint chequer makes them easy to count.
    const share = highest > lowest ? (height - lowest) / (highest - lowest) : 0.8;
    const tone = (light: number, rgb = [196 + 48 * share, 206 + 18 * share, 232 - 50 * share]) =>
      `rgb(${rgb.map((part) => Math.round(part * light)).join()})`;
    const face = (...corners: [number, number, number][]): Xy[] =>
      corners.map(([east, south, z]) => project(x + east, y + south, z));
    for (let z = Math.max(ground, height - 64); z < height; z++) {
      shape(context, tone(0.8), face([0, 1, z], [1, 1, z], [1, 1, z + 1], [0, 1, z + 1]));
      shape(context, tone(0.63), face([1, 1, z], [1, 0, z], [1, 0, z + 1], [1, 1, z + 1]));
    }
    const lid = target ? tone(1, rules === "lights" ? [84, 140, 236] : [250, 168, 164]) : undefined;
    const corners = face([0, 0, height], [1, 0, height], [1, 1, height], [0, 1, height]);
    shape(context, lid ?? tone((x + y) % 2 ? 0.965 : 1.01), corners);
  }

  function paint(context: Context): void {
    context.save();
    context.lineJoin = "round";
    for (const cube of sorted) {
      Object.assign(context, { strokeStyle: `${INK}59`, lineWidth: 0.035 });
      paintColumn(context, cube);
      Object.assign(context, { strokeStyle: INK, lineWidth: 0.05 });
      const middle = project(cube.x + 0.5, cube.y + 0.5, cube.height);
      if (cube.target && rules === "lights") disc(context, "#e6f0ff", middle, 0.36, 0.36 * SLANT);
      else if (cube.target) paintFlag(context, middle);
      if (cube.x === start.x && cube.y === start.y) paintRobot(context, middle, start.facing);
    }
    context.restore();
  }
  return { bounds: { x: left, y: top, width: right - left, height: bottom - top }, paint };
}

function paintFlag(context: Context, [x, y]: Xy): void {
  const from = (...points: Xy[]): Xy[] => points.map(([right, up]) => [x + right, y - up]);
  shape(context, "#fff", from([-0.05, 0], [0.05, 0], [0.05, 1.6], [-0.05, 1.6]));
  shape(context, GOAL, from([0.05, 1.6], [0.9, 1.28], [0.05, 0.96]));
}

/** It stands on an arrow, which shows its heading even when its back is turned. */
function paintRobot(context: Context, [x, y]: Xy, facing: Direction): void {
  const [east, south] = HEADINGS[facing];
  const ahead = (forward: number, aside: number): Xy => {
    const [right, down] = project(
      east * forward - south * aside,
      south * forward + east * aside,
      0,
    );
    return [x + right, y + down];
  };
  shape(context, "#fff", [ahead(0.56, 0), ahead(-0.36, 0.4), ahead(-0.18, 0), ahead(-0.36, -0.4)]);
  disc(context, ROBOT, [x, y - 0.38], 0.22, 0.34);
  disc(context, ROBOT, [x, y - 0.95], 0.3, 0.27);
  if (east + south > 0) disc(context, "#fff", [x + (east - south) * 0.11, y - 0.92], 0.15, 0.1);
}
