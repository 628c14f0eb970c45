/** The chunks of an endless cave that are in sight or near it. Its tile 0,0 is the first of `home`. */

import { signal } from "@preact/signals";
import type { Point, Recipe } from "levelsmith";

import { type Area, Cancelled, type Lane } from "../../kit";
import type { Cells } from "./cells";
import type * as Jobs from "./jobs";

/** The bytes of cells that are no tiles. */
export const [UNMADE, REFUSED] = [254, 255];

/** Chunks are made this many places before they come into sight, and dropped this many after. */
const [LEAD, TRAIL] = [1, 2];

const keyOf = ({ x, y }: Point): string => `${x},${y}`;

export class World {
  /** It changes whenever a chunk comes or goes. */
  readonly tally = signal({ held: 0, made: 0, awaited: 0 });
  /** Why there is no endless cave at all. */
  readonly error = signal<Error>();
  readonly #chunks = new Map<string, Jobs.Chunk>();
  /** The places whose chunks are still those of the settings before. */
  readonly #stale = new Set<string>();
  #sight = "";

  constructor(
    private readonly lane: Lane<typeof Jobs>,
    private readonly recipe: Recipe,
    readonly width: number,
    readonly height: number,
    readonly home: Point,
  ) {}

  /** Shows the chunks of `before` until its own come, so that a slider does not make it flicker. */
  inherit(before: World): void {
    if (before.width !== this.width || before.height !== this.height) return;
    for (const [key, chunk] of before.#chunks) {
      if ("refusal" in chunk) continue;
      this.#chunks.set(key, chunk);
      this.#stale.add(key);
    }
  }

  /** Why some chunk at hand could not be made. */
  get refusal(): string | undefined {
    const refused = [...this.#chunks.values()].find((chunk) => "refusal" in chunk);
    return refused && `chunk ${keyOf(refused)}: ${refused.refusal}`;
  }

  placeAt({ x, y }: Point): Point {
    return {
      x: Math.floor(x / this.width) + this.home.x,
      y: Math.floor(y / this.height) + this.home.y,
    };
  }

  cornerOf({ x, y }: Point): Point {
    return { x: (x - this.home.x) * this.width, y: (y - this.home.y) * this.height };
  }

  /** The chunks that `area` touches, and so many more on each side. */
  placesIn(area: Area, margin = 0): Point[] {
    const first = this.placeAt(area);
    const last = this.placeAt({ x: area.x + area.width, y: area.y + area.height });
    const range = (from: number, to: number): number[] =>
      Array.from({ length: to - from + 1 + 2 * margin }, (_, step) => from - margin + step);
    return range(first.y, last.y).flatMap((y) => range(first.x, last.x).map((x) => ({ x, y })));
  }

  /** Asks for what `area` lacks, from its middle outward, and forgets what is far from it. */
  follow(area: Area): void {
    const near = this.placesIn(area, LEAD);
    const sight = JSON.stringify([near[0], near.at(-1)]);
    if (sight === this.#sight || this.error.peek()) return;
    this.#sight = sight;
    const kept = new Set(this.placesIn(area, TRAIL).map(keyOf));
    for (const key of this.#chunks.keys()) if (!kept.has(key)) this.#chunks.delete(key);

    const middle = this.placeAt({ x: area.x + area.width / 2, y: area.y + area.height / 2 });
    const away = ({ x, y }: Point): number =>
      Math.hypot((x - middle.x) * this.width, (y - middle.y) * this.height);
    const missing = near.filter(
      (place) => !this.#chunks.has(keyOf(place)) || this.#stale.has(keyOf(place)),
    );
    missing.sort((one, other) => away(one) - away(other));
    this.tally.value = { ...this.tally.peek(), held: this.#chunks.size, awaited: missing.length };
    this.lane
      .run("chunks", [this.recipe, missing], (chunk) => this.#take(chunk))
      .catch((error: Error) => {
        if (!(error instanceof Cancelled)) this.error.value = error;
      });
  }

  #take(chunk: Jobs.Chunk): void {
    const { made, awaited } = this.tally.peek();
    this.#chunks.set(keyOf(chunk), chunk);
    this.#stale.delete(keyOf(chunk));
    this.tally.value = { held: this.#chunks.size, made: made + 1, awaited: awaited - 1 };
  }

  /** The cells of `area` and one more all round, as one map, so that no seam can be drawn. */
  cellsIn(area: Area): Cells {
    const [x, y] = [Math.floor(area.x) - 1, Math.floor(area.y) - 1];
    const [width, height] = [Math.ceil(area.width) + 3, Math.ceil(area.height) + 3];
    const bytes = new Uint8Array(width * height).fill(UNMADE);
    for (const chunk of this.#chunks.values()) {
      const corner = this.cornerOf(chunk);
      const [left, top] = [corner.x - x, corner.y - y];
      const [from, to] = [Math.max(left, 0), Math.min(left + this.width, width)];
      for (
        let row = Math.max(top, 0);
        from < to && row < Math.min(top + this.height, height);
        row++
      ) {
        const [target, start] = [row * width, (row - top) * this.width - left];
        if ("tiles" in chunk)
          bytes.set(chunk.tiles.subarray(start + from, start + to), target + from);
        else bytes.fill(REFUSED, target + from, target + to);
      }
    }
    return { x, y, width, height, bytes };
  }
}
