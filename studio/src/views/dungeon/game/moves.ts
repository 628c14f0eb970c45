/** The moves of a game as short text: a letter for each step, and the number of what is used. */

import type { Input } from "levelsmith";

const NAMES: Record<string, Input> = { n: "north", e: "east", s: "south", w: "west", u: "use" };

export function written(input: Input): string {
  return typeof input === "number" ? `${input};` : input.charAt(0);
}

export function inputsIn(moves: string): Input[] {
  return (moves.match(/[neswu]|\d{1,9}/g) ?? []).map((word) => NAMES[word] ?? Number(word));
}
