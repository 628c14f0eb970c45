/**
 * Lays out the graph of locks, in units of one icon. A zone's column is its distance from the start.
 * The way that goes deepest is the top row, and each branch hangs below where it leaves.
 */

import type { Entity, Gate, Point } from "levelsmith";

import type { Area } from "../../../kit";
import { apart, least } from "../places";
import type { Sheet } from "./desk";

const PADDING = 0.45;
const GAP = { x: 1.9, y: 1.4 };
const ASPECT = 3.6;
const BENDS = [0, 0.8, 1.5, 2, 2.6, 3.3].flatMap((bend) => [bend, -bend]);

export interface Node extends Point {
  zone: number;
  width: number;
  height: number;
  /** Those that matter to a lock or to winning. */
  entities: number[];
  column: number;
  row: number;
  children: Node[];
}

export interface Edge {
  gate: Gate;
  /** A line from the gate's first zone to its second, and where its icon goes. */
  points: Point[];
  middle: Point;
  /** Whether the zone at its far end is first entered through it. */
  isBranch: boolean;
}

export interface Layout {
  bounds: Area;
  nodes: Node[];
  edges: Edge[];
  /** By zone. A goal shares the node of the one zone that leads to it. */
  nodeOf: (Node | undefined)[];
}

export function isInside(node: Node, { x, y }: Point, margin = 0): boolean {
  return (
    Math.abs(x - node.x) < node.width / 2 + margin &&
    Math.abs(y - node.y) < node.height / 2 + margin
  );
}

export function layoutOf(sheet: Sheet): Layout {
  const { nodeOf, gates } = nodesOf(sheet);
  const nodes = [...new Set(nodeOf)].filter((node) => node !== undefined);
  const ends = ({ zones }: Gate): [Node, Node] => zones.map((zone) => nodeOf[zone]) as [Node, Node];

  const branches = new Map<Node, Gate>();
  for (const gate of gates) {
    const [one, other] = ends(gate);
    const [parent, child] = gate.one_way || one.column < other.column ? [one, other] : [other, one];
    if (child.column !== parent.column + 1 || branches.has(child)) continue;
    branches.set(child, gate);
    parent.children.push(child);
  }
  assignRows(
    nodes,
    nodes.filter((node) => !branches.has(node)),
  );
  const height = spread(nodes, "y", GAP.y);
  // The pane is wide, so a tall graph can have more room between its columns for nothing.
  const columns = nodes.reduce((most, { column }) => Math.max(most, column + 1), 1);
  const gap = Math.max(GAP.x, Math.min((ASPECT * height) / columns - 2, 2.2 * GAP.x));
  const width = spread(nodes, "x", gap);

  const isBranch = new Set(branches.values());
  const edges = gates.filter((gate) => isBranch.has(gate)).map((gate) => elbow(gate, ends(gate)));
  for (const gate of gates.filter((gate) => !isBranch.has(gate))) {
    const arcs = BENDS.map((bend) => arc(gate, ends(gate), bend));
    edges.push(
      least(arcs, (edge) => clutter(edge, nodes, edges) + 0.1 * arcs.indexOf(edge)) as Edge,
    );
  }
  const heights = edges.map(({ middle }) => middle.y);
  const [top, bottom] = [Math.min(0.7, ...heights) - 0.7, Math.max(height, ...heights) + 0.7];
  return {
    nodes,
    edges,
    nodeOf,
    bounds: { x: -0.3, y: top, width: width + 0.6, height: bottom - top },
  };
}

function nodesOf({ level, chart }: Sheet): { nodeOf: Layout["nodeOf"]; gates: Gate[] } {
  const { zones, gates } = chart.graph;
  const needed = new Set(
    level.entities
      .flatMap((one) => (one.type === "door" && one.needs) || [])
      .map(({ item }) => item),
  );
  const matters = (entity: number): boolean => {
    const { type, item = "" } = level.entities[entity] as Entity;
    return type === "item"
      ? needed.has(item) || item === "boss"
      : ["start", "goal", "switch"].includes(type);
  };
  const touching = zones.map((): Gate[] => []);
  gates.forEach((gate) => gate.zones.forEach((zone) => touching[zone]?.push(gate)));
  const nodeOf = zones.map((all, zone): Node | undefined => {
    const [entities, column] = [all.filter(matters), Math.max(chart.depths[zone] ?? 0, 0)];
    if (entities.length === 0 && touching[zone]?.length === 0) return undefined;
    return { zone, entities, column, row: 0, children: [], x: 0, y: 0, width: 0, height: 0 };
  });
  const joinsGoal = ({ entities, one_way, zones: [, to] }: Gate): boolean =>
    entities.length === 0 && one_way && touching[to]?.length === 1;
  for (const [from, to] of gates.filter(joinsGoal).map((gate) => gate.zones)) {
    nodeOf[from]?.entities.push(...(nodeOf[to]?.entities ?? []));
    nodeOf[to] = nodeOf[from];
  }
  for (const node of nodeOf.filter((node) => node !== undefined)) {
    const columns = Math.max(1, Math.ceil(Math.sqrt(node.entities.length)));
    node.width = columns + PADDING;
    node.height = Math.max(1, Math.ceil(node.entities.length / columns)) + PADDING;
  }
  return { nodeOf, gates: gates.filter((gate) => !joinsGoal(gate)) };
}

