/**
 * The study that is being set up. It is never put in the browser's storage, where a player at the
 * same computer could read the origins: the designer's file is its only lasting form.
 */

import { computed, signal } from "@preact/signals";

import { Lane, save } from "../../../kit";
import type * as Jobs from "../jobs";
import type { Draft, Entry, List } from "../jobs";

export const MOST_IN_LIST = 20;
const USUAL_COUNTS = { tutorials: 5, levels: 6 };

export function randomSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

function blank(): Draft {
  return {
    title: "Playtest",
    seed: randomSeed(),
    cap: 600,
    players: 12,
    tutorials: [],
    levels: [],
  };
}

export const draft = signal(blank());
/** How many levels each list is meant to have. */
export const counts = signal<Record<List, number>>(USUAL_COUNTS);
/** The results files, by name. */
export const returns = signal<[string, Uint8Array][]>([]);
export const step = signal<"levels" | "links" | "report">("levels");

const saved = signal<Draft>();
export const isUnsaved = computed(() => {
  const { tutorials, levels } = draft.value;
  return draft.value !== saved.value && tutorials.length + levels.length > 0;
});

addEventListener("beforeunload", (event) => {
  if (isUnsaved.peek()) event.preventDefault();
});

export function revise(changes: Partial<Draft>): void {
  draft.value = { ...draft.peek(), ...changes };
  const least = (list: List) => Math.max(counts.peek()[list], draft.peek()[list].length);
  counts.value = { tutorials: least("tutorials"), levels: least("levels") };
}

export function append(list: List, entries: Entry[]): void {
  revise({ [list]: [...draft.peek()[list], ...entries] });
}

/** Puts a study from a file, or else a blank one, in place of this, unless the designer objects. */
export function replace(opened?: Draft): boolean {
  if (isUnsaved.peek() && !confirm("This study is not saved. Discard it?")) return false;
  // Results that came before any study are waiting for this one.
  if (!opened || draft.peek().levels.length > 0) returns.value = [];
  saved.value = draft.value = opened ?? blank();
  counts.value = opened
    ? { tutorials: opened.tutorials.length, levels: Math.max(2, opened.levels.length) }
    : USUAL_COUNTS;
  step.value = returns.peek().length > 0 ? "report" : "levels";
  return true;
}

/** The start of the names of its files. */
export function stem(): string {
  const words = draft
    .peek()
    .title.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["playtest"];
  return words.join("-").slice(0, 60);
}

const writing = new Lane<typeof Jobs>("playtest");

export async function saveStudy(): Promise<void> {
  const written = draft.peek();
  save(
    `${stem()}.study.json`,
    await writing.run("write", [written]).finally(() => writing.close()),
  );
  saved.value = written;
}
