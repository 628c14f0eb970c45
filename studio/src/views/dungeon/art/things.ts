/** Doors, items and the hero, on the tiles. */

import type { Direction, Entity, Level, Point } from "levelsmith";

import type { Area } from "../../../canvas/camera";
import { STEPS, extentOf, isFloor, isLock, isPlainDoor, middleOf, spotOf } from "../places";
import { sign, stamp } from "./signs";

type Context = CanvasRenderingContext2D;

/** The outline of all the library's icons. */
export const INK = "#16121a";

/** What has become of the entities, by their numbers. */
export interface Wear {
  isGone(entity: number): boolean;
  isFlipped(entity: number): boolean;
  /** From 0, shut, to 1. */
  opening(entity: number): number;
}

export function disc(context: Context, { x, y }: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

export function paintThings(
  context: Context,
  level: Level,
  {
    floor,
    view,
    wear,
    iconSize = 1.1,
  }: { floor: number; view: Area; wear: Wear; iconSize?: number },
): void {
  const inSight = [...level.entities.entries()].filter(([number, entity]) => {
    const [{ x, y }, extent] = [entity, extentOf(entity)];
    const isAcross = x + extent.x + 2 > view.x && x - 2 < view.x + view.width;
    const isDown = y + extent.y + 2 > view.y && y - 2 < view.y + view.height;
    return (entity.floor ?? 0) === floor && isAcross && isDown && !wear.isGone(number);
  });
  for (const [number, entity] of inSight) {
    if (entity.type === "door") paintDoor(context, level, entity, wear.opening(number));
    else disc(context, middleOf(entity), 0.62, "#ffffff55");
  }
  // The boss is last, since the goal may lie under it.
  inSight.sort(([, one], [, other]) => Number(one.item === "boss") - Number(other.item === "boss"));
  for (const [number, entity] of inSight.filter(([, entity]) => !isPlainDoor(entity))) {
    const [middle, size] = [middleOf(entity), iconSize * (entity.item === "boss" ? 2 : 1)];
    context.save();
    if (isLock(entity) && !entity.only) context.globalAlpha = 1 - wear.opening(number);
    stamp(context, sign(level, entity), middle, size);
    if (entity.type === "switch") {
      label(context, wear.isFlipped(number) ? "on" : "off", middle, size);
    }
    context.restore();
  }
}

function label(context: Context, word: string, { x, y }: Point, size: number): void {
  context.translate(x + 0.3 * size, y - 0.45 * size);
  context.scale(size / 32, size / 32);
  context.beginPath();
  context.roundRect(-11, -7, 22, 14, 7);
  context.fillStyle = word === "on" ? "#409cff" : "#ff8a30";
  [context.strokeStyle, context.lineWidth] = [INK, 1.5];
  context.fill();
  context.stroke();
  Object.assign(context, { font: "700 11px sans-serif", textAlign: "center", fillStyle: INK });
  context.fillText(word, 0, 4);
}

/** A sill, and on it two leaves of planks that slide into the walls. */
function paintDoor(context: Context, level: Level, door: Entity, opening: number): void {
  const [extent, middle] = [extentOf(door), middleOf(door)];
  const isAcross = [-1, extent.x].every((by) =>
    isFloor(level, { ...spotOf(door), x: door.x + by }),
  );
  const [span, depth] = isAcross ? [extent.y, extent.x] : [extent.x, extent.y];
  const colour = isLock(door) ? sign(level, door).colour : "#a86830";
  context.save();
  context.translate(middle.x, middle.y);
  if (isAcross) context.rotate(Math.PI / 2);
  [context.fillStyle, context.globalAlpha] = [colour, 0.3];
  context.fillRect(-span / 2, -depth / 2, span, depth);
  context.globalAlpha = 1;
  const reach = 0.12 + (span / 2 - 0.12) * (1 - opening);
  for (const side of isLock(door) ? [1, -1] : []) {
    context.scale(side, 1);
    context.beginPath();
    context.roundRect(-span / 2, 0.04 - depth / 2, reach, depth - 0.08, 0.06);
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [colour, INK, 0.07];
    context.fill();
    context.fillStyle = "#16121a38";
    context.fill();
    context.stroke();
    for (let plank = reach - 0.25; plank > 0.1; plank -= 0.25) {
      context.fillRect(plank - span / 2 - 0.025, 0.08 - depth / 2, 0.05, depth - 0.16);
    }
  }
  context.restore();
}

/** A hooded figure about `size` tall. `stride` swings from -1 to 1 as it walks. */
export function paintHero(
  context: Context,
  { x, y }: Point,
  {
    size = 1.15,
    facing = "south",
    stride = 0,
  }: { size?: number; facing?: Direction; stride?: number },
): void {
  const look = STEPS[facing];
  const shape = (colour: string, path: string): void => {
    const outline = new Path2D(path);
    context.stroke(outline);
    context.fillStyle = colour;
    context.fill(outline);
  };
  context.save();
  context.translate(x, y);
  context.scale(size / 24, size / 24);
  context.fillStyle = "#0000004d";
  context.fill(new Path2D("M-8 9a8 3 0 1 0 16 0a8 3 0 1 0-16 0"));
  Object.assign(context, { strokeStyle: INK, lineWidth: 2.2, lineJoin: "round" });
  for (const side of [-1, 1]) {
    shape("#7a4a24", `M${3 * side - 2} ${5 + 1.4 * side * stride}h4v4h-4z`);
  }
  context.translate(0, -Math.abs(stride));
  shape("#1f9d8f", "M-4-3h8l3.4 9q-7.4 2.6-14.8 0z");
  shape("#ffc838", "M-4.6-2h9.2v2.2h-9.2z");
  shape("#2cc4b2", "M0-16q7.5 4 7 10q-.5 4.5-7 4.5t-7-4.5q-.5-6 7-10z");
  if (facing !== "north") {
    context.translate(1.8 * look.x, 0);
    context.lineWidth = 1.2;
    shape("#ffdcb0", "M-4.4-6.5a4.4 3.6 0 1 0 8.8 0a4.4 3.6 0 1 0-8.8 0");
    for (const eye of [-1.7, 1.7]) disc(context, { x: eye + look.x, y: -6.5 }, 0.9, INK);
  }
  context.restore();
}
