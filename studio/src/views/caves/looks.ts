/** How each paint of a cave looks. */

import { CavePaint } from "levelsmith";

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

// Rock and floor are those of the library's art.
const rock = { colour: "#54403e", isRock: true };

export const SWATCHES: Record<PaintName, Swatch> = {
  rock,
  floor: { colour: "#d8ba8e" },
  opened: { colour: "#fff4c2", pattern: "dots", ink: "#f0b93c" },
  closed: { ...rock, colour: "#251b20", pattern: "falling", ink: "#5d4a66" },
  border: { colour: "#8a6f66", isRock: true },
  filled: { ...rock, colour: "#2c1d22", pattern: "falling", ink: "#b45a68" },
  tunnel: { colour: "#f0641e", pattern: "falling", ink: "#ffa66b" },
  loop: { colour: "#1f78e0", pattern: "rows", ink: "#a8d2ff" },
  secret: { colour: "#9250dc", pattern: "checks", ink: "#b685ee" },
  region: regionSwatch(0),
};

export function regionSwatch(rank: number): Swatch {
  return {
    colour: REGION_COLOURS[rank % REGION_COLOURS.length] as string,
    pattern: REGION_PATTERNS[rank % REGION_PATTERNS.length],
  };
}

/** What an overlay leaves out is plain rock or floor. */
export function paletteOf({ regions, tunnels }: Overlays): Palette {
  const { floor } = SWATCHES;
  const shown = {
    ...SWATCHES,
    ...(regions ? {} : { filled: rock }),
    ...(tunnels ? {} : { tunnel: floor, loop: floor, secret: floor }),
  };
  const names = Object.keys(CavePaint) as PaintName[];
  return new Palette((byte) => {
    if (byte >= CavePaint.region) return regions ? regionSwatch(byte - CavePaint.region) : floor;
    return shown[names.find((name) => CavePaint[name] === byte) ?? "rock"];
  });
}
