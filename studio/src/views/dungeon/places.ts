/** Tiles, and where entities stand among them. */

import { type Direction, type Entity, type Level, type Place, type Point, Tile } from "levelsmith";

export type Spot = Required<Place>;

export const STEPS: Record<Direction, Point> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

export const ARROWS: Record<string, Direction | undefined> = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};

export function spotOf({ x, y, floor = 0 }: Place): Spot {
  return { x, y, floor };
}

export function tileAt({ x, y }: Point, floor: number): Spot {
  return { x: Math.floor(x), y: Math.floor(y), floor };
}

export function keyOf({ x, y, floor = 0 }: Place): string {
  return `${x},${y},${floor}`;
}

export function stepped(from: Spot, heading: Direction): Spot {
  return { ...from, x: from.x + STEPS[heading].x, y: from.y + STEPS[heading].y };
}

export function apart(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** The one of `all` with the least `cost`, if any is finite. */
export function least<T>(all: Iterable<T>, cost: (one: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const one of all) {
    const price = cost(one);
    if (price < lowest) [best, lowest] = [one, price];
  }
  return best;
}

/** A tile's place in `level.tiles`, or -1 off the map. */
export function indexOf({ width, height }: Level, { x, y, floor = 0 }: Place): number {
  return x < 0 || y < 0 || x >= width || y >= height ? -1 : x + width * (y + height * floor);
}

export function isFloor(level: Level, place: Place): boolean {
  const tile = level.tiles[indexOf(level, place)];
  return tile === Tile.floor || tile === Tile.slow;
}

/** A door's width and height. On any other entity those fields are its maker's own. */
export function extentOf({ type, width = 1, height = 1 }: Entity): Point {
  return type === "door" ? { x: width, y: height } : { x: 1, y: 1 };
}

export function middleOf(entity: Entity): Point {
  const extent = extentOf(entity);
  return { x: entity.x + extent.x / 2, y: entity.y + extent.y / 2 };
}

export function tilesOf(entity: Entity): Spot[] {
  const [extent, floor] = [extentOf(entity), entity.floor ?? 0];
  return Array.from({ length: extent.x * extent.y }, (_, index) => {
    return { x: entity.x + (index % extent.x), y: entity.y + Math.floor(index / extent.x), floor };
  });
}

export function covers(entity: Entity, { x, y, floor }: Spot): boolean {
  const [extent, right, down] = [extentOf(entity), x - entity.x, y - entity.y];
  const isWithin = right >= 0 && down >= 0 && right < extent.x && down < extent.y;
  return isWithin && (entity.floor ?? 0) === floor;
}

/** Whether it is a door that asks for items or a switch. */
export function isLock({ type, needs, when }: Entity): boolean {
  return type === "door" && Boolean(needs?.length || when);
}

export function isPlainDoor(entity: Entity): boolean {
  return entity.type === "door" && !isLock(entity) && !entity.only && !entity.secret;
}
