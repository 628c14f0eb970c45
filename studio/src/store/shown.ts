/** The level on show. */

import { type Entity, type Level, type Recipe, load } from "levelsmith";

import type { Sheet } from "../art/sheet";
import type { Area } from "../canvas/camera";
import type { Draft } from "./recipe";

/** A level file, on one line, with the name that it is saved under. */
export interface Saved {
  name: string;
  file: Uint8Array;
}

/** One step of the user's work: a recipe, or a level that no recipe makes. */
export interface Work {
  /** What the controls show, even while `saved` is on show. */
  recipe: Draft;
  saved?: Saved;
}

/** What a worker tells of a level, so that the page need not open it. */
export interface Facts {
  kind: string;
  width: number;
  height: number;
  floors: number;
  fingerprint: string;
  /** The names of its further blocks, such as `dungeon`, `puzzle` or `stealth`. */
  blocks: string[];
  /** How many entities it has of each type. */
  counts: Record<string, number>;
  /** Its first few starts and goals. */
  ends: Entity[];
  /** The part of the map that is not void. */
  extent: Area;
  /** A small picture of the first floor, if the level is too large to draw on the page's thread. */
  overview?: Sheet;
  /** The recipe that it carries, with every parameter. */
  carried?: Recipe;
  file: Uint8Array;
}

let serials = 0;

export class Shown implements Facts {
  declare readonly kind: string;
  declare readonly width: number;
  declare readonly height: number;
  declare readonly floors: number;
  declare readonly fingerprint: string;
  declare readonly blocks: string[];
  declare readonly counts: Record<string, number>;
  declare readonly ends: Entity[];
  declare readonly extent: Area;
  declare readonly overview?: Sheet;
  declare readonly carried?: Recipe;
  declare readonly file: Uint8Array;
  readonly serial = ++serials;
  #level?: Level;

  constructor(
    facts: Facts,
    readonly work: Work,
  ) {
    Object.assign(this, facts);
  }

  /** The recipe that makes exactly this level. A dropped or edited level has none. */
  get recipe(): Draft | undefined {
    return this.work.saved ? undefined : this.work.recipe;
  }

  /** A name for its files, without an extension. */
  get name(): string {
    const { recipe, saved } = this.work;
    const name = saved?.name ?? `${recipe.generator}-${recipe.seed}`;
    return (
      name
        .replace(/[^\p{L}\p{N}_]+/gu, "-")
        .slice(0, 60)
        .replace(/^-|-$/g, "") || "level"
    );
  }

  /** The level itself. It is opened on this thread when first asked for. */
  get level(): Level {
    return (this.#level ??= load(this.file));
  }
}
