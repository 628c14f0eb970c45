/** Levels from files and arrays, and what else is asked of a file. */

import { type Bytes, type Files, bytes, only, whole, withFiles } from "./arguments.js";
import type { Report } from "./data.js";
import { LevelsmithError } from "./error.js";
import { type Level, adopt } from "./level.js";
import type { RawLevel } from "./raw.js";
import { wasm } from "./wasm.js";

export interface LoadOptions {
  files?: Files;
  /** Takes each remark on the file that is no error. */
  onNote?: (note: string) => void;
}

/** Every level in level JSON or JSON Lines, a text grid, a PNG, a Tiled, Moving AI or Lightbot map. */
export function loadAll(file: Bytes, options: LoadOptions = {}): Level[] {
  const { files = {}, onNote } = only(options, "files", "onNote");
  const [levels, notes] = withFiles(
    files,
    (folder) => [wasm().read(bytes("file", file), folder), folder.notes()] as const,
  );
  // Each is saved now, since the caller may change the file, and may keep but one of many.
  const saved = levels.map((raw) =>
    withFiles({}, (none) => raw.export("jsonl", "{}", undefined, "{}", none)).intoBytes(),
  );
  const adopted = levels.map((raw, index) => adopt(reopening(saved[index] as Uint8Array), raw));
  notes.forEach((note) => onNote?.(note));
  return adopted;
}

function reopening(saved: Uint8Array): () => RawLevel {
  return () => withFiles({}, (none) => wasm().read(saved, none))[0] as RawLevel;
}

/** The one level in such a file. */
export function load(file: Bytes, options?: LoadOptions): Level {
  const levels = loadAll(file, options);
  if (levels.length === 1) return levels[0] as Level;
  throw new LevelsmithError(
    `the file holds ${levels.length} levels, where one is needed`,
    "input",
    "use loadAll",
  );
}

/** A map from your own {@link Tile} numbers, row by row, to check, export or guard. */
export function fromTiles(
  width: number,
  height: number,
  tiles: ArrayLike<number>,
  heights?: ArrayLike<number>,
): Level {
  const [columns, rows] = [whole("width", width), whole("height", height)];
  const cells =
    tiles instanceof Uint8Array
      ? new Uint8Array(tiles)
      : Uint8Array.from(tiles, (tile) => whole("tiles", tile, 0, 255));
  const levels =
    heights && Int32Array.from(heights, (one) => whole("heights", one, -(2 ** 31), 2 ** 31 - 1));
  return adopt(() => wasm().fromTiles(columns, rows, cells, levels));
}

/** A report on each level in a file, or on the Graphviz room graph in it. */
export function checkFile(file: Bytes, files: Files = {}): Report[] {
  return JSON.parse(
    withFiles(files, (folder) => wasm().checkFile(bytes("file", file), folder)),
  ) as Report[];
}

/** Whether a file is a Graphviz room graph, which has no tiles to {@link load}. */
export function isGraph(file: Bytes): boolean {
  return wasm().isGraph(bytes("file", file));
}

/** A PNG of a room graph with its trap or a winning play, unless its verdict comes with no play. */
export function drawGraph(file: Bytes): Uint8Array<ArrayBuffer> | undefined {
  return wasm().drawGraph(bytes("file", file)) as Uint8Array<ArrayBuffer> | undefined;
}

/** The names of the terrains in a Tiled tileset. One that cannot lay a level is refused. */
export function terrainsOf(tileset: Bytes): string[] {
  return [...new Set(wasm().terrainsOf(bytes("tileset", tileset)))];
}
