/** The check of the level on show. */

import { effect, signal } from "@preact/signals";
import type { Report } from "levelsmith";

import { Cancelled, Lane } from "../jobs/lane";
import type * as Jobs from "../shell/jobs";
import { shown } from "./work";

/** A drag is not slowed by checks of levels that nobody will look at. */
const REST_MILLISECONDS = 120;

const checker = new Lane<typeof Jobs>("shell");

/** It is `undefined` until the check of this very level has ended. */
export const report = signal<Report>();
/** Why there is no report: the level cannot be judged, or the check was cancelled. */
export const unchecked = signal<Error>();

export function check(): void {
  const level = shown.peek();
  if (!level) return;
  unchecked.value = undefined;
  checker.run("check", [level]).then(
    (result) => level === shown.peek() && (report.value = result),
    (error: Error) => level === shown.peek() && (unchecked.value = error),
  );
}

export function cancelCheck(): void {
  checker.cancel();
  unchecked.value = new Cancelled();
}

export function keepChecking(): () => void {
  return effect(() => {
    report.value = unchecked.value = undefined;
    const timer = shown.value && setTimeout(check, REST_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      checker.cancel();
    };
  });
}