/** Each run of first children takes the highest row that is free in all its columns. */
function assignRows(nodes: Node[], roots: Node[]): void {
  const reach = new Map<Node, number>();
  for (const node of nodes.toSorted((one, other) => other.column - one.column)) {
    node.children.sort((one, other) => (reach.get(other) ?? 0) - (reach.get(one) ?? 0));
    reach.set(node, node.children[0] ? (reach.get(node.children[0]) ?? 0) : node.column);
  }
  const free: number[] = [];
  const waiting = roots.toSorted((one, other) => (reach.get(one) ?? 0) - (reach.get(other) ?? 0));
  for (let head = waiting.pop(); head; head = waiting.pop()) {
    const run = [head];
    for (const node of run) run.push(...node.children.slice(0, 1));
    const row = run.reduce((lowest, { column }) => Math.max(lowest, free[column] ?? 0), 0);
    for (const node of run) {
      [node.row, free[node.column]] = [row, row + 1];
      waiting.push(...node.children.slice(1).reverse());
    }
  }
}

/** Gives each column or row the room of its largest node, and returns the room of all. */
function spread(nodes: Node[], axis: "x" | "y", gap: number): number {
  const [line, extent] =
    axis === "x" ? (["column", "width"] as const) : (["row", "height"] as const);
  const widths: number[] = [];
  for (const node of nodes) widths[node[line]] = Math.max(widths[node[line]] ?? 0, node[extent]);
  let end = -gap;
  const middles = widths.map((width) => (end += gap + width) - width / 2);
  for (const node of nodes) node[axis] = middles[node[line]] ?? 0;
  return Math.max(end, 1);
}

function elbow(gate: Gate, [one, other]: [Node, Node]): Edge {
  const [parent, child] = one.column < other.column ? [one, other] : [other, one];
  const trunk = child.x - child.width / 2 - GAP.x + 0.35;
  const points = [parent, { x: trunk, y: parent.y }, { x: trunk, y: child.y }, child];
  const middle = { x: child.x - child.width / 2 - 0.8, y: child.y };
  return { gate, middle, isBranch: true, points: parent === one ? points : points.reverse() };
}

function arc(gate: Gate, [from, to]: [Node, Node], bend: number): Edge {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const points = Array.from({ length: 25 }, (_, index) => {
    const share = index / 24;
    const bulge = (4 * share * (1 - share) * bend) / apart(from, to);
    return { x: from.x + right * share - down * bulge, y: from.y + down * share + right * bulge };
  });
  return { gate, points, middle: points[12] as Point, isBranch: false };
}

function clutter({ gate, points, middle }: Edge, nodes: Node[], edges: Edge[]): number {
  const reach = apart(points[0] as Point, middle) + 4;
  const near = nodes.filter((node) => apart(node, middle) < reach);
  const others = near.filter(({ zone }) => !gate.zones.includes(zone));
  const crossed = points.filter((point) => others.some((node) => isInside(node, point, 0.2)));
  const icons = edges.filter((edge) => apart(edge.middle, middle) < reach);
  const grazed = icons.filter((edge) => points.some((point) => apart(edge.middle, point) < 0.5));
  const isOnCaption = ({ x, y, height }: Node): boolean =>
    Math.abs(middle.x - x) < 1.5 && Math.abs(middle.y - y - height / 2 - 0.42) < 0.8;
  const isHidden =
    near.some((node) => isInside(node, middle, 0.65) || isOnCaption(node)) ||
    icons.some((edge) => apart(edge.middle, middle) < 1.25);
  return crossed.length + 2 * grazed.length + 12 * Number(isHidden);
}
