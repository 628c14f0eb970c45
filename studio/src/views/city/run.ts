/** One game, with its clock. The rules are all in the library's `Heist`. */

import { signal } from "@preact/signals";
import type { Direction, Foothold, Heist, HeistState } from "levelsmith";

export type Order =
  ["step", Direction] | ["hold", Direction | null] | ["goTo", Foothold] | ["wait"] | ["halt"];

/** A game repeats exactly, so its orders and their times are all that there is to save. */
interface Saved {
  elapsed: number;
  orders: [time: number, ...Order][];
}

/** A saved game that claims to be longer is not played again. */
const LONGEST = 3_600_000;

export class Run {
  readonly state;
  readonly isPaused = signal(true);
  /** Whether time passes only while the intruder has orders. */
  isByTurns = false;
  readonly #orders: Saved["orders"] = [];
  /** The part of a millisecond that frames have left over. */
  #spare = 0;

  /** One that `isPlayed` takes the user's orders. */
  constructor(
    readonly heist: Heist,
    readonly isPlayed: boolean,
  ) {
    this.state = signal<HeistState>(heist.state);
  }

  get isMoving(): boolean {
    const { over, busy } = this.state.value;
    return !over && !this.isPaused.value && (busy || !this.isByTurns);
  }

  /** Gives orders, which ends a pause. A refusal is thrown. */
  order(...orders: Order[]): void {
    const { over, elapsed } = this.state.peek();
    if (over) return;
    for (const order of orders) {
      this.#give(order);
      this.#orders.push([elapsed, ...order]);
    }
    this.state.value = this.heist.state;
    // To let go of a key is no wish to go on.
    if (orders.some(([verb]) => verb !== "hold")) this.isPaused.value = false;
  }

  advance(milliseconds: number): void {
    const whole = Math.floor((this.#spare += milliseconds));
    this.#spare -= whole;
    if (this.isByTurns) this.heist.advanceTurn(whole);
    else this.heist.advance(whole);
    this.state.value = this.heist.state;
  }

  save(): string {
    return JSON.stringify({ elapsed: this.state.peek().elapsed, orders: this.#orders });
  }

  /** Plays a saved game again, and leaves it paused. It throws if the text is none. */
  restore(text: string): void {
    const { elapsed, orders } = JSON.parse(text) as Saved;
    const reach = (time: number): void => {
      if (!(time <= LONGEST)) throw new RangeError("the saved game is too long");
      this.heist.advance(time - this.state.peek().elapsed);
      this.state.value = this.heist.state;
    };
    for (const [time, ...order] of orders) {
      reach(time);
      this.order(order);
    }
    reach(elapsed);
    this.order(["halt"]);
    this.isPaused.value = true;
  }

  #give(order: Order): void {
    if (order[0] === "step") this.heist.step(order[1]);
    else if (order[0] === "hold") this.heist.hold(order[1] ?? undefined);
    else if (order[0] === "goTo") this.heist.goTo(order[1]);
    else if (order[0] === "wait") this.heist.wait();
    else this.heist.halt();
  }
}
