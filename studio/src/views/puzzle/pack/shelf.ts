/** The pack that is being played and the player's progress, which the browser keeps. */

import { signal } from "@preact/signals";
import { boardOf, load } from "levelsmith";

import { say } from "../../../kit";
import type { Leaf } from "../jobs";

export interface Pack {
  name: string;
  leaves: Leaf[];
}

/** What a player has done on one level. */
export interface Mark {
  program?: string;
  /** The length of their shortest win, and whether that was par. */
  best?: number;
  isPar?: boolean;
}

export interface Bookmarks {
  /** The place in the pack of the level on show. */
  at: number;
  /** By fingerprint, so that they hold when a pack is opened again. */
  marks: Record<string, Mark | undefined>;
}

const [PACK, BOOKMARKS] = ["levelsmith.pack", "levelsmith.pack-progress"];

/** What another version left, or a browser that keeps nothing, counts as nothing. */
function recall<T>(key: string, isSound: (value: T) => boolean): T | undefined {
  try {
    const value = JSON.parse(localStorage.getItem(key) ?? "") as T;
    return isSound(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function keep(key: string, value: Pack | Bookmarks): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    say("This browser cannot keep the pack, so a reload will lose your place.");
  }
}

function recallBookmarks(): Bookmarks | undefined {
  return recall<Bookmarks>(BOOKMARKS, ({ at, marks }) => at >= 0 && marks.constructor === Object);
}

export const pack = signal(
  recall<Pack>(
    PACK,
    ({ leaves }) => leaves.length > 0 && leaves.every((leaf) => boardOf(load(leaf.file))),
  ),
);
export const bookmarks = signal(recallBookmarks() ?? { at: 0, marks: {} });

function update(change: (now: Bookmarks) => Partial<Bookmarks>): void {
  // Another tab may have won levels meanwhile.
  const now = {
    ...bookmarks.value,
    marks: { ...bookmarks.value.marks, ...recallBookmarks()?.marks },
  };
  keep(BOOKMARKS, (bookmarks.value = { ...now, ...change(now) }));
}

export function turnTo(at: number): void {
  update(() => ({ at }));
}

export function note({ fingerprint }: Leaf, mark: Mark): void {
  update(({ marks }) => ({
    marks: { ...marks, [fingerprint]: { ...marks[fingerprint], ...mark } },
  }));
}

/** It opens at its first level that is not won yet. */
export function shelve(next: Pack): void {
  const isOpen = (leaf: Leaf): boolean => !bookmarks.value.marks[leaf.fingerprint]?.best;
  keep(PACK, (pack.value = next));
  turnTo(Math.max(next.leaves.findIndex(isOpen), 0));
}

export function forget({ leaves }: Pack): void {
  const blanks = Object.fromEntries(leaves.map((leaf) => [leaf.fingerprint, undefined]));
  update(({ marks }) => ({ at: 0, marks: { ...marks, ...blanks } }));
}
