/** Plays a run's beats in time. What happens in them was settled by the library. */

import { batch, signal } from "@preact/signals";
import type { Beat, Playback } from "levelsmith";

import { keyOf } from "../compass";

/** How far a run has been shown. */
export interface Progress {
  run: Playback;
  /** Those of its beats that are worth watching. */
  beats: readonly Beat[];
  /** How many have begun, when the latest did, and how many milliseconds it takes. */
  count: number;
  since: number;
  lasts: number;
  /** Set once the last is over. */
  ending?: Playback["outcome"];
}

export const SPEEDS = [1, 2, 4, 16] as const;

/** It is kept from one puzzle to the next. */
export const speed = signal<number>(1);

const MILLISECONDS: Partial<Record<Beat["effect"], number>> = {
  walked: 380,
  turned: 320,
  called: 200,
  fell: 1200,
};
const OTHER_MILLISECONDS = 560;

/** An endless run goes on for this many beats after it has begun to repeat, to show that it does. */
const ENCORE = 12;

/** The tiles whose lights are on after `count` beats. */
export function litAfter(beats: readonly Beat[], count: number): Set<string> {
  const lit = new Set<string>();
  for (const { effect, at } of beats.slice(0, count)) {
    if (effect === "lit") lit.add(keyOf(at));
    else if (effect === "dimmed") lit.delete(keyOf(at));
  }
  return lit;
}

export class Runner {
  readonly progress = signal<Progress | undefined>();
  readonly isPlaying = signal(false);
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly begin: () => Playback,
    private readonly onEnd: (run: Playback) => void,
  ) {}

  /** Runs on from where it is, or pauses after the beat at hand. */
  toggle(): void {
    this.isPlaying.value = !this.isPlaying.value;
    if (this.isPlaying.value) this.#advance();
  }

  step(): void {
    this.isPlaying.value = false;
    this.#advance();
  }

  stepBack(): void {
    const now = this.progress.value;
    batch(() => {
      this.reset();
      if (!now || now.count <= 1) return;
      this.progress.value = { ...now, count: now.count - 1, lasts: 0, ending: undefined };
    });
  }

  reset(): void {
    clearTimeout(this.#timer);
    this.isPlaying.value = false;
    this.progress.value = undefined;
  }

  #advance(): void {
    clearTimeout(this.#timer);
    let now = this.progress.value;
    if (!now || now.ending) {
      const run = this.begin();
      const beats = run.beats.slice(0, (run.repeats_from ?? Infinity) + ENCORE);
      now = { run, beats, count: 0, since: 0, lasts: 0 };
    }
    const [beat, since] = [now.beats[now.count], performance.now()];
    if (!beat) {
      this.isPlaying.value = false;
      this.progress.value = { ...now, since, ending: now.run.outcome };
      return this.onEnd(now.run);
    }
    const lasts = (MILLISECONDS[beat.effect] ?? OTHER_MILLISECONDS) / speed.value;
    const isLast = now.count + 1 === now.beats.length;
    this.progress.value = { ...now, count: now.count + 1, since, lasts };
    this.#timer = setTimeout(() => (this.isPlaying.value || isLast) && this.#advance(), lasts);
  }
}
