/** Builds what the 3D views draw of a level. */

import {
  type Level,
  type Point,
  type Quarter,
  type Scenery,
  farScenery,
  nearScenery,
} from "levelsmith";

import { type Shade, castShade } from "./world/shade";

/** A map of up to this side is drawn in full. Of a larger one, a quarter of the second side is. */
const WHOLE = 112;
const QUARTER = 96;

/** From afar, a map keeps every column up to this side, and otherwise about the second number. */
const EXACT = 320;
const COARSE = 200;

export interface Model extends Scenery {
  quarter: Quarter;
  /** The tiles along the side of each column. */
  step: number;
  ceiling: number;
  shade: Shade;
}

/** A start, a goal, or a guard with the corners of its round. */
export interface Mark extends Point {
  type: string;
  route: [x: number, y: number][];
}

export interface Build {
  width: number;
  height: number;
  near: Model;
  far?: Model;
  marks: Mark[];
}

/** The details round `centre`, or round the middle. A large map's coarse whole comes `withFar`. */
export function build(level: Level, centre: Point | undefined, withFar: boolean): Build {
  const { width, height } = level;
  const side = Math.max(width, height);
  const span = (length: number, middle = length / 2): [first: number, count: number] => {
    const count = side > WHOLE ? Math.min(length, QUARTER) : length;
    return [Math.max(0, Math.min(Math.round(middle - count / 2), length - count)), count];
  };
  const [[x, columns], [y, rows]] = [span(width, centre?.x), span(height, centre?.y)];
  const quarter = { x, y, width: columns, height: rows };
  const near = modelOf(nearScenery(level, quarter), quarter, 1, 6);
  const marks = marksOf(level);
  if (side <= WHOLE || !withFar) return { width, height, near, marks };

  const step = side > EXACT ? Math.ceil(side / COARSE) : 1;
  const all = { x: 0, y: 0, width: Math.ceil(width / step), height: Math.ceil(height / step) };
  return { width, height, near, marks, far: modelOf(farScenery(level, step), all, step, 3) };
}

function modelOf(scenery: Scenery, quarter: Quarter, step: number, texels: number): Model {
  const ceiling = scenery.heights.reduce((most, height) => Math.max(most, height), 1);
  const shade = castShade(scenery.heights, quarter, { step, texels, ceiling });
  return { ...scenery, quarter, step, ceiling, shade };
}

function marksOf(level: Level): Mark[] {
  const shown = level.entities.filter(({ type }) => ["start", "goal", "guard"].includes(type));
  return shown.map((entity) => {
    const { type, x, y, route } = entity as unknown as Mark;
    return { type, x, y, route: Array.isArray(route) ? route : [] };
  });
}
