/** The game by keyboard. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Desk } from "./desk";
import type { Runner } from "./runner";

export interface Controls {
  desk: Desk;
  runner: Runner;
  onHint?: () => void;
}

type Action = (() => void) | undefined;

const FIELDS = "input:not([type=range], [type=checkbox]), select, textarea, dialog, [popover]";

/** Keys that work wherever the focus is, unless it is in a field. */
function anywhere(key: string, { desk, runner, onHint }: Controls): Action {
  const command = key.toUpperCase();
  if (key.length === 1 && desk.offered[0]?.includes(command)) return () => desk.insert(command);
  if (command === "H") return onHint;
  if (key === "|") return () => desk.selectRow(1, Infinity);
  if (key === ".") return () => runner.step();
  if (key === ",") return () => runner.stepBack();
}

/** Keys that other controls have their own use for. */
function inSlots({ key, shiftKey }: KeyboardEvent, { desk, runner }: Controls): Action {
  const caret = desk.caret.value;
  const beside = (step: number) => ({ ...caret, index: caret.index + step });
  const across = (step: number) => () =>
    shiftKey ? desk.move(caret, beside(step)) : desk.select(beside(step));
  const actions: Record<string, Action> = {
    ArrowLeft: across(-1),
    ArrowRight: across(1),
    ArrowUp: () => desk.selectRow(-1, Infinity),
    ArrowDown: () => desk.selectRow(1, Infinity),
    Home: () => desk.select(beside(-Infinity)),
    End: () => desk.select(beside(Infinity)),
    Backspace: () => desk.remove(beside(-1)),
    Delete: () => desk.erase(),
    Enter: () => runner.toggle(),
    " ": () => runner.toggle(),
    Escape: () => runner.reset(),
  };
  return actions[key];
}

export function useKeys(root: RefObject<HTMLElement | null>, controls: Controls): void {
  const latest = useRef(controls);
  latest.current = controls;
  useLayoutEffect(() => {
    const focus = (): void =>
      root.current
        ?.querySelector<HTMLElement>(".pz-slot[tabindex='0']")
        ?.focus({ preventScroll: true });
    const actionOf = (event: KeyboardEvent): Action => {
      const [{ key, shiftKey }, target, now] = [event, event.target as Element, latest.current];
      if (target.closest(FIELDS) || event.altKey) return;
      const isInside = target === document.body || root.current?.contains(target);
      if (event.ctrlKey || event.metaKey) {
        const isUndo = key === "z" && !shiftKey && now.desk.past.value.length > 0;
        return isInside && isUndo ? () => now.desk.undo() : undefined;
      }
      const isTheirs = target.matches("canvas")
        ? key.startsWith("Arrow")
        : target.matches("button:not(.pz-slot)") && [" ", "Enter"].includes(key);
      return anywhere(key, now) ?? (isInside && !isTheirs ? inSlots(event, now) : undefined);
    };
    const listener = (event: KeyboardEvent): void => {
      const action = actionOf(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      focus();
      action();
    };
    if (!document.activeElement?.matches("input, select")) focus();
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, []);
}
