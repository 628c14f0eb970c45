/** The user's work: what is asked for, what is on show, and the steps to undo. */

import { batch, computed, signal } from "@preact/signals";
import type { Level } from "levelsmith";

import { Cancelled, Lane } from "../jobs/lane";
import type * as Jobs from "../shell/jobs";
import { complain, dismissComplaints } from "./messages";
import { type Changes, type Draft, changed, isGenerator, isSame } from "./recipe";
import { Shown, type Work } from "./shown";

const MOST_STEPS = 200;

/** A drag must not wait for a worker to start, unless its levels take far longer than that. */
const maker: Lane<typeof Jobs> = new Lane("shell", () => !shown.peek()?.overview);
const steps = signal<{ past: Work[]; now: Work; future: Work[]; gesture?: unknown }>({
  past: [],
  now: { recipe: { generator: "cave", seed: "1", params: {} } },
  future: [],
});
const asked = signal<Work>();

/** What the controls show. The level on show may lag behind it, or it may be refused. */
export const recipe = computed(() => steps.value.now.recipe);
export const shown = signal<Shown>();
export const refusal = signal<Error>();
export const isMaking = computed(() => asked.value !== undefined);
export const canUndo = computed(() => steps.value.past.length > 0);
export const canRedo = computed(() => steps.value.future.length > 0);
/** The view that was chosen last. The picture stands in while it is not offered. */
export const chosenView = signal("picture");

export function openView(id: string): void {
  chosenView.value = id;
}

/** Makes the level of `work`, and hands it to `use` in the same update that ends the wait. */
async function make(work: Work, use: (made: Shown) => void): Promise<void> {
  const end = (): void => {
    if (asked.peek() === work) asked.value = undefined;
  };
  asked.value = work;
  try {
    const made = new Shown(await maker.run("open", [work.saved?.file ?? work.recipe]), work);
    batch(() => {
      use(made);
      end();
    });
  } finally {
    end();
  }
}

function follow(): void {
  const work = steps.peek().now;
  make(work, (made) => {
    shown.value = made;
    refusal.value = undefined;
  }).catch((error: Error) => {
    if (!(error instanceof Cancelled) && work === steps.peek().now) refusal.value = error;
  });
}

function record(work: Work, gesture?: unknown): void {
  const { past, now, gesture: last } = steps.peek();
  // Neither a refused step nor the middle of a drag is worth going back to.
  const isPassing = refusal.peek() || !shown.peek() || (gesture !== undefined && gesture === last);
  const kept = isPassing ? past : [...past, now].slice(-MOST_STEPS);
  if (shown.peek()) dismissComplaints();
  steps.value = { past: kept, now: work, future: [], gesture };
}

/** Changes that name the same `gesture`, one after the other, are undone as one. */
export function setRecipe(next: Draft, gesture?: unknown): void {
  const { now } = steps.peek();
  if (!now.saved && isSame(next, now.recipe)) return;
  record({ recipe: next }, gesture);
  follow();
}

/** Changes parameters at once. A refusal appears beside the control. */
export function setParams(changes: Changes, gesture?: unknown): void {
  setRecipe(changed(recipe.peek(), changes), gesture);
}

/** Takes `work` only if its level can be made, and throws otherwise. */
export function adopt(work: Work, gesture?: unknown): Promise<void> {
  const before = steps.peek();
  return make(work, (made) => {
    if (steps.peek().now !== before.now && asked.peek() !== work) return;
    if (!work.saved) {
      // The level tells the values as the controls hold them, whatever way they were written.
      const { generator = work.recipe.generator, params = {} } = made.carried ?? {};
      work.recipe = changed({ generator, seed: work.recipe.seed, params: {} }, params);
    } else if (made.kind !== work.recipe.generator && isGenerator(made.kind)) {
      work.recipe = { generator: made.kind, seed: work.recipe.seed, params: {} };
    }
    record(work, gesture);
    shown.value = made;
    refusal.value = undefined;
  }).catch((error: unknown) => {
    const isLagging = !isMaking.peek() && shown.peek() && shown.peek()?.work !== steps.peek().now;
    if (isLagging && !refusal.peek()) follow();
    throw error;
  });
}

function succeeds(attempt: Promise<void>): Promise<boolean> {
  return attempt.then(
    () => true,
    (error: unknown) => (complain(error), false),
  );
}

/** Takes a recipe only if it makes a level. If not, a message says why. */
export function tryRecipe(next: Draft, gesture?: unknown): Promise<boolean> {
  return succeeds(adopt({ recipe: next }, gesture));
}

/** Shows a level that no recipe makes, such as an edited one. */
export function replaceLevel(level: Level, name?: string, gesture?: unknown): Promise<boolean> {
  const base = shown.peek()?.name.replace(/-edited$/, "") ?? "level";
  const saved = { name: name ?? `${base}-edited`, file: level.export("jsonl").bytes };
  return succeeds(adopt({ recipe: recipe.peek(), saved }, gesture));
}

export function undo(): void {
  const { past, now, future } = steps.peek();
  const earlier = past.at(-1);
  if (!earlier) return;
  steps.value = { past: past.slice(0, -1), now: earlier, future: [now, ...future] };
  follow();
}

export function redo(): void {
  const { past, now, future } = steps.peek();
  const [later, ...rest] = future;
  if (!later) return;
  steps.value = { past: [...past, now], now: later, future: rest };
  follow();
}

/** Gives up what is being made or was refused, and sets the controls back to the level on show. */
export function revert(): void {
  const [work, { past }] = [shown.peek()?.work, steps.peek()];
  maker.cancel();
  batch(() => {
    asked.value = refusal.value = undefined;
    if (!work || work === steps.peek().now) return;
    const at = past.lastIndexOf(work);
    steps.value = { past: at < 0 ? past : past.slice(0, at), now: work, future: [] };
  });
}
