/** How pointers and keys pick things up and put them down, in any pane. */

import type { Direction, Entity, Point } from "levelsmith";

import type { Tool } from "../../../kit";
import { ARROWS, STEPS, type Spot, apart, least, middleOf, spotOf, stepped } from "../places";
import { type Room, cellOf, onMap } from "./chart";
import type { Desk, Sheet } from "./desk";
import { type Drop, isMovable, ontoDoor, ontoTile } from "./edit";
import type { Mark } from "./marks";

export interface Surface {
  pane: "map" | "room" | "locks";
  marks: Mark[];
  /** Where `entity` would land if it were let go there. */
  dropAt: (at: Point, entity: number) => Drop | undefined;
  tap: (at: Point) => void;
  /** What an arrow does, if not what it does on the map. */
  arrow?: (heading: Direction) => void;
}

/** The nearest of `all` that lies that way. Straight ahead counts as nearer. */
export function ahead<T>(
  all: T[],
  pointOf: (one: T) => Point,
  from: Point,
  heading: Direction,
): T | undefined {
  const way = STEPS[heading];
  return least(all, (one) => {
    const [right, down] = [pointOf(one).x - from.x, pointOf(one).y - from.y];
    const forward = right * way.x + down * way.y;
    return forward > 0.1 ? forward + 2.5 * Math.abs(right * way.y - down * way.x) : Infinity;
  });
}

/** The door among `marks` that a carried lock would trade with. */
export function doorNear(
  { level }: Sheet,
  marks: Mark[],
  at: Point,
  reach: number,
): Drop | undefined {
  const doors = marks.filter(({ entity }) => level.entities[entity]?.type === "door");
  const door = least(doors, (mark) => apart(mark.at, at));
  return door && apart(door.at, at) < reach ? ontoDoor(level, door.entity) : undefined;
}

/** What can be moved in the chosen room, with the locks in its walls. */
export function movablesOf({ level, chart }: Sheet, room: Room | undefined): number[] {
  const isThere = (entity: Entity): boolean => {
    if (!room || (entity.floor ?? 0) !== room.floor) return false;
    const { x, y } = onMap(chart, middleOf(entity));
    return Math.max(Math.abs(x - room.x - 0.5), Math.abs(y - room.y - 0.5)) < 0.501;
  };
  const all = [...level.entities.entries()];
  return all.filter(([, one]) => isMovable(one) && isThere(one)).map(([number]) => number);
}

export function toolOf(desk: Desk, surface: Surface): Tool {
  const [sheet, { pane }] = [desk.sheet.value as Sheet, surface];
  const movable = (at: Point): Mark | undefined => {
    const marks = surface.marks.filter((mark) =>
      isMovable(sheet.level.entities[mark.entity] as Entity),
    );
    return least(marks, (mark) =>
      apart(mark.at, at) < 0.65 * mark.size ? apart(mark.at, at) : Infinity,
    );
  };
  return {
    cursor: desk.carry.value ? "grabbing" : "pointer",
    down(at) {
      const mark = desk.carry.value || desk.isPinning.value ? undefined : movable(at);
      if (mark) desk.lift(mark.entity, { pane, at });
      return mark !== undefined;
    },
    drag(at) {
      const carry = desk.carry.value;
      // A click that slips a little moves nothing.
      const isHome = !carry?.drop && movable(at)?.entity === carry?.entity;
      if (carry) desk.aim(isHome ? undefined : surface.dropAt(at, carry.entity), { pane, at });
    },
    up(at) {
      if (at && desk.carry.value?.drop) return desk.release();
      desk.putBack();
      if (at) surface.tap(at);
    },
    tap(at) {
      const carry = desk.carry.value;
      if (!carry) return surface.tap(at);
      desk.aim(surface.dropAt(at, carry.entity));
      if (desk.carry.value?.drop) desk.release();
    },
    key: (event) => press(desk, sheet, surface, event),
  };
}

function press(
  desk: Desk,
  sheet: Sheet,
  surface: Surface,
  { key, shiftKey }: KeyboardEvent,
): boolean {
  const [heading, carry] = [ARROWS[key], desk.carry.value];
  if (heading && !shiftKey) {
    if (carry) nudge(desk, sheet, heading, surface.pane === "room");
    else if (surface.arrow) surface.arrow(heading);
    else desk.choose(nextRoom(desk, sheet, heading) ?? desk.chosen.value);
  } else if (key === "PageUp" || key === "PageDown") {
    changeFloor(desk, desk.chosen.value.floor + (key === "PageUp" ? -1 : 1));
  } else if (key === "Enter" || key === " ") {
    const [first] = movablesOf(sheet, desk.room.value);
    if (carry) desk.release();
    else if (desk.isPinning.value) desk.togglePin(desk.room.value?.area);
    else if (first !== undefined) desk.lift(first);
  } else if (key === "Escape") {
    desk.putBack();
    desk.replay.stop();
  } else if (key.toLowerCase() === "p") {
    desk.togglePin(desk.room.value?.area);
  } else return false;
  return true;
}

function nextRoom(desk: Desk, { chart }: Sheet, heading: Direction): Room | undefined {
  const rooms = chart.rooms.filter(({ floor }) => floor === desk.chosen.value.floor);
  return ahead(rooms, (room) => room, desk.chosen.value, heading);
}

export function changeFloor(desk: Desk, floor: number): void {
  const [{ level, chart }, carry] = [desk.sheet.value as Sheet, desk.carry.value];
  const rooms = chart.rooms.filter((room) => room.floor === floor);
  const room = least(rooms, (room) => apart(room, desk.chosen.value));
  if (!room) return;
  desk.choose(room);
  const isDoor = level.entities[carry?.entity ?? -1]?.type === "door";
  if (carry) desk.aim(isDoor ? undefined : ontoTile(level, chart, carry.entity, room.seat));
}

/** Moves what is carried to the next door, room or tile. */
function nudge(desk: Desk, sheet: Sheet, heading: Direction, byTile: boolean): void {
  const [{ level, chart }, { entity = 0, drop } = {}] = [sheet, desk.carry.value];
  const [moved, { floor }] = [level.entities[entity] as Entity, desk.chosen.value];
  let next: Drop | undefined;
  if (moved.type === "door" && (chart.atlas || !byTile)) {
    const doors = level.entities.filter((one) => one.type === "door" && (one.floor ?? 0) === floor);
    const from = middleOf(level.entities[drop?.door ?? entity] as Entity);
    const door = ahead(doors, middleOf, from, heading);
    next = door && ontoDoor(level, level.entities.indexOf(door));
  } else if (byTile || !chart.atlas) {
    let tile: Spot = drop?.to ?? spotOf(moved);
    for (let far = 0; !next && far < Math.max(level.width, level.height); far++) {
      next = ontoTile(level, chart, entity, (tile = stepped(tile, heading)));
    }
  } else {
    if (!drop) desk.choose(cellOf(chart, moved));
    const room = nextRoom(desk, sheet, heading);
    next = room && ontoTile(level, chart, entity, room.seat);
  }
  if (next) desk.aim(next);
}
