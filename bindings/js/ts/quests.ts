/** Levels as games, their graphs of locks, and the icons of their entities. */

import { axis, json, record, text, whole } from "./arguments.js";
import type { Direction, Entity, Place, Point, Report } from "./data.js";
import { type Level, type Pixels, rawOf } from "./level.js";
import type { RawPlaythrough } from "./raw.js";
import { Owned } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** A step; `use` for the first usable thing on the tile; or the number of one of several there. */
export type Input = Direction | "use" | number;

/** What came of an {@link Input}. An entity's number is its place in `level.entities`. */
export interface Happening {
  /** The last three are refusals, which change nothing: by a wall, by a door, or for want of a thing to use. */
  event:
    "walked" | "unlocked" | "took" | "flipped" | "linked" | "won" | "blocked" | "barred" | "idle";
  /** The item, switch, link or door that it is about. */
  entity?: number;
  /** What was done, or why not. Empty for plain walking. */
  says: string;
}

/** What a play has changed. The numbers are those of entities. */
export interface Progress {
  held: { item: string; count: number }[];
  taken: number[];
  /** The doors that would now let the player in at no cost, from the right side. */
  open: number[];
  flipped: number[];
}

const INPUTS: readonly string[] = ["north", "east", "south", "west", "use"];

function inputsOf(plain: (Input | null)[] | null): Input[] | undefined {
  return plain?.map((input) => input ?? "use");
}

/** A game of a cave, a floor of rooms, a dungeon or your own level, by the rules of the checker. */
export class Playthrough {
  readonly #owned: Owned<RawPlaythrough>;

  /** A game from a level's first start, or a copy of another game. */
  constructor(from: Level | Playthrough) {
    this.#owned = new Owned(
      from instanceof Playthrough
        ? from.#owned.handle.copy()
        : new (wasm().RawPlaythrough)(rawOf(from)),
    );
  }

  /** Checks a level, and gives a game at the start of the report's win or trap, with its inputs. */
  static witness(level: Level): { report: Report; game: Playthrough; inputs: Input[] | undefined } {
    const game = new Playthrough(level);
    const [report, inputs] = JSON.parse(game.#owned.handle.rewind()) as [Report, Input[] | null];
    return { report, game, inputs: inputsOf(inputs) };
  }

  play(input: Input): Happening {
    if (typeof input === "number") whole("input", input);
    else if (!INPUTS.includes(text("input", input)))
      throw new RangeError(`\`input\` must be ${INPUTS.join(", ")} or a number, not ${input}`);
    return JSON.parse(
      this.#owned.handle.play(JSON.stringify(input === "use" ? null : input)),
    ) as Happening;
  }

  get place(): Required<Place> {
    return { floor: 0, ...(JSON.parse(this.#owned.handle.place()) as Place) };
  }

  /** Whether the player stands on a goal, which ends the game. */
  get won(): boolean {
    return this.#owned.handle.isWon();
  }

  /** The entities that can be used on the player's tile: items, then switches, then links. */
  get usable(): number[] {
    return Array.from(this.#owned.handle.usable());
  }

  get progress(): Progress {
    return JSON.parse(this.#owned.handle.progress()) as Progress;
  }

  /** The fewest steps to a tile of this floor. Only the last may spend a key, or be refused. */
  route(to: Point): Input[] | undefined {
    const { x, y } = record("to", to);
    return inputsOf(
      JSON.parse(this.#owned.handle.route(axis("x", x), axis("y", y))) as Input[] | null,
    );
  }

  /** Inputs that win from here, unless the game is lost. It may take as long as a check. */
  winningInputs(): Input[] | undefined {
    return inputsOf(JSON.parse(this.#owned.handle.winningInputs()) as Input[] | null);
  }

  /** The report on what is left of the game. If it is lost, `unbeatable` says why. */
  prospects(): Report {
    return JSON.parse(this.#owned.handle.prospects()) as Report;
  }

  /** Frees its memory now, which the collector would do later. */
  free(): void {
    this.#owned.free();
  }
}

/** A dungeon's rooms and areas. A room is named by its cell on the grid, not by a tile. */
export interface Atlas {
  grid: { width: number; height: number };
  /** In tiles. Without it the level is a schematic, in which cell `x,y` is the tile `2x+1,2y+1`. */
  room_size?: { width: number; height: number };
  measures: { critical_path: number; backtracking: number; choices: number };
  areas: {
    role: "start" | "plain" | "boss" | "exit";
    parent?: number;
    depth: number;
    intensity: number;
    theme?: string;
    feature?: string;
    rooms: Place[];
  }[];
  connections: {
    kind: "door" | "stairs" | "portal";
    purpose: "branch" | "loop" | "one-way";
    areas: [number, number];
    rooms: [Place, Place];
  }[];
  boss?: { colour: [number, number, number]; rows: string[] };
}

/** A level's `dungeon` block, if it has one that fits its tiles. */
export function atlasOf(level: Level): Atlas | undefined {
  return (JSON.parse(wasm().atlasOf(rawOf(level))) as Atlas | null) ?? undefined;
}

/** A way between two zones, by these doors or this link. */
export interface Gate {
  zones: [number, number];
  one_way: boolean;
  entities: number[];
}

/** A zone is all that can be walked without passing a link or a door that can be shut; or a goal. */
export interface LockGraph {
  /** For each zone, the entities in it. */
  zones: number[][];
  gates: Gate[];
  /** The zone of each tile, in the order of `level.tiles`; -1 in walls and in most shut doors. */
  tiles: Int32Array<ArrayBuffer>;
}

/** The graph of a level's locks, from its tiles and entities alone. */
export function lockGraph(level: Level): LockGraph {
  const raw = new (wasm().RawLockGraph)(rawOf(level));
  return { ...(JSON.parse(raw.outline()) as object), tiles: raw.intoTiles() } as LockGraph;
}

/** An icon, which fills the middle three quarters of its square. */
export interface Sign extends Pixels {
  /** Such as `red key`. */
  name: string;
  colour: [red: number, green: number, blue: number];
}

/** The sign of any entity, `size` pixels wide. Keys and locks differ by letter as well as by colour. */
export function signOf(level: Level, entity: Entity, size: number): Sign {
  const [fields, width] = [json(record("entity", entity)), whole("size", size)];
  const raw = new (wasm().RawSign)(rawOf(level), fields, width);
  const [name, colour] = [raw.name(), Array.from(raw.colour())];
  return { name, colour, width, height: width, data: raw.intoPixels() } as Sign;
}
