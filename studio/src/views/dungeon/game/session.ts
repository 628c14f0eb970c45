/** One game: the library plays it, and this keeps what the screen shows of it. */

import { batch, signal } from "@preact/signals";
import { type Direction, type Happening, type Input, type Level, Playthrough } from "levelsmith";

import { type Spot, covers, indexOf, isLock, keyOf, least, stepped, tilesOf } from "../places";
import { inputsIn, written } from "./moves";
import { Sight } from "./sight";

/** A door covers no more tiles than this in the search for a way to it. */
const DOOR_TILES_TRIED = 12;

let serials = 0;

export class Session {
  readonly serial = ++serials;
  readonly sight: Sight;
  readonly place;
  readonly progress;
  readonly facing = signal<Direction>("south");
  /** The last thing that is worth telling. */
  readonly news = signal<Happening>();
  /** The moves so far, and those up to the last that may have cost the game. */
  readonly moves = signal("");
  readonly deeds = signal("");
  readonly steps = signal(0);
  /** Treasure is no part of the rules, so it is collected here. */
  readonly looted = signal<ReadonlySet<number>>(new Set());
  readonly passed = new Set<number>();
  readonly #game: Playthrough;
  readonly #treasure = new Map<string, number>();
  #shut = new Set<number>();

  constructor(
    readonly level: Level,
    moves = "",
  ) {
    this.#game = new Playthrough(level);
    this.sight = new Sight(level);
    this.place = signal(this.#game.place);
    this.progress = signal(this.#game.progress);
    level.entities.forEach((entity, number) => {
      if (entity.type === "treasure") this.#treasure.set(keyOf(entity), number);
    });
    this.#takeStock();
    this.sight.look(this.#game.place, this.#shut);
    inputsIn(moves).forEach((input) => this.#play(input));
    this.news.value = undefined;
  }

  get won(): boolean {
    return this.#game.won;
  }

  get treasures(): number {
    return this.#treasure.size;
  }

  /** What can be used here, each with the words for doing so. */
  get choices(): { entity: number; says: string }[] {
    return this.#game.usable.map((entity) => {
      const trial = new Playthrough(this.#game);
      const { says } = trial.play(entity);
      trial.free();
      return { entity, says };
    });
  }

  /** Whether the checker finds that no goal can be reached any more. */
  isLost(): boolean {
    return this.#game.prospects().verdict === "unbeatable";
  }

  /** Plays an input, and picks up whatever needs no fight. Gives whether it was allowed. */
  act(input: Input): boolean {
    return batch(() => {
      if (!this.#play(input)) return false;
      // The library says "beat" of a foe.
      const loose = this.choices.filter(({ entity, says }) => {
        return this.level.entities[entity]?.type === "item" && says.startsWith("take");
      });
      loose.forEach(({ entity }) => this.#play(entity));
      return true;
    });
  }

  /** The steps to a tile, or up to the door on it, over ground that the hero has seen. */
  route(to: Spot): Input[] | undefined {
    const door = this.level.entities.find((entity) => isLock(entity) && covers(entity, to));
    const ends = door ? tilesOf(door).slice(0, DOOR_TILES_TRIED) : [to];
    const routes = ends.filter((end) => this.sight.has(end)).map((end) => this.#game.route(end));
    const isKnown = (route: Input[]): boolean => {
      let at = this.#game.place;
      return route.every((step) => this.sight.has((at = stepped(at, step as Direction))));
    };
    return least(routes, (route) => (route && isKnown(route) ? route.length : Infinity));
  }

  free(): void {
    this.#game.free();
  }

  #play(input: Input): boolean {
    if (this.won) return false;
    const happening = this.#game.play(input);
    const { event, entity, says } = happening;
    const isStep = typeof input === "string" && input !== "use";
    if (isStep) this.facing.value = input;
    if (event === "blocked" && isStep) return false;
    const isOld = event === "walked" && entity !== undefined && this.passed.has(entity);
    if (says && !isOld) this.news.value = happening;
    if (["blocked", "barred", "idle"].includes(event)) return false;

    this.moves.value += written(input);
    this.steps.value += Number(isStep);
    if (entity !== undefined || event === "won") {
      this.passed.add(entity ?? -1);
      this.deeds.value = this.moves.peek();
      this.#takeStock();
    }
    const place = (this.place.value = this.#game.place);
    const treasure = this.#treasure.get(keyOf(place));
    if (treasure !== undefined && !this.looted.peek().has(treasure)) {
      this.looted.value = new Set(this.looted.peek()).add(treasure);
      if (!says) this.news.value = { event: "took", entity: treasure, says: "open the treasure" };
    }
    this.sight.look(place, this.#shut);
    return true;
  }

  #takeStock(): void {
    const [progress, hadMap] = [this.#game.progress, this.holds("map")];
    this.progress.value = progress;
    const open = new Set(progress.open);
    const shut = this.level.entities.filter((door, number) => isLock(door) && !open.has(number));
    this.#shut = new Set(shut.flatMap(tilesOf).map((tile) => indexOf(this.level, tile)));
    if (this.holds("map") && (!hadMap || !this.moves.peek())) this.sight.chart();
  }

  holds(name: string): boolean {
    return this.progress.peek().held.some(({ item }) => item === name);
  }
}
