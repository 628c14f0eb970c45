/** The map of one floor: a dungeon's areas, or the tiles of any other level. */

import type { Point } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { Camera, Canvas, type Viewport, token } from "../../../kit";
import { paintGround } from "../art/ground";
import { keyOf, tileAt } from "../places";
import type { Room } from "./chart";
import type { Desk, Sheet } from "./desk";
import { type Drop, ontoTile } from "./edit";
import { type Floorplan, floorplanOf, waypoint } from "./floorplan";
import {
  outlined,
  paintBadge,
  paintCarried,
  paintMarks,
  paintVerdict,
  tintsOf,
  write,
} from "./marks";
import { doorNear, toolOf } from "./tool";
import { paintTrail, paintWalker } from "./trail";

type Context = CanvasRenderingContext2D;

const INSET = 0.09;
const PIN = { ink: "#24212a", path: "M-3-5h6M-2-5v4l-2.5 2.5h9L2-1v-4M0 2v4" };

export function MapPane({ desk, sheet }: { desk: Desk; sheet: Sheet }): JSX.Element {
  const [{ level, chart }, chosen] = [sheet, desk.chosen.value];
  const { floor } = chosen;
  const plan = useMemo(() => floorplanOf(sheet, floor), [sheet, floor]);
  const camera = useMemo(() => new Camera(), []);
  useEffect(() => camera.fit(), Object.values(plan.bounds));
  useEffect(() => void (camera.zoom.peek() > 1 && camera.reveal(chosen)), [chosen]);
  const roomAt = (at: Point): Room | undefined => sheet.rooms.get(keyOf(tileAt(at, floor)));

  function dropAt(at: Point, entity: number): Drop | undefined {
    const isDoor = level.entities[entity]?.type === "door";
    const door = isDoor ? doorNear(sheet, plan.marks, at, chart.atlas ? 0.7 : 0.08) : undefined;
    if (door || (isDoor && chart.atlas)) return door;
    const exact = tileAt({ x: at.x * chart.pitch.x, y: at.y * chart.pitch.y }, floor);
    const tile = chart.atlas ? roomAt(at)?.seat : exact;
    return tile && ontoTile(level, chart, entity, tile);
  }

  function tap(at: Point): void {
    const room = roomAt(at);
    if (room) desk.choose(room);
    if (desk.isPinning.value) desk.togglePin(room?.area);
  }

  function draw(context: Context, view: Viewport): void {
    const isNear = ({ x, y }: Point): boolean =>
      x > view.x - 2 &&
      y > view.y - 2 &&
      x < view.x + view.width + 1 &&
      y < view.y + view.height + 1;
    const near = {
      ...plan,
      rooms: plan.rooms.filter(isNear),
      marks: plan.marks.filter(({ at }) => isNear(at)),
    };
    if (chart.atlas) paintAreas(context, desk, near, view.scale);
    else paintTiles(context, sheet, floor, view);
    context.beginPath();
    context.roundRect(chosen.x + 0.04, chosen.y + 0.04, 0.92, 0.92, chart.atlas ? 0.2 : 0.03);
    if (plan.rooms.length > 1) outlined(context, token("accent"), 2.5 / view.scale);

    const size = plan.marks[0] && !chart.atlas ? plan.marks[0].size : 0.46;
    const course = { floor, size, pointOf: waypoint.bind(null, chart) };
    paintTrail(context, desk, course);
    paintMarks(
      context,
      desk,
      plan.icons.filter(({ at }) => isNear(at)),
    );
    paintWalker(context, desk, course);
    paintForesight(context, desk, near, size);
    const drop = desk.carry.value?.drop;
    const door = plan.marks.find(({ entity }) => entity === drop?.door);
    const seat = chart.atlas
      ? { x: chosen.x + 0.5, y: chosen.y + 0.5 }
      : drop && course.pointOf(drop.to);
    const landing = drop?.to.floor === floor ? (door?.at ?? seat) : undefined;
    paintCarried(context, desk, { pane: "map", landing, size });
  }

  return (
    <Canvas
      label="The map. Arrows choose a room, Enter picks up and puts down what is in it, and P pins its area."
      {...{ camera, draw }}
      bounds={plan.bounds}
      tool={toolOf(desk, { pane: "map", marks: plan.icons, dropAt, tap })}
    />
  );
}

