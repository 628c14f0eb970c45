/** Moves keys, switches and locks. */

import type { Entity, Level } from "levelsmith";

import { type Spot, extentOf, isLock, spotOf } from "../places";
import { type Chart, zoneAt } from "./chart";

/** A tile to move to, or with `door` the one there to trade locks with. */
export interface Drop {
  to: Spot;
  door?: number;
  /** Drops that share this have the same verdict. */
  outcome: string;
}

export function isMovable(entity: Entity): boolean {
  return entity.type === "item" || entity.type === "switch" || isLock(entity);
}

export function ontoDoor(level: Level, door: number): Drop {
  return { to: spotOf(level.entities[door] as Entity), door, outcome: `door ${door}` };
}

/** The drop of `entity` on a tile, if it can stand there. */
export function ontoTile(level: Level, chart: Chart, entity: number, to: Spot): Drop | undefined {
  const [moved, zone] = [level.entities[entity] as Entity, zoneAt(level, chart, to)];
  const extent = extentOf(moved);
  if (zone < 0 || to.x + extent.x > level.width || to.y + extent.y > level.height) return undefined;
  return { to, outcome: moved.type === "door" ? "elsewhere" : `zone ${zone}` };
}

/** One drop for each zone, or for a lock each door, that would make a difference. */
export function dropsFor(level: Level, chart: Chart, entity: number): Drop[] {
  const moved = level.entities[entity] as Entity;
  if (moved.type === "door") {
    const doors = [...level.entities.keys()].filter((one) => level.entities[one]?.type === "door");
    return doors.map((door) => ontoDoor(level, door));
  }
  const isGoal = (zone: number): boolean =>
    chart.graph.zones[zone]?.some((one) => level.entities[one]?.type === "goal") ?? false;
  const seats = chart.seats.filter((seat, zone): seat is Spot => seat !== null && !isGoal(zone));
  return seats.flatMap((seat) => ontoTile(level, chart, entity, seat) ?? []);
}

export function edited(level: Level, entity: number, { to, door }: Drop): Level {
  const entities = [...level.entities];
  const [moved, other] = [entities[entity] as Entity, entities[door ?? -1]];
  if (door !== undefined && other) {
    entities[door] = { ...other, needs: moved.needs, when: moved.when };
    entities[entity] = { ...moved, needs: other.needs, when: other.when };
  } else {
    entities[entity] = { ...moved, ...to };
  }
  return level.withEntities(entities);
}
