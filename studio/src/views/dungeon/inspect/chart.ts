/** A level's rooms, matched with its graph of locks. */

import type { Atlas, Level, LockGraph, Place, Point } from "levelsmith";
import { LevelsmithError, atlasOf, lockGraph } from "levelsmith";

import type { Area } from "../../../canvas/camera";
import { type Spot, apart, indexOf, keyOf, least, spotOf } from "../places";

const MOST_TILES = 16_777_216;
const MOST_ENTITIES = 5000;

/** A level without rooms is looked at in squares of this side. */
const SCREEN = 13;

/** Its `x` and `y` are those of its cell. */
export interface Room extends Spot {
  area?: number;
  /** The zone that has most of its floor, and a free tile of that near its middle. */
  zone: number;
  seat: Spot;
}

export interface Chart {
  atlas?: Atlas;
  /** The tiles of a cell, and where the first begins. */
  pitch: Point;
  rim: number;
  rooms: Room[];
  graph: LockGraph;
  /** For each zone: the fewest gates from a start, or -1; and a free tile. */
  depths: number[];
  seats: (Spot | null)[];
}

/** A point among the tiles, in cells. */
export function onMap({ pitch, rim }: Pick<Chart, "pitch" | "rim">, { x, y }: Point): Point {
  return { x: (x - rim) / pitch.x, y: (y - rim) / pitch.y };
}

export function cellOf(chart: Chart, { x, y, floor = 0 }: Place): Spot {
  const at = onMap(chart, { x: x + 0.5, y: y + 0.5 });
  return { x: Math.floor(at.x), y: Math.floor(at.y), floor };
}

export function tilesIn({ pitch, rim }: Pick<Chart, "pitch" | "rim">, cell: Point): Area {
  return { x: rim + cell.x * pitch.x, y: rim + cell.y * pitch.y, width: pitch.x, height: pitch.y };
}

export function zoneAt(level: Level, { graph }: Pick<Chart, "graph">, tile: Place): number {
  return graph.tiles[indexOf(level, tile)] ?? -1;
}

export function chartOf(level: Level): Chart {
  const { width, height, floors, entities } = level;
  if (width * height * floors > MOST_TILES || entities.length > MOST_ENTITIES) {
    const message = "this view shows levels of at most 16,777,216 tiles and 5,000 entities";
    throw new LevelsmithError(message, "input", "use `levelsmith check` and its pictures");
  }
  const [atlas, graph] = [atlasOf(level), lockGraph(level)];
  const size = atlas?.room_size;
  const side = atlas ? 2 : SCREEN;
  const grid = {
    pitch: { x: size?.width ?? side, y: size?.height ?? side },
    rim: atlas && !size ? 0.5 : 0,
  };
  const cells = atlas
    ? atlas.areas.flatMap(({ rooms }, area) => rooms.map((room) => ({ ...spotOf(room), area })))
    : screensOf(level);

  const busy = new Set(entities.map(keyOf));
  const seats: (Spot | null)[] = graph.zones.map(() => null);
  const rooms = cells.flatMap((cell): Room[] => {
    const area = tilesIn(grid, cell);
    const middle = { x: area.x + area.width / 2 - 0.5, y: area.y + area.height / 2 - 0.5 };
    const shares = new Map<number, Spot[]>();
    for (let y = Math.ceil(area.y); y <= area.y + area.height - 1; y++) {
      for (let x = Math.ceil(area.x); x <= area.x + area.width - 1; x++) {
        const tile = { x, y, floor: cell.floor };
        const zone = zoneAt(level, { graph }, tile);
        if (zone >= 0) (shares.get(zone) ?? shares.set(zone, []).get(zone))?.push(tile);
      }
    }
    const cost = (tile: Spot): number => apart(tile, middle) + 1000 * Number(busy.has(keyOf(tile)));
    for (const [zone, tiles] of shares) seats[zone] ??= least(tiles, cost) ?? null;
    const [zone, tiles] = least(shares, ([, tiles]) => -tiles.length) ?? [];
    return zone === undefined ? [] : [{ ...cell, zone, seat: least(tiles ?? [], cost) as Spot }];
  });
  return { atlas, ...grid, rooms, graph, seats, depths: depthsOf(level, graph) };
}

function screensOf({ width, height, floors }: Level): Spot[] {
  const [columns, rows] = [Math.ceil(width / SCREEN), Math.ceil(height / SCREEN)];
  return Array.from({ length: columns * rows * floors }, (_, index) => {
    const row = Math.floor(index / columns);
    return { x: index % columns, y: row % rows, floor: Math.floor(row / rows) };
  });
}

function depthsOf(level: Level, { zones, gates }: LockGraph): number[] {
  const hasStart = (zone: number[]): boolean =>
    zone.some((entity) => level.entities[entity]?.type === "start");
  const depths = zones.map((zone): number => (hasStart(zone) ? 0 : -1));
  const onward = zones.map((): number[] => []);
  for (const { zones, one_way } of gates) {
    onward[zones[0]]?.push(zones[1]);
    if (!one_way) onward[zones[1]]?.push(zones[0]);
  }
  const queue = [...depths.keys()].filter((zone) => depths[zone] === 0);
  for (const zone of queue) {
    for (const next of onward[zone] ?? []) {
      if (depths[next] !== -1) continue;
      depths[next] = (depths[zone] ?? 0) + 1;
      queue.push(next);
    }
  }
  return depths;
}
