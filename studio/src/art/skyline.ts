/**
 * A city in depth, quickly enough to follow a drag: the plan's roofs, raised on walls.
 *
 * A tile is 2 units wide and 1 high. Each column of pixels crosses the map from front to back, and is
 * filled from the bottom up, so no pixel is drawn twice.
 */

import type { Level } from "levelsmith";

import type { Area } from "../canvas/camera";
import { isEnd, pin } from "./pins";
import { type Art, type Sheet, imageOf, keeping } from "./sheet";

const STOREY = 1;
/** How far the ground's edge reaches down. */
const SLAB = 0.8;
const MOST_ROOF_PIXELS = 2048;
const GLASS = 0xff6b4c3c;
const LAMP = 0xff8fdcff;

function shaded(colour: number, light: number): number {
  const share = light * 256;
  const outer = (((colour & 0xff00ff) * (share | 0)) >>> 8) & 0xff00ff;
  return 0xff000000 | outer | ((((colour & 0xff00) * (share | 0)) >>> 8) & 0xff00);
}

export function skylineArt(level: Level): Art {
  const { width, height, heights } = level;
  const top = Math.ceil(heights.reduce((most, one) => Math.max(most, one), 0) * STOREY) + 1;
  const depth = Math.ceil((width + height) / 2 + SLAB);
  const bounds = { x: -height, y: -top, width: width + height, height: top + depth };
  const paintBlocks = keeping(bounds, (area, scale) => render(level, area, scale));
  const paint: Art["paint"] = (context, viewport) => {
    paintBlocks(context, viewport);
    const size = Math.min(30, (bounds.width * viewport.scale) / 16) / viewport.scale;
    for (const { type, x, y } of level.entities.filter(isEnd)) {
      const [across, down] = [x - y, (x + y + 1) / 2 - (heights[x + y * width] ?? 0) * STOREY];
      context.fillStyle = "#fff";
      context.fillRect(across - size / 30, down - size, size / 15, size);
      pin(context, type, across, down - size, size);
    }
  };
  return { bounds, paint };
}

function render(level: Level, area: Area, scale: number): Sheet {
  const { width, height, heights } = level;
  const most = Math.floor(MOST_ROOF_PIXELS / Math.max(width, height));
  const grain = Math.max(1, Math.min(Math.max(Math.floor(scale), 4), most));
  const roofs = new Uint32Array(level.draw({ scale: grain, entities: false }).data.buffer);
  const roofAt = (x: number, y: number): number =>
    roofs[((x * grain) | 0) + ((y * grain) | 0) * width * grain] as number;
  const [columns, rows] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
  const pixels = new Uint32Array(columns * rows);
  const rowOf = (down: number): number => Math.max(0, Math.round((down - area.y) * scale));

  for (let column = 0; column < columns; column++) {
    // Along a column x - y is `across`, and `along`, which is x + y, falls.
    const across = area.x + (column + 0.5) / scale + 1e-6;
    let along = Math.min(2 * width - across, 2 * height + across);
    let [x, y] = [Math.ceil((along + across) / 2 - 1e-9), Math.ceil((along - across) / 2 - 1e-9)];
    let row = Math.min(rows, rowOf(along / 2 + SLAB));
    for (x--, y--; x >= 0 && y >= 0 && row > 0;) {
      const rise = (heights[x + y * width] as number) * STOREY;
      const [west, north] = [2 * x - across, 2 * y + across];
      const [eaves, back] = [rowOf(along / 2 - rise), Math.max(west, north)];
      if (row > eaves) {
        const isEast = west < north;
        const share = isEast ? (along - across) / 2 - y : (along + across) / 2 - x;
        const [paint, light] = [wallPaint(roofAt, x, y), isEast ? 0.62 : 0.84];
        const hasWindows = share > 0.27 && share < 0.73;
        while (row > eaves) {
          const z = (along / 2 - area.y - (--row + 0.5) / scale) / STOREY;
          const isWindow = hasWindows && z > 0 && z % 1 > 0.26 && z % 1 < 0.7;
          const isLit = Math.imul(x * 73 + y * 1013 + (z | 0) * 7919, 0x9e3779b1) >>> 29 === 0;
          pixels[column + row * columns] = isWindow
            ? shaded(isLit ? LAMP : GLASS, light + 0.15)
            : shaded(paint, z < 0 ? light * 0.6 : light * Math.min(1, 0.8 + z * 0.08));
        }
      }
      for (const ridge = rowOf(back / 2 - rise); row > ridge;) {
        const at = 2 * (area.y + (--row + 0.5) / scale + rise);
        const sum = Math.max(back + 1e-4, Math.min(at, along - 1e-4));
        pixels[column + row * columns] = roofAt((sum + across) / 2, (sum - across) / 2);
      }
      along = back;
      if (west > north) x--;
      else y--;
    }
  }
  const data = new Uint8ClampedArray(pixels.buffer);
  return { ...area, scale, image: imageOf({ data, width: columns, height: rows }) };
}

/** The colour that most of a roof has, whatever stands or falls on it. */
function wallPaint(roofAt: (x: number, y: number) => number, x: number, y: number): number {
  const one = roofAt(x + 0.26, y + 0.26);
  const [two, three] = [roofAt(x + 0.74, y + 0.26), roofAt(x + 0.26, y + 0.74)];
  return two === three ? two : one;
}
