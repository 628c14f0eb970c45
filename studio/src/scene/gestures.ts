/** Steers an orbit by mouse, touch and keys. */

import type { Orbit } from "./orbit";

/** A press that moves fewer pixels than this is a tap. */
const SLIP = 6;

export interface Gestures {
  orbit: Orbit;
  /** Whether plain arrow keys turn the camera. With Shift they always do something to it. */
  hasArrows: () => boolean;
  onTap: (event: PointerEvent) => void;
  signal: AbortSignal;
}

export function steer(element: HTMLElement, gestures: Gestures): void {
  followPointers(element, gestures);
  followKeys(element, gestures);
}

function followPointers(element: HTMLElement, { orbit, onTap, signal }: Gestures): void {
  const held = new Map<number, PointerEvent>();
  let travelled = 0;
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ): void => element.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    travelled = held.size > 0 ? Infinity : 0;
    held.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const before = held.get(event.pointerId);
    if (!before) return;
    held.set(event.pointerId, event);
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if ((travelled += Math.hypot(right, down)) < SLIP) return;

    const other = [...held.values()].find((pointer) => pointer !== event);
    const pixels = (Math.min(element.clientWidth, element.clientHeight) / 2) * held.size;
    if (other) {
      const gap = (own: PointerEvent): number =>
        Math.max(Math.hypot(own.clientX - other.clientX, own.clientY - other.clientY), 1);
      orbit.jump({ reach: (orbit.aim.reach * gap(before)) / gap(event) });
    }
    if (other || event.shiftKey || event.buttons !== 1) {
      orbit.jump({ target: orbit.panned(-right / pixels, down / pixels) });
    } else {
      orbit.jump({ yaw: orbit.now.yaw - right / 160, pitch: orbit.now.pitch + down / 200 });
    }
  });
  on("pointerup", (event) => {
    if (held.delete(event.pointerId) && travelled < SLIP && event.button === 0) onTap(event);
  });
  on("pointercancel", (event) => held.delete(event.pointerId));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    orbit.glide({ reach: orbit.aim.reach * Math.exp(pixels / (event.ctrlKey ? 120 : 600)) });
  });
}

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { "+": 0.8, "=": 0.8, "-": 1.25, _: 1.25 };

function followKeys(element: HTMLElement, { orbit, hasArrows, signal }: Gestures): void {
  const listener = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, zoom, { aim }] = [ARROWS[event.key], ZOOMS[event.key], orbit];
    if (zoom) orbit.glide({ reach: aim.reach * zoom });
    else if (!arrow || !(event.shiftKey || hasArrows())) return;
    else if (event.shiftKey && hasArrows()) {
      orbit.glide({ target: orbit.panned(arrow[0] / 4, arrow[1] / 4) });
    } else {
      orbit.glide({ yaw: aim.yaw + (arrow[0] * Math.PI) / 12, pitch: aim.pitch + arrow[1] / 8 });
    }
    event.preventDefault();
  };
  element.addEventListener("keydown", listener, { signal });
}
