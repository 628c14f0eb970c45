/** What the editor's tools do to a board. */

import type { Board, Cube, Point } from "levelsmith";

import type { IconName } from "../../../kit";
import { HEADINGS, keyOf } from "../compass";

export interface DrawingTool {
  title: string;
  key: string;
  icon: IconName;
  about: string;
  /** The board after the stroke that began on `first`, of the board `before`, has reached `at`. */
  use: (board: Board, at: Point, stroke: { first: Point; before: Board }) => Board;
}

export const BLANK: Board = {
  rules: "reach",
  void: "loses",
  slots: [12, 4, 4],
  cubes: [0, 1, 2].map((y) => ({ x: 0, y, height: 1, target: y === 0 })),
  start: { x: 0, y: 2, facing: "north" },
};

export function cubeAt({ cubes }: Board, at: Point): Cube | undefined {
  return cubes.find((cube) => cube.x === at.x && cube.y === at.y);
}

function without(board: Board, at: Point): Cube[] {
  return board.cubes.filter((cube) => cube.x !== at.x || cube.y !== at.y);
}

/** With a cube at `at`, which is laid as high as one beside it if there is none. */
function withCube(board: Board, at: Point, change: Partial<Cube> = {}): Board {
  const beside = board.cubes.findLast(({ x, y }) => Math.abs(x - at.x) + Math.abs(y - at.y) === 1);
  const cube = cubeAt(board, at) ?? { ...at, height: beside?.height ?? 1, target: false };
  return { ...board, cubes: [...without(board, at), { ...cube, ...change }] };
}

function lifting(by: number): DrawingTool["use"] {
  return (board, at, { before }) => {
    const cube = cubeAt(before, at);
    if (!cube || (by < 0 && cube.height <= 1)) return board;
    return withCube(board, at, { height: cube.height + by });
  };
}

export const TOOLS = [
  {
    title: "Cube",
    key: "C",
    icon: "cube",
    about: "Click or drag to lay cubes.",
    use: (board, at) => withCube(board, at),
  },
  {
    title: "Erase",
    key: "E",
    icon: "erase",
    about: "Click or drag to take cubes away. The robot's own stays.",
    use: (board, at) =>
      keyOf(at) === keyOf(board.start) ? board : { ...board, cubes: without(board, at) },
  },
  { title: "Up", key: "U", icon: "up", about: "Raises cubes by one.", use: lifting(1) },
  { title: "Down", key: "D", icon: "down", about: "Lowers cubes by one.", use: lifting(-1) },
  {
    title: "Robot",
    key: "R",
    icon: "M12 3l8 18-8-4-8 4z",
    about: "Click to place the robot, and again to turn it. Or drag the way that it should face.",
    use(board, at, { first, before: { start } }) {
      const [east, south] = [at.x - first.x, at.y - first.y];
      const clicked = HEADINGS.indexOf(start.facing) + Number(keyOf(first) === keyOf(start));
      const dragged = Math.round(Math.atan2(east, -south) / (Math.PI / 2));
      const facing = HEADINGS.at((east || south ? dragged : clicked) % 4) ?? start.facing;
      return { ...withCube(board, first), start: { ...first, facing } };
    },
  },
  {
    title: "Goal",
    key: "G",
    icon: "flag",
    about: "Click to put a goal or a lamp on a cube, and again to take it off.",
    use: (board, at, { first, before }) =>
      withCube(board, at, { target: !cubeAt(before, first)?.target }),
  },
] as const satisfies DrawingTool[];

/** The tiles after `from` up to `to`, each beside the last, so that a fast stroke leaves no gap. */
export function* between(from: Point, to: Point): Generator<Point> {
  for (let { x, y } = from; x !== to.x || y !== to.y; yield { x, y }) {
    if (Math.abs(to.x - x) >= Math.abs(to.y - y)) x += Math.sign(to.x - x);
    else y += Math.sign(to.y - y);
  }
}
