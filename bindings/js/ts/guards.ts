/** Guards for a game loop. */

import { type Seed, axis, json, record, seedOf, whole } from "./arguments.js";
import type { Direction, Point } from "./data.js";
import type { HuntingSettings } from "./declared.js";
import { type Level, rawOf } from "./level.js";
import type { RawGuards } from "./raw.js";
import { Owned } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** The top of a column, or with `z` the wall that one clings to there, at that height. */
export interface Position extends Point {
  z?: number;
}

/** One guard, between two tiles while it moves. */
export interface Stance extends Point {
  z: number;
  facing: Direction;
  duty: "patrol" | "chase" | "encircle" | "search" | "disperse" | "return";
}

/** The guards of any level. They are never told more than {@link Guards.report} says. */
export class Guards {
  readonly #owned: Owned<RawGuards>;

  constructor(level: Level, options: HuntingSettings & { seed?: Seed } = {}) {
    const { seed, ...hunting } = record("options", options);
    this.#owned = new Owned(new (wasm().RawGuards)(rawOf(level), seedOf(seed), json(hunting)));
  }

  /** Lets whole milliseconds pass. */
  tick(milliseconds: number): void {
    this.#owned.handle.tick(whole("milliseconds", milliseconds));
  }

  /** Whether some guard sees that position. Ask it of the player's after each tick. */
  sees(position: Position): boolean {
    return this.#owned.handle.witness(this.#tile(position)) !== undefined;
  }

  /** The intruder is there now: seen, or heard, or caught by an alarm. */
  report(position: Position): void {
    this.#owned.handle.report(this.#tile(position));
  }

  /** The number of a guard who is there or beside it. */
  captor(position: Position): number | undefined {
    return this.#owned.handle.captor(this.#tile(position));
  }

  /** Whether a sighting was reported, and they have not given up on it. */
  get alarmed(): boolean {
    return this.#owned.handle.isAlarmed();
  }

  /** Milliseconds since the patrols began. */
  get now(): number {
    return this.#owned.handle.now();
  }

  get stances(): Stance[] {
    return JSON.parse(this.#owned.handle.stances()) as Stance[];
  }

  /** For each column, the seconds for which the intruder could have been there unseen, or -1. */
  field(): Float32Array {
    return this.#owned.handle.field();
  }

  /** For each column, 1 if a guard sees its top. */
  sight(): Uint8Array {
    return this.#owned.handle.sight();
  }

  /** Frees their memory now, which the collector would do later. */
  free(): void {
    this.#owned.free();
  }

  #tile(position: Position): number {
    const { x, y, z } = record("position", position);
    return this.#owned.handle.tile(axis("x", x), axis("y", y), z === undefined ? z : axis("z", z));
  }
}
