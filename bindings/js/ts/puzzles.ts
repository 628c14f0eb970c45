/** What a game or an editor of programming puzzles needs. */

import { type Seed, json, mistyped, record, seedOf, text, whole } from "./arguments.js";
import type { Direction, Point, Run, Solution } from "./data.js";
import type { PuzzleParams } from "./declared.js";
import { loadAll } from "./files.js";
import { type Level, adopt, rawOf } from "./level.js";
import type { RawEvolution } from "./raw.js";
import { Owned } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** A column that the robot can stand on. */
export interface Cube extends Point {
  height: number;
  /** Whether it is a goal or, under the rules `lights`, a light. */
  target: boolean;
}

/** A puzzle as plain data. */
export interface Board {
  rules: "reach" | "lights";
  /** What a step off the board does. */
  void: "loses" | "blocks";
  /** The most commands in main, and then in each function. 10,000 is as good as any number. */
  slots: number[];
  cubes: Cube[];
  start: Point & { facing: Direction };
  /** What the level claims: the least length of a winning program, and a program that wins. */
  par?: number;
  solution?: string;
}

/** A board that may leave its `void` and `slots` to the rules. */
export type BoardDraft = Omit<Board, "void" | "slots"> & Partial<Board>;

/** The board of any level that can be played as a puzzle. */
export function boardOf(level: Level): Board {
  return JSON.parse(wasm().boardOf(rawOf(level))) as Board;
}

/** The level of a board, cut to its cubes. Its `par` and `solution` are stored unchecked. */
export function fromBoard(board: BoardDraft): Level {
  const data = json(record("board", board));
  return adopt(() => wasm().fromBoard(data));
}

/** For main and each function, the commands worth offering, such as `["WLR12", "WLR", "WLR"]`. */
export function commandsOf(level: Level): string[] {
  return wasm().commandsOf(rawOf(level)).split("|");
}

/** A place in a program. Procedure 0 is main, and the first index is 0. */
export interface Slot {
  procedure: number;
  index: number;
}

/** One command of a run. */
export interface Beat {
  slot: Slot;
  command: string;
  /** What it did. The last five say why it did nothing. */
  effect:
    | "walked"
    | "jumped"
    | "turned"
    | "fell"
    | "called"
    | "lit"
    | "dimmed"
    | "no-light"
    | "edge"
    | "needs-jump"
    | "needs-walk"
    | "too-steep";
  /** The robot after it; for a fall, before it. */
  at: Point;
  facing: Direction;
  /** The place among the beats of the call that it runs under, unless it is in main. */
  caller: number | null;
}

export interface Playback extends Run {
  beats: Beat[];
  /** In an endless run, the beat from which the robot only does again what it has done. */
  repeats_from: number | null;
}

/** `level.run(program)`, with every beat, to animate. */
export function playback(level: Level, program: string): Playback {
  const parts = wasm().playback(rawOf(level), text("program", program));
  return Object.assign({}, ...(JSON.parse(parts) as object[])) as Playback;
}

export interface Shortest extends Solution {
  /** Up to 256 programs of length `par`. */
  programs: string[];
}

/**
 * `level.solve()`, with the programs for {@link hintToward}. It stops after `work` steps of about a
 * nanosecond, so its answer is the same on every machine.
 */
export function shortest(level: Level, work = 2 ** 33): Shortest {
  const limit = whole("work", work, 1, Number.MAX_SAFE_INTEGER);
  return JSON.parse(wasm().shortest(rawOf(level), limit)) as Shortest;
}

/** One change to a program. `nothing` says that it wins, and is as short as any that is known. */
export type Hint =
  | { do: "nothing" }
  | { do: "insert" | "change"; slot: Slot; command: string }
  | { do: "remove"; slot: Slot };

/** What to do next to `attempt`, toward the nearest of the shortest of these winning `programs`. */
export function hintToward(
  level: Level,
  attempt: string,
  programs: readonly string[],
): Hint | undefined {
  if (!Array.isArray(programs)) throw mistyped("programs", "an array", programs);
  const models = programs.map((program) => text("programs", program));
  const hint = wasm().hintToward(rawOf(level), text("attempt", attempt), models);
  return (JSON.parse(hint) as Hint | null) ?? undefined;
}

export interface PackOptions {
  seed?: Seed;
  /** How many puzzles, tutorials included, up to 1,000. Default: 20. */
  count?: number;
  /** Default: reach. */
  rules?: Board["rules"];
  /** The height of the tallest cube; above 1 there are jumps. Default: 1. */
  height?: number;
  /** Whether it opens with five tutorials. Default: true. */
  tutorials?: boolean;
}

/** Puzzles that rise in difficulty, as from `levelsmith pack`. Each has a `pack` block. */
export function makePack(options: PackOptions = {}): Level[] {
  const { seed, ...settings } = record("options", options);
  return loadAll(wasm().pack(json(settings), seedOf(seed)));
}

/** An {@link Evolution} after one generation. */
export interface Brood {
  /** From 0. */
  generation: number;
  /** The greatest and the mean fitness, of at most 5. */
  best: number;
  mean: number;
  /** The five parts of `best`, each of at most 1; all 0 if its program loses. */
  terms: number[];
  /** The best genome's program. */
  program: string;
  /** Whether its level meets the acceptance rule. */
  accepted: boolean;
}

/** One run of the genetic algorithm, as from `levelsmith evolve`. Iterate over it to breed. */
export class Evolution implements Iterable<Brood> {
  /** What each of a generation's `terms` measures. */
  readonly termNames: string[];
  readonly #owned: Owned<RawEvolution>;

  /** The preset is `evolved` unless another is named. */
  constructor(params: PuzzleParams & { seed?: Seed } = {}) {
    const { seed, preset = "evolved", ...changes } = record("params", params);
    this.#owned = new Owned(
      new (wasm().RawEvolution)(text("preset", preset), json(changes), seedOf(seed)),
    );
    this.termNames = JSON.parse(this.#owned.handle.termNames()) as string[];
  }

  /** The next generation, unless the run is over. */
  breed(): Brood | undefined {
    const brood = this.#owned.handle.breed();
    return brood === undefined ? brood : (JSON.parse(brood) as Brood);
  }

  *[Symbol.iterator](): Iterator<Brood> {
    for (let brood = this.breed(); brood; brood = this.breed()) yield brood;
  }

  /** The board of the latest generation's best genome, if its program wins. */
  get champion(): Board | undefined {
    const board = this.#owned.handle.champion();
    return board === undefined ? board : (JSON.parse(board) as Board);
  }

  /** Frees its memory now, which the collector would do later. */
  free(): void {
    this.#owned.free();
  }
}
