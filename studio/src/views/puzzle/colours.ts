/** The game's own colours, the same in both themes, and as in the library's pictures. */

export const COLOURS = {
  low: "#d3dcec",
  high: "#f4dfb2",
  goal: "#f6a9a2",
  flag: "#e0352f",
  unlit: "#487ee2",
  lit: "#ffd630",
  robot: "#16a35e",
  ink: "#262a3e",
} as const;

const PROCEDURES = ["#5c6686", "#c9560a", "#8a42d0", "#007f8c", "#c92a78"];

/** That of main or of a function, in its slots and its stretches of the trail. White reads on it. */
export function colourOf(procedure: number): string {
  return PROCEDURES[procedure] ?? `hsl(${(procedure * 67) % 360}, 60%, 36%)`;
}
