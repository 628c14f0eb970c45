/** The start and the goal, at a size that can be found on any map. */

import { type Entity, fromTiles, signOf } from "levelsmith";

import { type Context, densityOf, imageOf } from "./sheet";

const signs = new Map<string, OffscreenCanvas>();

export function isEnd({ type }: Entity): boolean {
  return type === "start" || type === "goal";
}

/** Draws the sign of `type`, `size` units wide, round a point. */
export function pin(context: Context, type: string, x: number, y: number, size: number): void {
  const pixels = Math.min(256, 8 * Math.ceil((size * densityOf(context)) / 8));
  const key = `${type} ${pixels}`;
  const sign =
    signs.get(key) ?? imageOf(signOf(fromTiles(1, 1, [1]), { type, x: 0, y: 0 }, pixels));
  signs.set(key, sign);
  context.drawImage(sign, x - size / 2, y - size / 2, size, size);
}
