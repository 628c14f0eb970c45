/** What the caves' views ask of their workers. */

import {
  CaveMaking,
  type CaveStage,
  type Entity,
  LevelsmithError,
  type Point,
  type Recipe,
  make,
  planOf,
} from "levelsmith";

/** One stage of a cave's making, with the captions and counts of all. */
export interface Frame {
  stages: readonly CaveStage[];
  discarded: readonly string[];
  index: number;
  width: number;
  height: number;
  paints: Uint8Array;
  diggers: Point[];
  /** Those that the cave has by then. */
  entities: Entity[];
}

let latest: { key: string; making: CaveMaking } | undefined;

/** The stage at `wanted`, or the last if there are not as many. */
export function frame(recipe: Recipe, wanted: number): Frame {
  const key = JSON.stringify(recipe);
  if (latest?.key !== key) latest = { key, making: new CaveMaking(planOf(recipe), recipe.seed) };
  const { making } = latest;
  const { stages, discarded, level } = making;
  const index = Math.min(wanted, stages.length - 1);
  const pass = stages[index]?.pass;
  return {
    ...{ stages, discarded, index, width: level.width, height: level.height },
    paints: making.paint(index),
    diggers: making.diggers(index),
    entities: level.entities.filter(
      ({ type }) => pass === "finished" || (pass === "secrets" && type === "door"),
    ),
  };
}

/** A piece of an endless cave, or the reason why there is none at its place. */
export type Chunk = Point & ({ tiles: Uint8Array } | { refusal: string });

export function* chunks(recipe: Recipe, places: Point[]): Generator<Chunk, void> {
  for (const { x, y } of places) {
    try {
      const params = { ...recipe.params, chunk: `${x},${y}` };
      yield { x, y, tiles: make({ ...recipe, params }).tiles };
    } catch (error) {
      // Bad input spoils every chunk, but one may lack room for its loops while the rest have it.
      if (!(error instanceof LevelsmithError) || error.kind !== "budget") throw error;
      yield { x, y, refusal: error.message };
    }
  }
}
