/** Turns keys that are held and tiles that are tapped into steps, at a walking pace. */

import { signal } from "@preact/signals";
import type { Direction, Input } from "levelsmith";

import { isStill } from "../../../ui/theme";
import { ARROWS, STEPS, type Spot, isFloor, stepped } from "../places";
import type { Session } from "./session";

/** Milliseconds: a step, and the wait before a key counts as held. */
export const PACE = 95;
const HOLD = 170;

/** By their place on the keyboard, whatever its layout. */
const LETTERS: Record<string, Direction | undefined> = {
  KeyW: "north",
  KeyD: "east",
  KeyS: "south",
  KeyA: "west",
};

export class Pilot {
  /** Where a tap is leading. */
  readonly aim = signal<Spot>();
  /** The one pressed last is last. */
  #held: Direction[] = [];
  #route: Input[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly session: Session) {}

  /** Gives whether the key is one of the game's. */
  press({ key, code, repeat }: KeyboardEvent): boolean {
    const heading = ARROWS[key] ?? LETTERS[code];
    if (!heading) return false;
    // With reduced motion nothing moves by itself, so the keyboard's own repeat sets the pace.
    if (repeat && !isStill.value) return true;
    this.#halt();
    this.session.act(heading);
    if (isStill.value) return true;
    this.#held = [...this.#held.filter((other) => other !== heading), heading];
    this.#wait(HOLD);
    return true;
  }

  release({ key, code }: KeyboardEvent): void {
    this.#held = this.#held.filter((heading) => heading !== (ARROWS[key] ?? LETTERS[code]));
  }

  /** Walks to a tile, or to one beside a wall. With `uses`, what is there is used. */
  go(to: Spot, uses: boolean): void {
    const { session } = this;
    const beside = (Object.keys(STEPS) as Direction[]).map((heading) => stepped(to, heading));
    for (const end of isFloor(session.level, to) ? [to] : beside) {
      const route = session.route(end);
      if (!route) continue;
      [this.#route, this.aim.value] = [uses && end === to ? [...route, "use"] : route, end];
      if (this.#timer === undefined) this.#tick();
      return;
    }
    if (uses) session.news.value = { event: "blocked", says: "you know no open way there" };
  }

  stop(): void {
    this.#held = [];
    this.#halt();
  }

  #halt(): void {
    clearTimeout(this.#timer);
    [this.#route, this.#timer, this.aim.value] = [[], undefined, undefined];
  }

  #wait(milliseconds: number): void {
    this.#timer = setTimeout(() => this.#tick(), milliseconds);
  }

  #tick(): void {
    do {
      const next = this.#route.shift();
      const isVain = next === "use" && this.session.choices.length === 0;
      // Of two keys, the older takes over at a wall, so that the hero slides along it.
      const tries = next === undefined ? this.#held.toReversed() : [next];
      if (isVain || !tries.some((input) => this.session.act(input))) return this.#halt();
    } while (isStill.value && this.#route.length > 0);
    this.#wait(PACE);
  }
}
