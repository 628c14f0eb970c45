/** The canvas that a board is drawn on, by pointer or by keys. */

import { useSignal } from "@preact/signals";
import type { Beat, Board, Point } from "levelsmith";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { type Area, Camera, Canvas, type Tool, type Viewport, isDark, token } from "../../../kit";
import { HEADINGS, ahead, keyOf } from "../compass";
import { areaOf, paintPlan } from "../plan";
import { type DrawingTool, TOOLS, between, cubeAt } from "./tools";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const LEAST_SIDE = 13;

interface Props {
  board: Board;
  route: readonly Beat[];
  tool: DrawingTool;
  onTool: (tool: DrawingTool) => void;
  onChange: (board: Board) => void;
}

interface Stroke {
  first: Point;
  last: Point;
  before: Board;
  board: Board;
}

function roomFor(board: Board): Area {
  const { x, y, width, height } = areaOf(board, 2);
  const [wider, taller] = [Math.max(LEAST_SIDE - width, 0), Math.max(LEAST_SIDE - height, 0)];
  return { x: x - wider / 2, y: y - taller / 2, width: width + wider, height: height + taller };
}

function tileOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

function paintGrid(context: CanvasRenderingContext2D, view: Viewport): void {
  const { x, y, width, height, scale } = view;
  if (scale < 6) return;
  context.beginPath();
  for (let at = Math.ceil(x); at < x + width; at++) context.rect(at, y, 1 / scale, height);
  for (let at = Math.ceil(y); at < y + height; at++) context.rect(x, at, width, 1 / scale);
  context.fillStyle = isDark.value ? "#ffffff17" : "#ffffff55";
  context.fill();
}

/** What a board has, in a form that is equal for boards which are. */
function contents({ cubes, start }: Board): string {
  const listed = cubes.map((cube) => `${keyOf(cube)} ${cube.height} ${cube.target}`);
  return `${keyOf(start)} ${start.facing} ${listed.sort().join()}`;
}

function describe(board: Board, at: Point): string {
  const cube = cubeAt(board, at);
  const robot = keyOf(at) === keyOf(board.start) && `the robot, facing ${board.start.facing}`;
  const target = cube?.target && (board.rules === "reach" ? "a goal" : "a lamp");
  const parts = [cube ? `a cube of height ${cube.height}` : "empty", target, robot];
  return `${keyOf(at)}: ${parts.filter(Boolean).join(", ")}`;
}

export function Easel({ board, route, tool, onTool, onChange }: Props): JSX.Element {
  const [camera, bounds] = useMemo(() => [new Camera(), roomFor(board)] as const, []);
  const [stroke, cursor] = [useSignal<Stroke | undefined>(), useSignal(tileOf(board.start))];
  // Keys may come faster than renders.
  const latest = useRef(board);
  useMemo(() => (latest.current = board), [board]);

  function begin(first: Point): void {
    const before = latest.current;
    stroke.value = {
      first,
      last: first,
      before,
      board: tool.use(before, first, { first, before }),
    };
  }
  function extend(last: Point): void {
    const now = stroke.value;
    cursor.value = last;
    if (!now) return;
    const board = [...between(now.last, last)].reduce((so, at) => tool.use(so, at, now), now.board);
    stroke.value = { ...now, last, board };
  }
  function end(isKept = true): void {
    const now = stroke.value;
    stroke.value = undefined;
    if (!now || !isKept || contents(now.board) === contents(now.before)) return;
    onChange((latest.current = now.board));
  }

  const hand: Tool = {
    cursor: "crosshair",
    down(at) {
      begin((cursor.value = tileOf(at)));
      return true;
    },
    drag: (at) => extend(tileOf(at)),
    up: (at) => end(at !== undefined),
    hover(at) {
      if (at && keyOf(tileOf(at)) !== keyOf(cursor.value)) cursor.value = tileOf(at);
    },
    key({ key, shiftKey }) {
      const heading = HEADINGS[ARROWS.indexOf(key)];
      const chosen = TOOLS.find((one) => one.key === key.toUpperCase());
      const isUse = key === " " || key === "Enter";
      if (chosen) onTool(chosen);
      if (heading) camera.reveal((cursor.value = ahead(cursor.value, heading)));
      if (isUse || (heading && shiftKey)) {
        begin(cursor.value);
        end();
      }
      return Boolean(chosen ?? heading) || isUse;
    },
  };

  function draw(context: CanvasRenderingContext2D, view: Viewport): void {
    paintGrid(context, view);
    paintPlan(context, stroke.value?.board ?? board, stroke.value ? [] : route);
    Object.assign(context, { strokeStyle: token("accent"), lineWidth: 2.5 / view.scale });
    context.strokeRect(cursor.value.x, cursor.value.y, 1, 1);
  }

  const label =
    "The board. Arrow keys move the cursor, Space uses the tool, and Shift with an arrow does both";
  return (
    <Canvas {...{ label, bounds, camera, draw }} tool={hand}>
      <p class="pz-cursor floating hint" role="status">
        {describe(board, cursor.value)}
      </p>
    </Canvas>
  );
}
