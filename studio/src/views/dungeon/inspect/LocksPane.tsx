/** The graph of locks: what can be walked freely is one box. */

import type { Direction, Point } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { Camera, Canvas, token } from "../../../kit";
import { paintHero } from "../art/things";
import { apart, least } from "../places";
import { zoneAt } from "./chart";
import type { Desk, Sheet } from "./desk";
import { type Drop, ontoTile } from "./edit";
import { type Edge, type Node, isInside, layoutOf } from "./layout";
import { cluster, outlined, paintCarried, paintMarks, paintVerdict, tintsOf, write } from "./marks";
import { ahead, doorNear, toolOf } from "./tool";

type Context = CanvasRenderingContext2D;

/** A graph is not blown up beyond what this many icons across would make it. */
const LEAST_WIDTH = 25;

/** Pixels an icon: below the first, a part of the graph is shown at the second. */
const [ILLEGIBLE, LEGIBLE] = [13, 20];

export function LocksPane({ desk, sheet }: { desk: Desk; sheet: Sheet }): JSX.Element {
  const { level, chart } = sheet;
  const { nodes, edges, nodeOf, bounds } = useMemo(() => layoutOf(sheet), [sheet]);
  const marks = useMemo(
    () => [
      ...nodes.flatMap((node) => cluster(node.entities, node, 1, Infinity)),
      ...edges.flatMap(({ gate, middle }) => cluster(gate.entities, middle, 1, 1.4)),
    ],
    [nodes],
  );
  const labels = useMemo(() => labelsOf(sheet), [sheet]);
  const chosen = nodeOf[desk.room.value?.zone ?? -1];
  const camera = useMemo(() => new Camera(), []);
  useEffect(() => frame(camera, chosen), [camera.size.value, bounds.width, bounds.height]);
  useEffect(() => void (chosen && camera.zoom.peek() > 1 && camera.reveal(chosen)), [chosen]);
  const nodeAt = (at: Point): Node | undefined => nodes.find((node) => isInside(node, at, 0.3));

  function choose(node: Node | undefined): void {
    const seat = chart.seats[node?.zone ?? -1];
    if (seat) desk.chooseTile(seat);
  }

  function dropAt(at: Point, entity: number): Drop | undefined {
    if (level.entities[entity]?.type === "door") return doorNear(sheet, marks, at, 1);
    const seat = chart.seats[nodeAt(at)?.zone ?? -1];
    return seat ? ontoTile(level, chart, entity, seat) : undefined;
  }

  function draw(context: Context): void {
    const [tints, carry] = [tintsOf(sheet), desk.carry.value];
    edges.forEach((edge) => paintEdge(context, edge));
    for (const node of nodes) {
      const { x, y, width, height, zone } = node;
      context.beginPath();
      context.roundRect(x - width / 2, y - height / 2, width, height, 0.35);
      if (node === chosen) outlined(context, token("accent"), 0.26);
      Object.assign(context, {
        fillStyle: tints[zone],
        strokeStyle: token("line-strong"),
        lineWidth: 0.04,
      });
      context.fill();
      context.stroke();
      const under = { x, y: y + height / 2 + 0.42 };
      write(context, labels[zone] ?? "", under, { size: 0.44, ink: token("muted") });
    }
    paintMarks(context, desk, marks);

    const { tale, along } = desk.replay;
    const walked = tale.value?.trail.slice(0, along.value + 1);
    const tile = walked?.findLast((tile) => zoneAt(level, chart, tile) >= 0);
    const host = tile && nodeOf[zoneAt(level, chart, tile)];
    if (host)
      paintHero(context, { x: host.x - host.width / 2, y: host.y - host.height / 2 }, { size: 1 });
    if (!carry) return;
    const verdicts = desk.foresight.value;
    for (const { x, y, width, height, zone } of nodes) {
      paintVerdict(
        context,
        verdicts.get(`zone ${zone}`),
        { x: x + width / 2, y: y - height / 2 },
        0.65,
      );
    }
    for (const { entity, at } of marks) {
      paintVerdict(context, verdicts.get(`door ${entity}`), { x: at.x + 0.4, y: at.y - 0.5 }, 0.65);
    }
    const { drop } = carry;
    const door = marks.find(({ entity }) => entity === drop?.door)?.at;
    const landing = drop && drop.door === undefined ? nodeOf[zoneAt(level, chart, drop.to)] : door;
    paintCarried(context, desk, { pane: "locks", landing, size: 1 });
  }

  const tap = (at: Point): void => choose(nodeAt(at));
  const arrow = (heading: Direction): void =>
    choose(chosen ? ahead(nodes, (node) => node, chosen, heading) : nodes[0]);
  const spare = Math.max(0, LEAST_WIDTH - bounds.width);
  return (
    <Canvas
      label={`The graph of locks, with ${nodes.length} zones and ${edges.length} ways between them. Arrows choose a zone.`}
      {...{ camera, draw }}
      bounds={{ ...bounds, x: bounds.x - spare / 2, width: bounds.width + spare }}
      tool={toolOf(desk, { pane: "locks", marks, dropAt, tap, arrow })}
    />
  );
}

function frame(camera: Camera, focus: Point | undefined): void {
  camera.fit();
  if (!focus || camera.viewport.peek().scale >= ILLEGIBLE) return;
  const [size, bounds] = [camera.size.peek(), camera.bounds.peek()];
  const within = (axis: "x" | "y", extent: "width" | "height"): number => {
    const half = Math.min(size[extent] / LEGIBLE, bounds[extent]) / 2;
    return Math.max(
      bounds[axis] + half,
      Math.min(focus[axis], bounds[axis] + bounds[extent] - half),
    );
  };
  camera.lookAt({ x: within("x", "width"), y: within("y", "height") }, LEGIBLE);
}

/** For each zone, the numbers of its areas on the map. */
function labelsOf({ chart }: Sheet): string[] {
  const areas = chart.graph.zones.map(() => new Set<number>());
  for (const { zone, area } of chart.rooms) if (area !== undefined) areas[zone]?.add(area);
  return areas.map((all) => [...all].slice(0, 3).join(" ") + (all.size > 3 ? " …" : ""));
}

function paintEdge(context: Context, { gate, points, middle, isBranch }: Edge): void {
  Object.assign(context, { strokeStyle: token("muted"), lineWidth: 0.07, lineJoin: "round" });
  context.beginPath();
  points.forEach(({ x, y }, index) => {
    const next = points[index + 1];
    if (isBranch && index > 0 && next) context.arcTo(x, y, next.x, next.y, 0.25);
    else context.lineTo(x, y);
  });
  context.setLineDash(isBranch ? [] : [0.16, 0.2]);
  context.stroke();
  context.setLineDash([]);
  if (!gate.one_way || isBranch) return;

  const onward = points.slice(points.indexOf(middle) + 1, -1);
  const tip = least(onward, (point) => Math.abs(apart(point, middle) - 0.95)) ?? middle;
  const next = points[points.indexOf(tip) + 1] ?? tip;
  context.save();
  context.translate(tip.x, tip.y);
  context.rotate(Math.atan2(next.y - tip.y, next.x - tip.x));
  context.fillStyle = token("muted");
  context.fill(new Path2D("M.22 0l-.44-.22v.44z"));
  context.restore();
}
