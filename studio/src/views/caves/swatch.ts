/** Colours with patterns, so that no two kinds of cell differ by colour alone. */

/** The side of a pattern, in CSS pixels. */
export const PERIOD = 8;

const PATTERNS = {
  plain: () => false,
  rising: (x, y) => (x + y) % 8 < 2,
  falling: (x, y) => (x - y + 8) % 4 === 0,
  dots: (x, y) => x % 4 < 2 && y % 4 < 2 && x < 4 === y < 4,
  rows: (_, y) => y % 4 === 0,
  columns: (x) => x % 4 === 0,
  grid: (x, y) => x === 0 || y === 0,
  checks: (x, y) => x % 4 < 2 === y % 4 < 2,
} satisfies Record<string, (x: number, y: number) => boolean>;

export type Pattern = keyof typeof PATTERNS;

/** Colours are `#rrggbb` or `#rrggbbaa`. */
export interface Swatch {
  colour: string;
  pattern?: Pattern;
  /** The pattern's colour. By default, a shade of the other. */
  ink?: string;
  /** Whether it stands above the floor, with a face and a shadow. */
  isRock?: boolean;
}

/** A colour as the word that `ImageData` holds. */
export function word(colour: string): number {
  const bytes = [1, 3, 5, 7].map((at) => parseInt(colour.slice(at, at + 2) || "ff", 16));
  return new Uint32Array(Uint8Array.from(bytes).buffer)[0] as number;
}

/** `pixel` with so much added to its red, green and blue. */
export function lit(pixel: number, light: number): number {
  const bytes = new Uint8ClampedArray(Uint32Array.of(pixel).buffer);
  bytes.set(Array.from(bytes.subarray(0, 3), (byte) => byte + light));
  return new Uint32Array(bytes.buffer)[0] as number;
}

/** One period of a swatch, row by row. */
export function pixelsOf(
  { colour, pattern = "plain", ink }: Swatch,
  light = 0,
): Uint32Array<ArrayBuffer> {
  const paper = lit(word(colour), light);
  const line = ink ? lit(word(ink), light) : lit(paper, -42);
  return Uint32Array.from({ length: PERIOD * PERIOD }, (_, at) =>
    PATTERNS[pattern](at % PERIOD, Math.floor(at / PERIOD)) ? line : paper,
  );
}
