/** The slots of main and of each function. */

import "./slots.css";

import type { Hint, Slot } from "levelsmith";
import { type JSX, createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { colourOf } from "../colours";
import { Token } from "../Token";
import { type Desk, isSame } from "./desk";
import { dragged, grab } from "./drag";
import type { Progress } from "./runner";
import { commandName, procedureName, slotName } from "./words";

/** Of a procedure with more slots than this, only a few empty ones are shown. */
const MOST_EMPTY = 24;

interface Props {
  desk: Desk;
  progress?: Progress;
  hint?: Hint;
  culprit?: Slot;
}

export function Slots({ desk, progress, hint, culprit }: Props): JSX.Element {
  const [caret, drag] = [desk.caret.value, dragged.value];
  const beat = progress?.ending ? undefined : progress?.beats[progress.count - 1];
  const callers = new Set<string>();
  for (let call = beat; call && call.caller !== null;) {
    call = progress?.beats[call.caller];
    if (call) callers.add(slotName(call.slot));
  }

  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const slots = root.current;
    if (!slots?.contains(document.activeElement)) return;
    slots.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }, [caret]);

  const mark = (slot: Slot): string | undefined => {
    if (drag)
      return isSame(drag.over, slot) ? "over" : isSame(drag.from, slot) ? "held" : undefined;
    if (isSame(beat?.slot, slot)) return "running";
    if (callers.has(slotName(slot))) return "calling";
    if (isSame(culprit, slot)) return "culprit";
    if (hint && "slot" in hint && isSame(hint.slot, slot)) return "hinted";
    return !progress && isSame(caret, slot) ? "caret" : undefined;
  };

  const row = (procedure: number): JSX.Element => {
    const [size, { length }] = [desk.sizes[procedure] ?? 0, desk.body(procedure)];
    const shown = size > MOST_EMPTY ? Math.min(Math.max(length + 1, 3), size) : size;
    const button = (_: unknown, index: number): JSX.Element => {
      const slot = { procedure, index };
      const command = desk.at(slot);
      const put = (to?: Slot): void => (to ? desk.move(slot, to) : desk.remove(slot));
      const hasCaret = isSame({ ...caret, index: Math.min(caret.index, shown - 1) }, slot);
      return (
        <button
          type="button"
          key={index}
          class="pz-slot"
          tabIndex={hasCaret ? 0 : -1}
          aria-label={`${slotName(slot)}: ${command ? commandName(command) : "empty"}`}
          data-mark={mark(slot)}
          onPointerDown={(press) => command && grab(press, { command, from: slot }, put)}
          onClick={() => desk.select(slot)}
        >
          {command && <Token command={command} />}
        </button>
      );
    };
    return (
      <div
        key={procedure}
        class="pz-procedure"
        role="group"
        aria-label={procedureName(procedure)}
        style={{ "--own": colourOf(procedure) }}
        data-procedure={procedure}
        data-active={caret.procedure === procedure}
      >
        <span class="pz-name" onClick={() => desk.select({ procedure, index: Infinity })}>
          {procedureName(procedure)}
        </span>
        <div class="pz-slots">
          {Array.from({ length: shown }, button)}
          {shown < size && (
            <span class="pz-more" title="There is room for more">
              …
            </span>
          )}
        </div>
      </div>
    );
  };

  return (
    <div class="pz-program" ref={root}>
      {desk.procedures.map(row)}
    </div>
  );
}

/** The command under the pointer. Outside the slots, one that came from them is about to go. */
export function Ghost(): JSX.Element | null {
  if (!dragged.value) return null;
  const { command, x, y, from, over } = dragged.value;
  return createPortal(
    <div class="pz-ghost" style={{ left: `${x}px`, top: `${y}px` }} data-going={from && !over}>
      <Token command={command} />
    </div>,
    document.body,
  );
}
