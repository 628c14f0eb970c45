/** Pointers, the wheel and keys on a canvas: for its tool if that wants them, else for the camera. */

import type { Point } from "levelsmith";

import type { Camera } from "./camera";

/** Points are in the canvas's units, with fractions: a tile is their floor. */
export interface Tool {
  /** Return true to take the drag. Otherwise it pans, as other buttons and two fingers do. */
  down?: (at: Point, event: PointerEvent) => boolean;
  drag?: (at: Point, event: PointerEvent) => void;
  /** The drag that it took has ended. There is no point if a second finger broke it off. */
  up?: (at: Point | undefined) => void;
  /** A click or tap that did not pan, and that `down` did not take. */
  tap?: (at: Point) => void;
  hover?: (at: Point | undefined) => void;
  /** Return true if the key is used. Otherwise arrows pan, + and - zoom, and 0 fits. */
  key?: (event: KeyboardEvent) => boolean;
  cursor?: string;
}

const TAP_PIXELS = 5;
const KEY_PIXELS = 64;
export const ZOOM_STEP = 1.4;

const KEYS: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.pan(KEY_PIXELS, 0),
  ArrowRight: (camera) => camera.pan(-KEY_PIXELS, 0),
  ArrowUp: (camera) => camera.pan(0, KEY_PIXELS),
  ArrowDown: (camera) => camera.pan(0, -KEY_PIXELS),
  "+": (camera) => camera.zoomBy(ZOOM_STEP),
  "=": (camera) => camera.zoomBy(ZOOM_STEP),
  "-": (camera) => camera.zoomBy(1 / ZOOM_STEP),
  "0": (camera) => camera.fit(),
};

const apart = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

/** Listens until the result is called. */
export function listen(canvas: HTMLElement, camera: Camera, tool: () => Tool): () => void {
  const pointers = new Map<number, Point>();
  let mode: "tool" | "tap" | "pan" | undefined;

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = canvas.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  function down(event: PointerEvent): void {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    if (mode === "tool") tool().up?.(undefined);
    if (pointers.size > 1 || event.button !== 0) mode = "pan";
    else mode = tool().down?.(camera.at(pixelOf(event)), event) ? "tool" : "tap";
  }

  function move(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from) return tool().hover?.(camera.at(to));
    if (mode === "tool") return tool().drag?.(camera.at(to), event);
    if (mode === "tap" && apart(from, to) < TAP_PIXELS) return;
    mode = "pan";
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    camera.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (!other) return;
    const middle = camera.at({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    camera.zoomBy(Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1), middle);
  }

  function up(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    const at = event.type === "pointerup" ? camera.at(pixelOf(event)) : undefined;
    if (mode === "tool") tool().up?.(at);
    if (mode === "tap" && at) tool().tap?.(at);
    mode = undefined;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad comes as a fine wheel with Ctrl.
    const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    camera.zoomBy(Math.exp(-pixels * rate), camera.at(pixelOf(event)));
  }

  function key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (tool().key?.(event)) return event.preventDefault();
    if (!Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]?.(camera);
  }

  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  canvas.addEventListener("pointerdown", down, options);
  canvas.addEventListener("pointermove", move, options);
  canvas.addEventListener("pointerup", up, options);
  canvas.addEventListener("pointercancel", up, options);
  canvas.addEventListener("pointerleave", () => tool().hover?.(undefined), options);
  canvas.addEventListener("wheel", wheel, options);
  canvas.addEventListener("keydown", key, options);
  return () => stop.abort();
}
