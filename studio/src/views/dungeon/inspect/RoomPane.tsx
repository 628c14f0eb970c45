/** The chosen room, tile by tile, with a little of those round it. */

import type { Point } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { Camera, Canvas, type Viewport } from "../../../kit";
import { paintGround } from "../art/ground";
import { paintThings } from "../art/things";
import { type Spot, covers, middleOf, tileAt } from "../places";
import { tilesIn } from "./chart";
import type { Desk, Sheet } from "./desk";
import { type Drop, ontoDoor, ontoTile } from "./edit";
import { barredDoors, paintBar, paintCarried } from "./marks";
import { toolOf } from "./tool";
import { paintTrail, paintWalker } from "./trail";

const centre = ({ x, y }: Spot): Point => ({ x: x + 0.5, y: y + 0.5 });

export function RoomPane({ desk, sheet }: { desk: Desk; sheet: Sheet }): JSX.Element {
  const [{ level, chart }, chosen] = [sheet, desk.chosen.value];
  const [{ floor }, room] = [chosen, tilesIn(chart, chosen)];
  room.width = Math.min(room.width, level.width - room.x);
  room.height = Math.min(room.height, level.height - room.y);
  const rim = chart.rim ? 3 : 0.5;
  const bounds = {
    ...{ x: room.x - rim, y: room.y - rim },
    ...{ width: room.width + 2 * rim, height: room.height + 2 * rim },
  };
  const camera = useMemo(() => new Camera(), []);
  useEffect(() => camera.fit(), [chosen]);
  const size = Math.max(0.9, bounds.width / 11);
  const marks = level.entities.flatMap((one, entity) =>
    (one.floor ?? 0) === floor ? [{ entity, at: middleOf(one), size }] : [],
  );

  function dropAt(at: Point, entity: number): Drop | undefined {
    const [tile, isDoor] = [tileAt(at, floor), level.entities[entity]?.type === "door"];
    const door = level.entities.findIndex((one) => one.type === "door" && covers(one, tile));
    if (isDoor && door >= 0) return ontoDoor(level, door);
    return isDoor && chart.atlas ? undefined : ontoTile(level, chart, entity, tile);
  }

  function draw(context: CanvasRenderingContext2D, view: Viewport): void {
    const [carry, worn] = [desk.carry.value, desk.replay.wear.value];
    const wear = { ...worn, isGone: (one: number) => worn.isGone(one) || one === carry?.entity };
    const course = { floor, pointOf: centre, size: 1.1 * size };
    paintGround(context, level, floor, view);
    paintTrail(context, desk, course);
    paintThings(context, level, { floor, view, wear, iconSize: size });
    const shade = new Path2D();
    shade.rect(view.x, view.y, view.width, view.height);
    shade.roundRect(room.x - rim, room.y - rim, bounds.width, bounds.height, 0.3);
    context.fillStyle = "#100e16a6";
    context.fill(shade, "evenodd");
    for (const door of barredDoors(desk)) {
      if ((door.floor ?? 0) === floor) paintBar(context, middleOf(door), size);
    }
    paintWalker(context, desk, course);
    const door = level.entities[carry?.drop?.door ?? -1];
    const landing = door ? middleOf(door) : carry?.drop && centre(carry.drop.to);
    paintCarried(context, desk, { pane: "room", landing, size });
  }

  const tap = (at: Point): void => desk.chooseTile(tileAt(at, floor));
  return (
    <Canvas
      label="The chosen room. Arrows go to the next room, or move what is carried by one tile."
      {...{ camera, bounds, draw }}
      tool={toolOf(desk, { pane: "room", marks, dropAt, tap })}
    />
  );
}
