/** Turns keys, the pad and taps into orders. Directions are as the player sees them. */

import { type Direction, FACINGS, type Foothold, LevelsmithError } from "levelsmith";

import type { Run } from "./run";
import type { World } from "./world/world";

/** Quarter turns from straight up the picture, clockwise. */
export type Heading = 0 | 1 | 2 | 3;

/** By the place of the key, so that the four letters lie alike on any keyboard. */
const HEADINGS: Record<string, Heading> = {
  ArrowUp: 0,
  ArrowRight: 1,
  ArrowDown: 2,
  ArrowLeft: 3,
  KeyW: 0,
  KeyD: 1,
  KeyS: 2,
  KeyA: 3,
};

export class Steering {
  /** The headings that are held, the latest last. */
  #held: Heading[] = [];

  constructor(
    private readonly world: World,
    private readonly run: Run,
    private readonly onRefusal: () => void,
  ) {}

  /** The way on the map that runs most nearly that way in the picture. */
  wayOf(heading: Heading): Direction {
    const turns = Math.round(this.world.stage.orbit.aim.yaw / (Math.PI / 2));
    return FACINGS[(heading - turns) & 3] as Direction;
  }

  press(heading: Heading): void {
    const way = this.wayOf(heading);
    if (this.run.isByTurns) return this.run.order(["step", way]);
    this.#held = [...this.#held.filter((other) => other !== heading), heading];
    // The step makes the shortest press count.
    this.run.order(["halt"], ["step", way], ["hold", way]);
  }

  /** Lets go of one heading, or of all. */
  release(heading?: Heading): void {
    if (this.#held.length === 0) return;
    this.#held = this.#held.filter((other) => other !== (heading ?? other));
    const latest = this.#held.at(-1);
    this.run.order(["hold", latest === undefined ? null : this.wayOf(latest)]);
  }

  /** A turn's wait, or in real time a stop. */
  wait(): void {
    this.run.order(this.run.isByTurns ? ["wait"] : ["halt"]);
  }

  goTo(place: Foothold | undefined): void {
    try {
      if (place) this.run.order(["goTo", place]);
    } catch (error) {
      if (!(error instanceof LevelsmithError)) throw error;
      this.onRefusal();
    }
  }

  /** Says whether the key was one of the game's. */
  keyDown({ code, repeat }: KeyboardEvent): boolean {
    const [heading, { orbit }] = [HEADINGS[code], this.world.stage];
    // A key that repeats must not run ahead of the turns.
    const isDue = !repeat || (this.run.isByTurns && !this.run.state.peek().busy);
    if (heading !== undefined) {
      if (isDue) this.press(heading);
    } else if (code === "Space") {
      if (isDue) this.wait();
    } else if (code === "KeyQ" || code === "KeyE") {
      orbit.glide({ yaw: orbit.aim.yaw + (code === "KeyQ" ? -1 : 1) * (Math.PI / 2) });
    } else return false;
    return true;
  }

  keyUp({ code }: KeyboardEvent): void {
    if (code in HEADINGS) this.release(HEADINGS[code]);
  }
}
