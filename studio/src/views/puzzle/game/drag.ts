/** Drags a command by mouse, pen or finger. */

import { signal } from "@preact/signals";
import type { Slot } from "levelsmith";

/** A press that moves fewer pixels than this is a click. */
const SLIP = 6;

export interface Drag {
  command: string;
  /** None if it comes from the palette. */
  from?: Slot;
  x: number;
  y: number;
  over?: Slot;
}

export const dragged = signal<Drag | undefined>();

/** Anywhere in a procedure's box counts as its nearest slot. */
function slotAt(x: number, y: number): Slot | undefined {
  const box = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-procedure]");
  if (!box) return undefined;
  const distances = [...box.querySelectorAll(".pz-slot")].map((slot) => {
    const { left, top, width, height } = slot.getBoundingClientRect();
    return Math.hypot(left + width / 2 - x, top + height / 2 - y);
  });
  const index = distances.indexOf(Math.min(...distances));
  return { procedure: Number(box.dataset.procedure), index };
}

/** Follows the pointer of `press`. If it is dragged, `drop` gets the slot where it is let go, if any. */
export function grab(
  press: PointerEvent,
  held: Pick<Drag, "command" | "from">,
  drop: (over: Slot | undefined) => void,
): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const ending = new AbortController();
  const on = (type: `pointer${"move" | "up" | "cancel"}`, then: (x: number, y: number) => void) =>
    addEventListener(
      type,
      (event) => event.pointerId === press.pointerId && then(event.clientX, event.clientY),
      { signal: ending.signal },
    );
  const end = (): void => {
    ending.abort();
    dragged.value = undefined;
  };
  on("pointermove", (x, y) => {
    if (!dragged.value && Math.hypot(x - press.clientX, y - press.clientY) < SLIP) return;
    dragged.value = { ...held, x, y, over: slotAt(x, y) };
  });
  on("pointercancel", end);
  on("pointerup", (x, y) => {
    if (dragged.value) {
      // A drag that ends where it began would count as a click too.
      const swallow = (click: Event): void => click.stopPropagation();
      addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
      drop(slotAt(x, y));
    }
    end();
  });
}
