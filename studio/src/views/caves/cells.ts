/**
 * Draws a byte for each cell. It goes by the pixels of the canvas, so its time does not depend on
 * the size of the map, and no gap can open between two cells at any zoom.
 */

import type { Area, Viewport } from "../../kit";
import { PERIOD, type Swatch, pixelsOf } from "./swatch";

export interface Cells extends Area {
  bytes: Uint8Array;
}

const SWATCH = PERIOD * PERIOD;

/** The shares of a cell that a wall's face and its shadow take, from this many pixels a cell on. */
const [FACE, SHADOW, LEAST_RELIEF] = [0.4, 0.25, 4];

/** The swatch of each byte. One that has none is clear. */
export class Palette {
  /** For each byte its pixels, and then the same as a face or in shadow. */
  readonly pixels = new Uint32Array(256 * 2 * SWATCH);
  readonly isRock = new Uint8Array(256);

  constructor(swatchOf: (byte: number) => Swatch | undefined) {
    for (let byte = 0; byte < 256; byte++) {
      const swatch = swatchOf(byte);
      if (!swatch) continue;
      this.pixels.set(pixelsOf(swatch), 2 * byte * SWATCH);
      this.pixels.set(pixelsOf(swatch, swatch.isRock ? 34 : -30), (2 * byte + 1) * SWATCH);
      this.isRock[byte] = Number(swatch.isRock ?? false);
    }
  }
}

/** The pixels of one axis that show cells: the first, and for each its place in cells and its phase. */
function axis(from: number, length: number, seen: number, scale: number, pixels: number) {
  const first = Math.max(0, Math.ceil((from - seen) * scale - 0.5));
  const count = Math.min(pixels, Math.ceil((from + length - seen) * scale - 0.5)) - first;
  const places = Float64Array.from({ length: Math.max(count, 0) }, (_, pixel) =>
    Math.min(Math.max(seen - from + (first + pixel + 0.5) / scale, 0), length - 1e-6),
  );
  const [origin, dot] = [first + Math.round(seen * scale), Math.ceil(devicePixelRatio - 0.5)];
  const phases = Uint8Array.from(
    places,
    (_, pixel) => Math.floor((origin + pixel) / (dot || 1)) & (PERIOD - 1),
  );
  return { first, places, phases };
}

const scratch = new OffscreenCanvas(1, 1);

/** A cell is `wide` by `high` of the canvas's units. */
export function drawCells(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  cells: Cells,
  { pixels, isRock }: Palette,
  [wide, high] = [1, 1],
): void {
  const [scale, { bytes, width, height }] = [viewport.scale * devicePixelRatio, cells];
  const across = axis(cells.x, width, viewport.x / wide, scale * wide, context.canvas.width);
  const down = axis(cells.y, height, viewport.y / high, scale * high, context.canvas.height);
  const [columns, { phases }] = [Int32Array.from(across.places), across];
  if (!columns.length || !down.places.length) return;

  const image = new ImageData(columns.length, down.places.length);
  const out = new Uint32Array(image.data.buffer);
  down.places.forEach((place, line) => {
    const [y, part] = [Math.floor(place), place % 1];
    // Floor is in shadow just south of rock, and rock shows its face just north of floor.
    const toward = scale < LEAST_RELIEF ? 0 : part < SHADOW ? -1 : part > 1 - FACE ? 1 : 0;
    const [row, next] = [y * width, Math.min(Math.max(y + toward, 0), height - 1) * width];
    const [start, phase] = [line * columns.length, (down.phases[line] as number) * PERIOD];
    let [column, swatch] = [-1, 0];
    for (let pixel = 0; pixel < columns.length; pixel++) {
      if (columns[pixel] !== column) {
        column = columns[pixel] as number;
        const [own, other] = [bytes[row + column] as number, bytes[next + column] as number];
        const drop = (isRock[own] as number) - (isRock[other] as number);
        swatch = (2 * own + Number(drop !== 0 && drop === toward)) * SWATCH + phase;
      }
      out[start + pixel] = pixels[swatch + (phases[pixel] as number)] as number;
    }
  });

  Object.assign(scratch, { width: image.width, height: image.height });
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  context.save();
  context.resetTransform();
  context.drawImage(scratch, across.first, down.first);
  context.restore();
}
