/** How far a player has got. Every change goes to the browser's storage at once. */

import { signal } from "@preact/signals";
import type { Invitation, StudyPlay, StudyResults, StudyTask } from "levelsmith";

export type Question = "challenge" | "fun";

/** The level whose clock is running. */
interface Attempt {
  /** The milliseconds that had been spent at the time of day `at`. */
  spent: number;
  at: number;
  losses: number;
  /** What its game needs to go on. */
  saved?: string;
}

export interface State extends Record<Question, string[]> {
  /** The levels that are over: tutorials, then test levels. */
  plays: StudyPlay[];
  attempt?: Attempt;
  /** What comes after the levels. */
  page: Question | "guesses" | "end";
  /** For each level so far, whether it is taken for a program's. */
  guesses: Record<string, boolean>;
}

export class Progress {
  readonly tasks: StudyTask[];
  readonly state = signal<State>({
    plays: [],
    page: "challenge",
    challenge: [],
    fun: [],
    guesses: {},
  });
  /** False once the browser has refused to store it. */
  readonly isKept = signal(true);
  readonly #key: string;

  constructor(readonly invitation: Invitation) {
    this.tasks = [...invitation.tutorials, ...invitation.levels];
    this.#key = `levelsmith/playtest/${invitation.study}/${invitation.player}`;
    // The same link in a second tab is the same sitting, with the same clock.
    addEventListener("storage", () => this.#recall());
    this.change(() => ({}));
    this.tick();
  }

  /** The milliseconds left on the running clock. */
  get left(): number {
    return 1000 * this.invitation.cap - (this.state.value.attempt?.spent ?? 0);
  }

  change(changes: (state: State) => Partial<State>): void {
    this.#recall();
    this.state.value = { ...this.state.peek(), ...changes(this.state.peek()) };
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.state.peek()));
    } catch {
      this.isKept.value = false;
    }
  }

  start(place: number): void {
    const fresh = { spent: 0, at: Date.now(), losses: 0 };
    this.change(({ plays, attempt }) =>
      plays.length === place ? { attempt: attempt ?? fresh } : {},
    );
  }

  /** Brings the clock up to now, and ends the level at the cap. */
  tick(): void {
    this.report(this.state.peek().plays.length, {});
  }

  /** Takes news of the level in `place`. It is too late for one that is over. */
  report(
    place: number,
    news: { outcome?: StudyPlay["outcome"]; lost?: true; saved?: string },
  ): void {
    this.change(({ plays, attempt }) => {
      const task = this.tasks[place];
      if (!attempt || !task || plays.length !== place) return {};
      // The time of day runs on while the page is closed. Putting it back wins nothing.
      const [at, cap] = [Date.now(), 1000 * this.invitation.cap];
      const spent = Math.min(cap, attempt.spent + Math.max(0, at - attempt.at));
      const [outcome, losses] = [
        spent < cap ? news.outcome : "timed-out",
        attempt.losses + (news.lost ? 1 : 0),
      ];
      if (!outcome) return { attempt: { spent, at, losses, saved: news.saved ?? attempt.saved } };
      return {
        attempt: undefined,
        plays: [...plays, { level: task.id, outcome, milliseconds: spent, losses }],
      };
    });
  }

  results(): StudyResults {
    const { study, player, tutorials, levels } = this.invitation;
    const { plays, challenge, fun, guesses } = this.state.peek();
    const ranking = (ids: string[]) => (ids.length > 0 ? ids : null);
    return {
      study,
      player,
      tutorials: plays.slice(0, tutorials.length),
      levels: plays.slice(tutorials.length),
      challenge: ranking(challenge),
      fun: ranking(fun),
      suspects: levels.map(({ id }) => id).filter((id) => guesses[id]),
    };
  }

  #recall(): void {
    if (!this.isKept.peek()) return;
    try {
      const stored = JSON.parse(localStorage.getItem(this.#key) ?? "null") as State | null;
      if (Array.isArray(stored?.plays)) this.state.value = stored;
    } catch {
      // What cannot be read is written anew by the next change, which tells if that fails too.
    }
  }
}
