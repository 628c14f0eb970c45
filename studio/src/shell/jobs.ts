/** What the shell asks of its workers. */

import {
  type ExportOptions,
  type Exported,
  type Files,
  type Format,
  type Level,
  LevelsmithError,
  type Recipe,
  type Report,
  Tile,
  checkFile,
  content,
  drawGraph,
  fromTiles,
  isGraph,
  load,
  loadAll,
  make,
  readRecipe,
  terrainsOf,
} from "levelsmith";

import { isHeavy, thumbnail } from "../art/art";
import { isEnd } from "../art/pins";
import { extentOf, planSheet } from "../art/plan";
import { type Sheet, scaleFor } from "../art/sheet";
import type { Area } from "../canvas/camera";
import { generatorOf } from "../store/recipe";
import type { Facts } from "../store/shown";
import { isContent } from "../store/text";

const OVERVIEW_PIXELS = 800;

export function open(source: Recipe | Uint8Array): Facts {
  const level = source instanceof Uint8Array ? load(source) : make(source);
  const { kind, width, height, floors, fingerprint, recipe: carried } = level;
  const counts = new Map<string, number>();
  for (const { type, also } of level.entities) {
    counts.set(type, (counts.get(type) ?? 0) + 1 + (Array.isArray(also) ? also.length : 0));
  }
  const extent = extentOf(level);
  const scale = scaleFor(OVERVIEW_PIXELS / Math.max(extent.width, extent.height));
  return {
    ...{ kind, width, height, floors, fingerprint, carried, extent },
    blocks: Object.keys(level.blocks),
    counts: Object.fromEntries(counts),
    ends: level.entities.filter(isEnd).slice(0, 100),
    overview: isHeavy(level) ? sheet(level, extent, 0, scale) : undefined,
    file: level.export("jsonl").bytes,
  };
}

export function sheet(level: Level, area: Area, floor: number, scale: number): Sheet {
  const { image, ...place } = planSheet(level, area, floor, scale);
  return { ...place, image: (image as OffscreenCanvas).transferToImageBitmap() };
}

export function check(level: Level): Report {
  return level.check();
}

export function write(level: Level, format: Format, options: ExportOptions): Exported {
  return level.export(format, options);
}

/** The PNG that `options` give or, without them, that of the play which the verdict rests on. */
export function print(level: Level, options?: ExportOptions): Promise<ImageBitmap> {
  const png = options ? level.export("png", options).bytes : level.drawCheck();
  if (!png) throw new LevelsmithError("its verdict rests on no play", "input");
  return decoded(png);
}

function decoded(png: Uint8Array): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([png as BlobPart]));
}

/** A picture for each recipe or level file in turn, or why it makes no level. */
export function* thumbnails(
  sources: (Recipe | string)[],
  width: number,
  height: number,
): Generator<ImageBitmap | string> {
  for (const source of sources) {
    try {
      yield thumbnail(typeof source === "string" ? load(source) : make(source), width, height);
    } catch (error) {
      if (!(error instanceof LevelsmithError)) throw error;
      yield error.message;
    }
  }
}

export type Opened =
  | { levels: Uint8Array[]; notes: string[] }
  | { recipe: Recipe }
  | { graph: { report: Report; picture?: ImageBitmap } }
  | { terrains: string[] };

/** What a file holds. Its extension picks the reader, so that an error is the right one's. */
export async function read(name: string, file: Uint8Array, files: Files): Promise<Opened> {
  if (/\.toml$/i.test(name)) return { recipe: withContent(readRecipe(file), files) };
  if (/\.ts[xj]$/i.test(name)) {
    // Laying one tile tells whether its picture came with it.
    fromTiles(1, 1, [Tile.floor]).export("tmx", { tileset: file, files });
    return { terrains: terrainsOf(file) };
  }
  if (isGraph(file)) {
    const [report, png] = [checkFile(file)[0] as Report, drawGraph(file)];
    return { graph: { report, picture: png && (await decoded(png)) } };
  }
  const notes: string[] = [];
  const levels = loadAll(file, { files, onNote: (note) => notes.push(note) });
  return { levels: levels.map((level) => level.export("jsonl").bytes), notes };
}

/** A recipe may give a parameter as the path of a file, which must then come with it. */
function withContent(recipe: Recipe, files: Files): Recipe {
  const params = { ...recipe.params };
  for (const { name, unset } of generatorOf(recipe.generator).params.filter(isContent)) {
    const path = params[name];
    if (typeof path !== "string" || path === unset) continue;
    const [, file] =
      Object.entries(files).find(([one]) => one === path.split(/[/\\]/).at(-1)) ?? [];
    if (!file)
      throw new LevelsmithError(
        `\`${path}\` is needed`,
        "input",
        "give it together with the recipe",
      );
    params[name] = content(recipe.generator, name, file, files);
  }
  return { ...recipe, params };
}

export function lines(generator: string, param: string, file: Uint8Array, files: Files): string[] {
  return content(generator, param, file, files);
}
