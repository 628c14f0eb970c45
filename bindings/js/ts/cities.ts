/** A city's scenery, and the game against its guards. */

import { type Seed, axis, json, mistyped, record, seedOf, text, whole } from "./arguments.js";
import type { Direction, Foothold, Point } from "./data.js";
import type { HuntingSettings, SimulationSettings } from "./declared.js";
import { type Level, rawOf } from "./level.js";
import type { RawHeist, RawScenery } from "./raw.js";
import { Owned } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** A part of a map, from its north-west corner. It is at most 512 tiles a side. */
export interface Quarter extends Point {
  width: number;
  height: number;
}

/**
 * The faces of a level's 3D model. X runs east, Y up and Z south, as in its glTF file. Four corners
 * in a row are a face, counter-clockwise from outside.
 */
export interface Scenery {
  /** X, Y and Z of each corner. */
  places: Float32Array;
  /** The way that each faces, of length 127. */
  normals: Int8Array;
  /** Red, green, blue and a kind: 0 fixture, 1 lit fixture, 2 ground, 3 roof, 4 wall, 5 crossing. */
  paints: Uint8Array;
  /**
   * What lies north, east, south and west of a top: 0 more of it, 1 a drop, 2 a wall, 3 an avenue's
   * middle line. The first is 1 too for the upper unit of a wall.
   */
  edges: Uint8Array;
  /** The height of each column, row by row. */
  heights: Float32Array;
}

/** Part of any level with its windows, adornments and power lines, in faces small enough to bend. */
export function nearScenery(level: Level, quarter: Quarter): Scenery {
  return taken(wasm().RawScenery.near(rawOf(level), ...sides(quarter)));
}

/** All of a level in few bare faces, with one column for each square of `step` tiles a side. */
export function farScenery(level: Level, step = 1): Scenery {
  return taken(wasm().RawScenery.far(rawOf(level), whole("step", step, 1)));
}

function taken(raw: RawScenery): Scenery {
  const [places, normals, paints] = [raw.places(), raw.normals(), raw.paints()];
  const [edges, heights] = [raw.edges(), raw.heights()];
  raw.free();
  return { places, normals, paints, edges, heights };
}

function sides(quarter: Quarter): [number, number, number, number] {
  const { x, y, width, height } = record("quarter", quarter);
  const [west, north] = [whole("x", x, 0, 2 ** 30), whole("y", y, 0, 2 ** 30)];
  return [west, north, whole("width", width, 1, 512), whole("height", height, 1, 512)];
}

/** An arrival, as in the witness of a city's proof. */
export interface Arrival extends Foothold {
  time: number;
}

/** How a game stands. Times are in milliseconds. */
export interface HeistState {
  /** `lost` is after a sighting. Only a simulated game has a limit of time, and so `escaped`. */
  standing: "unseen" | "seen" | "lost" | "caught" | "won" | "escaped";
  over: boolean;
  elapsed: number;
  /** The time since the last sighting. */
  unseen: number;
  /** The first sighting, and each that came two seconds or more after the last. */
  sightings: number;
  /** Whether the guards are hunting. */
  alarmed: boolean;
  /** Whether the intruder is moving or has orders left. */
  busy: boolean;
  at: Foothold;
}

/** A game is played tick by tick, so a longer leap would seem to hang. */
const HOUR = 3_600_000;

/** What the numbers in {@link Heist.figures} stand for. */
export const FACINGS = ["north", "east", "south", "west"] as const;
export const DUTIES = ["patrol", "chase", "encircle", "search", "disperse", "return"] as const;

/**
 * A game of an intruder against the guards of any level. The same orders at the same times give the
 * same game, whatever the frames' lengths. Its points are `x, y, z` in tiles, with `z` up.
 */
export class Heist {
  readonly #owned: Owned<RawHeist>;

  private constructor(raw: RawHeist) {
    this.#owned = new Owned(raw);
  }

