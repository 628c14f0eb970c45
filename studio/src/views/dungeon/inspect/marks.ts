/** What all three panes draw: tints, icons, verdicts and trails. */

import type { Entity, Point, Verdict } from "levelsmith";

import { token } from "../../../kit";
import { sign, stamp } from "../art/signs";
import { INK, disc } from "../art/things";
import { covers } from "../places";
import type { Desk, Sheet } from "./desk";

type Context = CanvasRenderingContext2D;

/** An entity's icon in a pane's units. */
export interface Mark {
  entity: number;
  at: Point;
  size: number;
}

/** Those of the library's maps: from the start's zone to the deepest. */
const TINTS = ["#b2e4cc", "#9ed4e6", "#a6baee", "#c6b0ec", "#eab4da", "#f8c6ac"];
const ROLES: Record<string, string | undefined> = { boss: "#f08c8c", exit: "#fce28c" };
export const TRAILS = { trap: "#e01c48", win: "#0b8f53" };

const VERDICTS: Partial<Record<Verdict, { ink: string; path: string }>> = {
  proved: { ink: "#16834f", path: "M-4.5 0l3 3.5 6-7" },
  softlock: { ink: "#c26a00", path: "M0-5v5.5M0 4.5v.1" },
  unbeatable: { ink: "#cf2438", path: "M-4-4l8 8M4-4l-8 8" },
};

/** For each zone. */
export function tintsOf({ chart: { depths, rooms, atlas } }: Sheet): string[] {
  const deepest = depths.reduce((most, depth) => Math.max(most, depth), TINTS.length - 1);
  const rank = (depth: number): number => Math.round((depth * (TINTS.length - 1)) / deepest);
  const tints = depths.map((depth) => (depth < 0 ? "#b9b5bd" : (TINTS[rank(depth)] as string)));
  for (const { area = -1, zone } of rooms) {
    const tint = ROLES[atlas?.areas[area]?.role ?? ""];
    if (tint) tints[zone] = tint;
  }
  return tints;
}

/** Icons in a square round `middle`, each `size` wide unless they would not fit in `room`. */
export function cluster(entities: number[], middle: Point, size: number, room: number): Mark[] {
  const columns = Math.ceil(Math.sqrt(entities.length));
  const [rows, side] = [Math.ceil(entities.length / columns), Math.min(size, room / columns)];
  return entities.map((entity, index) => {
    const row = Math.floor(index / columns);
    const beside = Math.min(columns, entities.length - row * columns);
    const x = middle.x + ((index % columns) - (beside - 1) / 2) * side;
    return { entity, at: { x, y: middle.y + (row - (rows - 1) / 2) * side }, size: side };
  });
}

/** The doors that a trap leaves shut: at the end of its replay, or while none runs. */
export function barredDoors({ replay, judged, sheet }: Desk): Entity[] {
  const tale = replay.tale.value ?? judged.value?.trap;
  const tiles = replay.tale.value && !replay.isOver.value ? [] : (tale?.barred ?? []);
  const doors = sheet.value?.level.entities.filter(({ type }) => type === "door") ?? [];
  return doors.filter((door) => tiles.some((tile) => covers(door, tile)));
}

export function paintMarks(context: Context, desk: Desk, marks: Mark[]): void {
  const [{ level }, wear] = [desk.sheet.value as Sheet, desk.replay.wear.value];
  const [barred, carried] = [barredDoors(desk), desk.carry.value?.entity];
  for (const { entity, at, size } of marks) {
    const one = level.entities[entity] as Entity;
    const isDone = wear.isGone(entity) || (wear.opening(entity) === 1 && !one.only);
    context.globalAlpha = isDone || entity === carried ? 0.25 : 1;
    stamp(context, sign(level, one), at, size);
    context.globalAlpha = 1;
    if (barred.includes(one)) paintBar(context, at, size);
  }
}

/** Rings a door that stays shut, and leaves its lock in sight. */
export function paintBar(context: Context, at: Point, size: number): void {
  context.beginPath();
  context.arc(at.x, at.y, 0.72 * size, 0, 2 * Math.PI);
  outlined(context, TRAILS.trap, 0.11 * size);
  paintVerdict(
    context,
    "unbeatable",
    { x: at.x + 0.58 * size, y: at.y - 0.58 * size },
    0.62 * size,
  );
}

/** Strokes the path with a pale rim, so that it shows on any ground. */
export function outlined(context: Context, colour: string, width: number): void {
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const [strokeStyle, lineWidth] of [
    ["#ffffffd9", 1.8 * width],
    [colour, width],
  ] as const) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke();
  }
}

/** A white stroke, from -10 to 10, on a disc. */
export function paintBadge(
  context: Context,
  { ink, path }: { ink: string; path: string },
  at: Point,
  size: number,
): void {
  context.save();
  context.translate(at.x, at.y);
  context.scale(size / 20, size / 20);
  disc(context, { x: 0, y: 0 }, 11, "#ffffff");
  disc(context, { x: 0, y: 0 }, 9.5, ink);
  Object.assign(context, {
    strokeStyle: "#fff",
    lineWidth: 2.4,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke(new Path2D(path));
  context.restore();
}

export function paintVerdict(
  context: Context,
  verdict: Verdict | undefined,
  at: Point,
  size: number,
): void {
  const badge = verdict && VERDICTS[verdict];
  if (badge) paintBadge(context, badge, at, size);
}

/** What is carried: under the pointer if that is in `pane`, and else where it would land. */
export function paintCarried(
  context: Context,
  desk: Desk,
  { pane, landing, size }: { pane: string; landing: Point | undefined; size: number },
): void {
  const [{ level }, carry] = [desk.sheet.value as Sheet, desk.carry.value];
  const at = carry?.grip?.pane === pane ? carry.grip.at : landing;
  if (!carry || !at) return;
  if (landing) {
    context.beginPath();
    context.arc(landing.x, landing.y, 0.72 * size, 0, 2 * Math.PI);
    outlined(context, token("accent"), 0.1 * size);
  }
  stamp(context, sign(level, level.entities[carry.entity] as Entity), at, 1.15 * size);
  const verdict = carry.drop && desk.foresight.value.get(carry.drop.outcome);
  paintVerdict(context, verdict, { x: at.x + 0.55 * size, y: at.y - 0.55 * size }, 0.75 * size);
}

/** Canvases round the size of a font, so small ones are drawn large and scaled. */
export function write(
  context: Context,
  text: string,
  at: Point,
  { size, align = "center", ink = INK }: { size: number; align?: CanvasTextAlign; ink?: string },
): void {
  context.save();
  context.translate(at.x, at.y);
  context.scale(size / 20, size / 20);
  Object.assign(context, { font: `600 20px ${token("font")}`, textAlign: align, fillStyle: ink });
  context.fillText(text, 0, 7);
  context.restore();
}
