import type { Invitation, StudyPlay } from "levelsmith";

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A level is known to the player only by its place in the order of play. */
export function nameOf({ tutorials, levels }: Invitation, place: number): string {
  return place < tutorials.length
    ? `Tutorial ${place + 1} of ${tutorials.length}`
    : `Level ${place + 1 - tutorials.length} of ${levels.length}`;
}

export function ending({ outcome, milliseconds }: StudyPlay): string {
  const time = clock(Math.round(milliseconds / 1000));
  return { won: `Won in ${time}`, "gave-up": `Gave up after ${time}`, "timed-out": "Time ran out" }[
    outcome
  ];
}