  /** A game to play. If the level lacks a start or a goal, far places stand in for them. */
  static play(level: Level, options: HuntingSettings & { seed?: Seed } = {}): Heist {
    const { seed, ...hunting } = record("options", options);
    return new Heist(wasm().RawHeist.play(rawOf(level), seedOf(seed), json(hunting)));
  }

  /** The first game that {@link Level.simulate} plays with these options. It takes no orders. */
  static watch(level: Level, options: SimulationSettings & { seed?: Seed } = {}): Heist {
    const { seed, ...terms } = record("options", options);
    return new Heist(wasm().RawHeist.watch(rawOf(level), seedOf(seed), json(terms)));
  }

  /** One move, after any steps still to come. Into a wall is up it, and out of it is down. */
  step(way: Direction): void {
    this.#order({ step: text("way", way) });
  }

  /** A pause as long as a step on level ground, after any steps still to come. */
  wait(): void {
    this.#order({ wait: null });
  }

  /** Keeps going that way whenever there is nothing else to do. Without a way, it lets go. */
  hold(way?: Direction): void {
    this.#order({ hold: way === undefined ? null : text("way", way) });
  }

  /** Takes a fastest way there, whoever sees it. */
  goTo(place: Foothold): void {
    this.#order({ goTo: foothold("place", place) });
  }

  /** Arrives on each place at its time. The route of `level.check()` wins a new game unseen. */
  follow(route: readonly Arrival[]): void {
    if (!Array.isArray(route)) throw mistyped("route", "an array", route);
    const arrival = (one: Arrival): unknown => [foothold("route", one), whole("time", one.time)];
    this.#order({ follow: route.map(arrival) });
  }

  /** Forgets all orders. The move that is under way is completed. */
  halt(): void {
    this.#order({ halt: null });
  }

  /** Lets whole milliseconds pass, up to an hour, or fewer if the game ends. */
  advance(milliseconds: number): void {
    this.#owned.handle.advance(whole("milliseconds", milliseconds, 0, HOUR), false);
  }

  /** The same, but time stops when the intruder has no orders left: a game turn by turn. */
  advanceTurn(milliseconds: number): void {
    this.#owned.handle.advance(whole("milliseconds", milliseconds, 0, HOUR), true);
  }

  get state(): HeistState {
    return JSON.parse(this.#owned.handle.state()) as HeistState;
  }

  /** Where the intruder wins. A simulated one that only has to stay free has none. */
  get goals(): Foothold[] {
    return JSON.parse(this.#owned.handle.goals()) as Foothold[];
  }

  /**
   * Five numbers for the intruder, then for each guard: the middle of its body, which is 0.3 from the
   * ground or wall, and its places in {@link FACINGS} and {@link DUTIES}. The intruder's duty is -1.
   */
  figures(): Float32Array {
    return this.#owned.handle.figures();
  }

  /** The way that the intruder means to go, as straight pieces of two points each. */
  way(): Float32Array {
    return this.#owned.handle.way();
  }

  /** The same for all guards. */
  plans(): Float32Array {
    return this.#owned.handle.plans();
  }

  /**
   * Two bytes for each cube of air over `quarter`, at `2 * (x + width * (y + height * z))`. The first
   * is 255 if a guard sees it. The second is 0 where the guards rule the intruder out, and otherwise
   * 1 more than the tenths of a second for which it could have been there, up to 255.
   */
  cubes(quarter: Quarter, storeys: number): Uint8Array {
    return this.#owned.handle.cubes(...sides(quarter), whole("storeys", storeys, 1, 65));
  }

  /** Frees its memory now, which the collector would do later. */
  free(): void {
    this.#owned.free();
  }

  #order(order: object): void {
    this.#owned.handle.order(json(order));
  }
}

function foothold(name: string, place: Foothold): Foothold {
  const { x, y, z, wall } = record(name, place);
  return { x: axis("x", x), y: axis("y", y), z: axis("z", z), wall };
}
