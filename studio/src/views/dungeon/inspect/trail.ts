/** The way that a play takes, on the map or on the tiles. */

import type { Direction, Point } from "levelsmith";

import { paintHero } from "../art/things";
import { STEPS, type Spot, apart } from "../places";
import type { Desk } from "./desk";
import { TRAILS, outlined } from "./marks";

export interface Course {
  floor: number;
  pointOf: (tile: Spot) => Point;
  /** Of the hero. The line is an eighth of that. */
  size: number;
}

const isStep = (one: Spot, other: Spot): boolean =>
  one.floor === other.floor && apart(one, other) <= 1;

/** That of the replay so far, or else all of the level's trap. */
export function paintTrail(
  context: CanvasRenderingContext2D,
  { replay, judged, carry }: Desk,
  { floor, pointOf, size }: Course,
): void {
  const tale = replay.tale.value ?? judged.value?.trap;
  if (!tale || carry.value) return;
  const trail = replay.tale.value ? tale.trail.slice(0, replay.along.value + 1) : tale.trail;
  context.beginPath();
  trail.forEach((tile, index) => {
    const [{ x, y }, before] = [pointOf(tile), trail[index - 1]];
    if (tile.floor === floor && before && isStep(before, tile)) context.lineTo(x, y);
    else context.moveTo(x, y);
  });
  outlined(context, TRAILS[tale.isTrap ? "trap" : "win"], size / 8);
}

export function paintWalker(
  context: CanvasRenderingContext2D,
  { replay }: Desk,
  { floor, pointOf, size }: Course,
): void {
  const [trail, along] = [replay.tale.value?.trail, replay.along.value];
  const [from, to] = [trail?.[Math.floor(along)], trail?.[Math.ceil(along)]];
  if (!from || !to || from.floor !== floor) return;
  const [one, other, share] = [pointOf(from), pointOf(to), isStep(from, to) ? along % 1 : 0];
  const at = { x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share };
  const facing = (Object.keys(STEPS) as Direction[]).find(
    (heading) => from.x + STEPS[heading].x === to.x && from.y + STEPS[heading].y === to.y,
  );
  paintHero(context, at, { size, facing, stride: facing ? Math.sin(along) : 0 });
}
