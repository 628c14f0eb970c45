/** The game's own colours, the same in both themes. */

export const COLOURS = {
  goal: "#f6a9a2",
  flag: "#e0352f",
  unlit: "#487ee2",
  lit: "#ffd630",
  robot: "#16a35e",
  ink: "#262a3e",
} as const;

const STRATA = ["#f4f6fc", "#f9e2a0", "#b9e6bd", "#d9c9f5", "#a9e2ea"] as const;

/** That of cubes this far above a board's lowest, so that a change of height is seen from above too. */
export function stratum(above: number): string {
  return STRATA[above % STRATA.length] ?? STRATA[0];
}

const PROCEDURES = ["#5c6686", "#c9560a", "#8a42d0", "#007f8c", "#c92a78"];

/** That of main or of a function, in its slots and its stretches of the trail. White reads on it. */
export function colourOf(procedure: number): string {
  return PROCEDURES[procedure] ?? `hsl(${(procedure * 67) % 360}, 60%, 36%)`;
}
