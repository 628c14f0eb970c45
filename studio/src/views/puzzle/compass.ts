/** Headings, as pictures need them. */

import type { Direction, Point } from "levelsmith";

/** Clockwise from north, which is up on a plan. */
export const HEADINGS: readonly Direction[] = ["north", "east", "south", "west"];

/** Radians clockwise from north. */
export function bearing(facing: Direction): number {
  return (HEADINGS.indexOf(facing) * Math.PI) / 2;
}

export function ahead({ x, y }: Point, facing: Direction): Point {
  const angle = bearing(facing);
  return { x: x + Math.round(Math.sin(angle)), y: y - Math.round(Math.cos(angle)) };
}

/** A tile's name, for sets and maps. */
export function keyOf({ x, y }: Point): string {
  return `${x},${y}`;
}

/** The least and the greatest of some numbers. */
export function extent(numbers: readonly number[]): [least: number, most: number] {
  return [Math.min(...numbers), Math.max(...numbers)];
}
