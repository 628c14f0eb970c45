/** The city's shadows, worked out once on the map. So they cost little, and bend with it. */

/** How far the sun's rays rise for each tile that they go south. They go as far west. */
const RISE = 1.25;

/** For each point of the map, the height below which the sun is hidden: 255 is the ceiling. */
export interface Shade {
  width: number;
  height: number;
  levels: Uint8Array;
}

export function castShade(
  heights: Float32Array,
  columns: { width: number; height: number },
  { step, texels, ceiling }: { step: number; texels: number; ceiling: number },
): Shade {
  const [width, height] = [columns.width * texels, columns.height * texels];
  const [levels, fall] = [new Uint8Array(width * height), (RISE * step) / texels];
  // What stands in the light's way in the row to the south.
  const blocked = new Float32Array(width);
  for (let y = height - 1; y >= 0; y--) {
    const row = Math.floor(y / texels) * columns.width;
    let [west, further] = [0, 0];
    for (let x = 0; x < width; x++) {
      const south = blocked[x] as number;
      // The mean of three softens a shadow's edge as it lengthens.
      const level = Math.max((further + 4 * west + south) / 6 - fall, 0);
      levels[y * width + x] = (255 * level) / ceiling;
      blocked[x] = Math.max(level, heights[row + Math.floor(x / texels)] as number);
      further = west;
      west = south;
    }
  }
  return { width, height, levels };
}
