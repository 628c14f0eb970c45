/** What the hero's lantern shows, and has shown. */

import { type Level, type Point, Tile } from "levelsmith";

import { type Spot, apart, indexOf } from "../places";

export const REACH = 10;

/** How far a wall is seen into. */
const WALL_DEPTH = 1;

/** The corners of what was seen of a floor. */
export interface Span {
  first: Point;
  last: Point;
}

export class Sight {
  /** In the order of the level's tiles. */
  readonly seen: Uint8Array;
  readonly spans = new Map<number, Span>();
  lit = new Set<number>();

  constructor(private readonly level: Level) {
    this.seen = new Uint8Array(level.tiles.length);
  }

  has(tile: Spot): boolean {
    return this.seen[indexOf(this.level, tile)] === 1;
  }

  /** Light spreads over floor and water, round corners, and into but not out of `shut` tiles. */
  look(from: Spot, shut: ReadonlySet<number>): void {
    const { level } = this;
    const [queue, reached] = [[{ ...from, steps: 0 }], new Set([indexOf(level, from)])];
    this.lit = new Set();
    for (const { x, y, floor, steps } of queue) {
      const isInDoor = steps > 0 && shut.has(indexOf(level, { x, y, floor }));
      for (let down = -WALL_DEPTH; down <= WALL_DEPTH; down++) {
        for (let right = -WALL_DEPTH; right <= WALL_DEPTH; right++) {
          const next = { x: x + right, y: y + down, floor, steps: steps + 1 };
          const index = indexOf(level, next);
          if (index < 0) continue;
          this.lit.add(index);
          if (!this.seen[index]) this.#note(next, index);
          const isClear = level.tiles[index] !== Tile.wall && (!isInDoor || shut.has(index));
          const isNear = steps < 1.5 * REACH && apart(next, from) < REACH;
          if (!isClear || !isNear || right * down !== 0 || reached.has(index)) continue;
          reached.add(index);
          queue.push(next);
        }
      }
    }
  }

  /** Marks every floor as seen, as a map does. */
  chart(): void {
    const { width, height, tiles } = this.level;
    tiles.forEach((tile, index) => {
      if (tile === Tile.wall) return;
      const row = Math.floor(index / width);
      this.#note({ x: index % width, y: row % height, floor: Math.floor(row / height) }, index);
    });
  }

  #note({ x, y, floor }: Spot, index: number): void {
    this.seen[index] = 1;
    const span = this.spans.get(floor) ?? { first: { x, y }, last: { x, y } };
    span.first = { x: Math.min(span.first.x, x), y: Math.min(span.first.y, y) };
    span.last = { x: Math.max(span.last.x, x), y: Math.max(span.last.y, y) };
    this.spans.set(floor, span);
  }
}
