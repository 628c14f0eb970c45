/** A play, told as the tiles that it passes and the things that happen on them. */

import type { Input, Playthrough, Progress } from "levelsmith";

import { type Spot, spotOf } from "./places";

export interface Beat {
  /** Its place in the trail. */
  at: number;
  says: string;
  entity?: number;
  progress: Progress;
}

export interface Tale {
  isTrap: boolean;
  trail: Spot[];
  /** The first is the start. */
  beats: Beat[];
  /** The doors that stay shut after a trap. */
  barred: Spot[];
}

/** Why `game` cannot be won any more, if that is so. */
export function plight(game: Playthrough): { says: string; barred: Spot[] } | undefined {
  const { verdict, message, witness } = game.prospects();
  if (verdict !== "unbeatable") return undefined;
  const barred = witness?.trap?.barred?.filter((spot) => typeof spot !== "string") ?? [];
  return { says: message, barred: barred.map(spotOf) };
}

/** Plays `inputs`, but no more than it takes for `most` things to happen. */
export function told(game: Playthrough, inputs: Input[], most = Infinity): Tale {
  const trail = [game.place];
  const beats: Beat[] = [{ at: 0, says: "start", progress: game.progress }];
  const passed = new Set<number | undefined>();
  for (const input of inputs) {
    const { event, entity, says } = game.play(input);
    trail.push(game.place);
    // A door that a kept key opens is news only once.
    if (!says || (event === "walked" && passed.has(entity))) continue;
    passed.add(entity);
    if (beats.push({ at: trail.length - 1, says, entity, progress: game.progress }) > most) break;
  }
  return { isTrap: false, trail, beats, barred: [] };
}
