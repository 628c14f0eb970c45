/** Where things are on the map of one floor, whose units are cells. */

import type { Entity, Point } from "levelsmith";

import type { Area } from "../../../kit";
import { type Spot, isPlainDoor, keyOf, middleOf } from "../places";
import { type Chart, type Room, cellOf, onMap } from "./chart";
import type { Sheet } from "./desk";
import { type Mark, cluster } from "./marks";

export interface Floorplan {
  bounds: Area;
  rooms: Room[];
  /** Every door, and every other entity. */
  marks: Mark[];
  /** Those that have an icon. */
  icons: Mark[];
}

/** A trail keeps to one side of a room's icons. */
const ASIDE = { x: -0.24, y: 0.24 };

export function floorplanOf({ level, chart }: Sheet, floor: number): Floorplan {
  const rooms = chart.rooms.filter((room) => room.floor === floor);
  const [marks, heaps] = [[] as Mark[], new Map<string, number[]>()];
  level.entities.forEach((one, entity) => {
    if ((one.floor ?? 0) !== floor) return;
    const heap = keyOf(chart.atlas ? cellOf(chart, one) : one);
    if (one.type === "door") marks.push({ entity, at: doorway(chart, one), size: 0.35 });
    else heaps.set(heap, [...(heaps.get(heap) ?? []), entity]);
  });
  const bounds = boundsOf(rooms);
  if (!chart.atlas) {
    const far = onMap(chart, { x: level.width, y: level.height });
    bounds.width = Math.min(bounds.width, far.x - bounds.x);
    bounds.height = Math.min(bounds.height, far.y - bounds.y);
  }
  // On tiles, an icon is as large as one, or large enough to be seen.
  const small = Math.max(1 / chart.pitch.x, Math.max(bounds.width, bounds.height) / 22);
  if (!chart.atlas) marks.forEach((mark) => (mark.size = small));
  for (const heap of heaps.values()) {
    const first = level.entities[heap[0] ?? 0] as Entity;
    const { x, y } = cellOf(chart, first);
    if (chart.atlas) marks.push(...cluster(heap, { x: x + 0.5, y: y + 0.54 }, 0.46, 0.62));
    else marks.push(...cluster(heap, onMap(chart, middleOf(first)), small, 1.4 * small));
  }
  const icons = marks.filter(({ entity }) => !isPlainDoor(level.entities[entity] as Entity));
  return { bounds, rooms, marks, icons };
}

function boundsOf(rooms: Point[]): Area {
  const [first = { x: 0, y: 0 }] = rooms;
  const edge = (pick: typeof Math.min, axis: "x" | "y"): number =>
    rooms.reduce((most, room) => pick(most, room[axis]), first[axis]);
  const [x, y] = [edge(Math.min, "x"), edge(Math.min, "y")];
  return { x, y, width: edge(Math.max, "x") + 1 - x, height: edge(Math.max, "y") + 1 - y };
}

/** A door in the wall between two rooms is shown in the middle of that wall. */
function doorway(chart: Chart, door: Entity): Point {
  const at = onMap(chart, middleOf(door));
  if (!chart.atlas) return at;
  if (Number.isInteger(at.x)) return { x: at.x, y: Math.floor(at.y) + 0.5 };
  return Number.isInteger(at.y) ? { x: Math.floor(at.x) + 0.5, y: at.y } : at;
}

/** Where a tile is on the map, for a trail. */
export function waypoint(chart: Chart, tile: Spot): Point {
  if (!chart.atlas) return onMap(chart, { x: tile.x + 0.5, y: tile.y + 0.5 });
  const { x, y } = cellOf(chart, tile);
  return { x: x + 0.5 + ASIDE.x, y: y + 0.5 + ASIDE.y };
}
