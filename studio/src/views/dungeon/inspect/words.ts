/** The checker's words, with the numbers on the map in place of those of tiles. */

import { type Spot, covers, keyOf, spotOf, tilesOf } from "../places";
import { cellOf } from "./chart";
import type { Sheet } from "./desk";

/** `in area 3`, `between areas 3 and 5`, or for a level without areas `at 12,7`. */
export function whereabouts({ level, chart, rooms }: Sheet, tile: Spot): string {
  const door = level.entities.find((one) => one.type === "door" && covers(one, tile));
  // A schematic's door is one tile, on the line between two cells.
  const behind = { ...tile, x: tile.x - 1 + (tile.x % 2), y: tile.y - 1 + (tile.y % 2) };
  const tiles = !door ? [tile] : chart.rim ? [behind, spotOf(door)] : tilesOf(door);
  const areas = tiles.flatMap((one) => rooms.get(keyOf(cellOf(chart, one)))?.area ?? []);
  const [one, other] = [...new Set(areas)].sort((one, other) => one - other);
  if (one === undefined)
    return `at ${tile.x},${tile.y}${tile.floor ? ` on floor ${tile.floor}` : ""}`;
  return other === undefined ? `in area ${one}` : `between areas ${one} and ${other}`;
}

export function reworded(sheet: Sheet, words: string): string {
  return words.replace(/\bat (\d+),(\d+)(?: on floor (\d+))?/g, (_, x, y, floor = 0) =>
    whereabouts(sheet, { x: Number(x), y: Number(y), floor: Number(floor) }),
  );
}