function paintTiles(
  context: Context,
  { level, chart }: Sheet,
  floor: number,
  view: Viewport,
): void {
  const side = chart.pitch.x;
  context.save();
  context.scale(1 / side, 1 / side);
  const [x, y, width, height] = [
    view.x * side,
    view.y * side,
    view.width * side,
    view.height * side,
  ];
  paintGround(context, level, floor, { x, y, width, height });
  context.restore();
}

function paintAreas(
  context: Context,
  desk: Desk,
  { rooms, marks }: Floorplan,
  scale: number,
): void {
  const [sheet, pins] = [desk.sheet.value as Sheet, desk.pins.value];
  const tints = tintsOf(sheet);
  const isJoined = (room: Room, right: number, down: number): boolean =>
    sheet.rooms.get(keyOf({ ...room, x: room.x + right, y: room.y + down }))?.area === room.area;
  const shapeOf = (room: Room): Path2D => {
    const [east, south] = [isJoined(room, 1, 0), isJoined(room, 0, 1)];
    const spans = [
      [1, 1],
      east && [2, 1],
      south && [1, 2],
      east && south && isJoined(room, 1, 1) && [2, 2],
    ];
    const shape = new Path2D();
    for (const [width = 1, height = 1] of spans.filter((span) => span !== false)) {
      shape.roundRect(room.x + INSET, room.y + INSET, width - 2 * INSET, height - 2 * INSET, 0.16);
    }
    return shape;
  };
  const shapes = rooms.map((room) => [room, shapeOf(room)] as const);

  context.lineJoin = "round";
  for (const [{ area = -1 }, shape] of shapes) {
    context.strokeStyle = token(pins.has(area) ? "text" : "line-strong");
    context.lineWidth = (pins.has(area) ? 6 : 2) / scale;
    context.stroke(shape);
  }
  context.fillStyle = token("muted");
  for (const { entity, at } of marks) {
    if (sheet.level.entities[entity]?.type === "door")
      context.fillRect(at.x - 0.11, at.y - 0.11, 0.22, 0.22);
  }
  for (const [{ zone }, shape] of shapes) {
    context.fillStyle = tints[zone] ?? "";
    context.fill(shape);
  }

  const named = new Set<number | undefined>();
  for (const room of rooms.toSorted((one, other) => one.y - other.y || one.x - other.x)) {
    context.fillStyle = "#16121a26";
    if (isJoined(room, 1, 0)) context.fillRect(room.x + 0.99, room.y + 0.25, 0.02, 0.5);
    if (isJoined(room, 0, 1)) context.fillRect(room.x + 0.25, room.y + 0.99, 0.5, 0.02);
    if (named.has(room.area)) continue;
    named.add(room.area);
    const corner = { x: room.x + 0.13, y: room.y + 0.21 };
    if (scale > 24) write(context, `${room.area}`, corner, { size: 0.18, align: "left" });
    if (pins.has(room.area ?? -1))
      paintBadge(context, PIN, { x: room.x + 0.84, y: room.y + 0.16 }, 0.34);
  }
}

/** While something is carried, the verdict that each room or door would bring. */
function paintForesight(context: Context, desk: Desk, plan: Floorplan, size: number): void {
  if (!desk.carry.value) return;
  const [verdicts, { chart }] = [desk.foresight.value, desk.sheet.value as Sheet];
  for (const { entity, at } of plan.marks) {
    const corner = { x: at.x + 0.35 * size, y: at.y - 0.35 * size };
    paintVerdict(context, verdicts.get(`door ${entity}`), corner, 0.6 * size);
  }
  for (const { x, y, zone } of chart.atlas ? plan.rooms : []) {
    paintVerdict(context, verdicts.get(`zone ${zone}`), { x: x + 0.22, y: y + 0.78 }, 0.28);
  }
  chart.seats.forEach((seat, zone) => {
    if (chart.atlas || seat?.floor !== desk.chosen.value.floor) return;
    paintVerdict(context, verdicts.get(`zone ${zone}`), waypoint(chart, seat), 0.7 * size);
  });
}
