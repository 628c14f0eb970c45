/** Where a replay stands, and its playing on by itself. */

import { batch, computed, signal } from "@preact/signals";

import { isStill } from "../../../kit";
import type { Wear } from "../art/things";
import type { Spot } from "../places";
import type { Tale } from "../tale";

/** The hero takes no longer than `LONGEST_WALK` from one beat to the next, and then rests. */
const TILES_A_SECOND = 26;
const LONGEST_WALK = 2200;
const REST = 1100;

export class Replay {
  readonly tale = signal<Tale>();
  /** The last beat that was reached, and how far along the trail the hero is. */
  readonly beat = signal(0);
  readonly along = signal(0);
  readonly isPlaying = signal(false);
  readonly isOver = computed(() => this.beat.value + 1 === this.tale.value?.beats.length);
  readonly wear = computed((): Wear => {
    const progress = this.tale.value?.beats[this.beat.value]?.progress;
    const [taken, open] = [new Set(progress?.taken), new Set(progress?.open)];
    return {
      isGone: (entity) => taken.has(entity),
      isFlipped: (entity) => progress?.flipped.includes(entity) ?? false,
      opening: (entity) => Number(open.has(entity)),
    };
  });
  #timer?: ReturnType<typeof setTimeout>;
  #frame = 0;

  constructor(private readonly follow: (tile: Spot) => void) {}

  start(tale: Tale | undefined): void {
    this.tale.value = tale;
    this.go(0);
    if (!isStill.peek()) this.play();
  }

  stop(): void {
    this.pause();
    this.tale.value = undefined;
  }

  go(beat: number): void {
    this.pause();
    this.#arrive(beat);
  }

  play(): void {
    if (this.isOver.peek()) this.go(0);
    this.isPlaying.value = true;
    this.#timer = setTimeout(() => this.#walkOn(), REST / 3);
  }

  pause(): void {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.isPlaying.value = false;
  }

  #move(along: number): void {
    this.along.value = along;
    const tile = this.tale.peek()?.trail[Math.round(along)];
    if (tile) this.follow(tile);
  }

  #arrive(number: number): void {
    const beat = this.tale.peek()?.beats[number];
    if (!beat) return;
    batch(() => {
      this.beat.value = number;
      this.#move(beat.at);
    });
  }

  #walkOn(): void {
    const [next, from, began] = [this.beat.peek() + 1, this.along.peek(), performance.now()];
    const to = this.tale.peek()?.beats[next]?.at ?? from;
    const time = Math.min((1000 * (to - from)) / TILES_A_SECOND, LONGEST_WALK);
    const stride = (): void => {
      const share = (performance.now() - began) / time;
      if (share < 1 && !isStill.peek()) {
        this.#move(from + share * (to - from));
        this.#frame = requestAnimationFrame(stride);
        return;
      }
      this.#arrive(next);
      if (this.isOver.peek()) this.pause();
      else this.#timer = setTimeout(() => this.#walkOn(), REST);
    };
    stride();
  }
}
