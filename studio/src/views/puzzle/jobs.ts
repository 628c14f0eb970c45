/** The puzzles' long work. */

import {
  type Board,
  type Brood,
  Evolution,
  type Level,
  LevelsmithError,
  type PackOptions,
  type PuzzleParams,
  type Shortest,
  boardOf,
  fromBoard,
  loadAll,
  makePack,
  shortest,
} from "levelsmith";

export interface Found extends Shortest {
  /** The work of the search that found it. */
  work: number;
}

/** Searches with ever more work, up to `mostWork`, each time from the best program so far. */
export function* solving(level: Level, mostWork: number, found?: Found): Generator<Found> {
  const board = boardOf(level);
  do {
    const work = 4 * (found?.work ?? 2 ** 22);
    const known = fromBoard({ ...board, solution: found?.solution ?? board.solution });
    yield (found = { ...shortest(known, work), work });
  } while (!found.optimal && found.winnable !== false && found.work < mostWork);
}

/** One level of a pack. */
export interface Leaf {
  file: string;
  fingerprint: string;
  par?: number;
}

function leavesOf(levels: Level[]): Leaf[] {
  return levels.map((level, index) => {
    try {
      const { par } = boardOf(level);
      return { file: level.toString("jsonl"), fingerprint: level.fingerprint, par };
    } catch (error) {
      if (!(error instanceof LevelsmithError)) throw error;
      throw new LevelsmithError(`level ${index + 1} is no puzzle: ${error.reason}`, "input");
    }
  });
}

export function madePack(options: PackOptions): Leaf[] {
  return leavesOf(makePack(options));
}

export function readPack(files: Uint8Array[]): Leaf[] {
  return leavesOf(files.flatMap((file) => loadAll(file)));
}

export interface Bred extends Brood {
  board?: Board;
}

export interface Litter {
  termNames: string[];
  broods: Bred[];
}

/** From one report to the next, and how much longer at first: a run may have but ten generations. */
const TICK_MILLISECONDS = 100;
const LINGER_MILLISECONDS = 500;

/**
 * Breeds, and tells of the generations from `first` on. A seed always gives the same run, so this is
 * also how one is resumed. If `isPaced`, it begins slowly enough to watch, and gathers speed.
 */
export async function* evolving(
  params: PuzzleParams & { seed: string },
  first: number,
  isPaced: boolean,
): AsyncGenerator<Litter> {
  const evolution = new Evolution(params);
  const { termNames } = evolution;
  let [broods, due] = [[] as Bred[], performance.now() + TICK_MILLISECONDS];
  let last: { board?: Board; text?: string } = {};
  try {
    for (const brood of evolution) {
      if (brood.generation >= first) {
        // Most generations keep their champion, and can share its board.
        const board = evolution.champion;
        const text = JSON.stringify(board);
        if (text !== last.text) last = { board, text };
        broods.push({ ...brood, board: last.board });
      }
      const isFull = isPaced && broods.length > brood.generation / 25;
      if (!isFull && performance.now() < due) continue;
      yield { termNames, broods };
      const linger = isFull ? Math.max(LINGER_MILLISECONDS - 20 * brood.generation, 0) : 0;
      await new Promise((resolve) => setTimeout(resolve, due + linger - performance.now()));
      [broods, due] = [[], performance.now() + TICK_MILLISECONDS];
    }
    yield { termNames, broods };
  } finally {
    evolution.free();
  }
}
