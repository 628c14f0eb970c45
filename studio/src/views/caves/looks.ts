/** How each paint of a cave looks. */

import { CavePaint } from "levelsmith";

import { token } from "../../kit";
import { Palette } from "./cells";
import type { Pattern, Swatch } from "./swatch";

export interface Overlays {
  regions: boolean;
  tunnels: boolean;
}

export type PaintName = keyof typeof CavePaint;

// Seven by five, so that 35 regions go by before a pair comes again. All are paler than what is dug.
const REGION_COLOURS = [
  "#bfe0c4",
  "#f3d27a",
  "#a9cdf0",
  "#f2b3c1",
  "#cdbcf0",
  "#8fd8d2",
  "#d3dc8a",
];
const REGION_PATTERNS: Pattern[] = ["plain", "dots", "rising", "grid", "columns"];

export function swatches(): Record<PaintName, Swatch> {
  const rock = { colour: token("rock"), isRock: true };
  return {
    rock,
    floor: { colour: token("ground") },
    opened: { colour: "#f5ae4a", pattern: "dots" },
    closed: { ...rock, colour: "#38324a", pattern: "falling", ink: "#6f6494" },
    border: { colour: "#5b5470", isRock: true },
    filled: { ...rock, colour: "#4a2a35", pattern: "falling", ink: "#b45a68" },
    tunnel: { colour: "#f0641e", pattern: "falling", ink: "#ffa66b" },
    loop: { colour: "#1f78e0", pattern: "rows", ink: "#a8d2ff" },
    secret: { colour: "#9250dc", pattern: "checks", ink: "#b685ee" },
    region: regionSwatch(0),
  };
}

export function regionSwatch(rank: number): Swatch {
  return {
    colour: REGION_COLOURS[rank % REGION_COLOURS.length] as string,
    pattern: REGION_PATTERNS[rank % REGION_PATTERNS.length],
  };
}

/** What an overlay leaves out is plain rock or floor. */
export function paletteOf({ regions, tunnels }: Overlays): Palette {
  const all = swatches();
  const { rock, floor } = all;
  const shown = {
    ...all,
    ...(regions ? {} : { filled: rock }),
    ...(tunnels ? {} : { tunnel: floor, loop: floor, secret: floor }),
  };
  const names = Object.keys(CavePaint) as PaintName[];
  return new Palette((byte) => {
    if (byte >= CavePaint.region) return regions ? regionSwatch(byte - CavePaint.region) : floor;
    return shown[names.find((name) => CavePaint[name] === byte) ?? "rock"];
  });
}
