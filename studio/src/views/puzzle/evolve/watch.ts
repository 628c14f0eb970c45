/** A run of the genetic algorithm, as it comes from the worker. */

import { batch, signal } from "@preact/signals";
import type { PuzzleParams } from "levelsmith";

import { Cancelled, Lane } from "../../../kit";
import type * as Jobs from "../jobs";

const lane = new Lane<typeof Jobs>("puzzle");

export class Watch {
  /** The generations that have been bred, and the one on show. */
  readonly broods = signal<readonly Jobs.Bred[]>([]);
  readonly at = signal(0);
  readonly termNames = signal<string[]>([]);
  readonly isPlaying = signal(false);
  readonly isComplete = signal(false);
  readonly error = signal<Error | undefined>();

  constructor(private readonly params: PuzzleParams & { seed: string }) {}

  /** Goes on from the generation on show, or from the first if that is the very last. */
  play(isPaced: boolean): void {
    const [{ length }, at] = [this.broods.value, this.at.value];
    const isAtEnd = length === 0 || (this.isComplete.value && at === length - 1);
    this.isPlaying.value = true;
    lane
      .run("evolving", [this.params, isAtEnd ? 0 : at + 1, isPaced], (litter) => this.#take(litter))
      .then(
        () => {
          [this.isComplete.value, this.isPlaying.value] = [true, false];
        },
        (error: Error) => {
          if (!(error instanceof Cancelled))
            [this.error.value, this.isPlaying.value] = [error, false];
        },
      );
  }

  pause(): void {
    lane.cancel();
    this.isPlaying.value = false;
  }

  seek(generation: number): void {
    this.pause();
    this.at.value = generation;
  }

  finish(): void {
    if (this.isComplete.value) this.seek(this.broods.value.length - 1);
    else this.play(false);
  }

  #take({ termNames, broods }: Jobs.Litter): void {
    const known = this.broods.value;
    batch(() => {
      this.termNames.value = termNames;
      this.broods.value = known.concat(broods.filter((one) => one.generation >= known.length));
      this.at.value = broods.at(-1)?.generation ?? this.at.value;
    });
  }
}
