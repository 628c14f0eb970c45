/** Recipes and files from outside. Nothing replaces the user's work until it is known to be sound. */

import { signal } from "@preact/signals";
import type { ExportOptions, Files, Recipe, Report } from "levelsmith";

import { Cancelled, Lane } from "../jobs/lane";
import type * as Jobs from "../shell/jobs";
import { complain, say } from "../store/messages";
import { type Draft, generatorOf, randomSeed } from "../store/recipe";
import type { Saved, Shown } from "../store/shown";
import { adopt, openView, recipe, shown } from "../store/work";

const MOST_BYTES = 256 << 20;

export const reader = new Lane<typeof Jobs>("shell");

/** A recipe of another revision, which waits for the user's answer. */
export const question = signal<{
  recipe: Recipe;
  source: string;
  answer: (yes: boolean) => void;
}>();
export const graph = signal<{
  name: string;
  file: Uint8Array;
  report: Report;
  picture?: ImageBitmap;
}>();
/** The user's own tiles, for pictures and downloads. */
export const tileset = signal<{ name: string; names: string[]; options: ExportOptions }>();
/** All levels of the last file that held several. */
export const collection = signal<Saved[]>([]);

/** Throws `Cancelled` if the recipe is of another revision, and the user declines this one. */
export async function openRecipe(given: Recipe, source: string): Promise<void> {
  const { generator, revision, preset, seed = randomSeed(), params = {} } = given;
  if (revision !== undefined && revision !== generatorOf(generator).revision) {
    question.peek()?.answer(false);
    const isWanted = await new Promise<boolean>((resolve) => {
      const answer = (yes: boolean): void => {
        question.value = undefined;
        resolve(yes);
      };
      question.value = { recipe: given, source, answer };
    });
    if (!isWanted) throw new Cancelled();
  }
  await adopt({ recipe: { generator, seed, params, preset } as Draft });
}

/** Goes from a level file to the recipe that it carries. */
export async function openCarried({ carried, fingerprint }: Shown): Promise<void> {
  if (!carried) return;
  await openRecipe(carried, "file");
  if (shown.peek()?.fingerprint === fingerprint) return;
  say("Its recipe makes another level than the file holds. Undo brings the file's back.");
}

export function openSaved(saved: Saved, gesture?: unknown): Promise<void> {
  return adopt({ recipe: recipe.peek(), saved }, gesture);
}

/** A recipe names a map, a map its tileset, and a tileset its picture. */
const RANKS = [/\.toml$/i, /(?<!\.(ts[xj]|png|jpe?g|gif|bmp|webp|t[xj]))$/i, /\.ts[xj]$/i, /$/];

/** Of files that come together, the name and content of the one that names the others, and all. */
export async function gather(list: File[]): Promise<[string, Uint8Array, Files]> {
  if (list.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("the studio reads at most 256 MiB at once\nhelp: use the command");
  }
  const rank = ({ name }: File): number => RANKS.findIndex((pattern) => pattern.test(name));
  const [first, second] = list.toSorted((one, other) => rank(one) - rank(other)) as [File, File?];
  if (second && rank(second) === rank(first)) {
    throw new Error("give one file at a time, with the tilesets and pictures that it names");
  }
  const read = async (file: File) => [file.name, new Uint8Array(await file.arrayBuffer())] as const;
  const files = Object.fromEntries(await Promise.all(list.map(read)));
  return [first.name, files[first.name] as Uint8Array, files];
}

export async function openFiles(list: File[]): Promise<void> {
  let lead = list.map(({ name }) => name).join(", ");
  try {
    const [name, file, files] = await gather(list);
    lead = name;
    const opened = await reader.run("read", [name, file, files]);
    if ("recipe" in opened) await openRecipe(opened.recipe, "recipe");
    else if ("graph" in opened) graph.value = { name, file, ...opened.graph };
    else if ("terrains" in opened) {
      tileset.value = { name, names: opened.terrains, options: { tileset: file, files } };
      openView("picture");
    } else {
      const stem = name.replace(/(?<=.)\.[^.]*$/, "");
      const levels = opened.levels.map((level, index, { length }) => ({
        name: length > 1 ? `${stem}-${index + 1}` : stem,
        file: level,
      }));
      if (!levels[0]) throw new Error("it holds no level");
      await openSaved(levels[0]);
      collection.value = levels.length > 1 ? levels : [];
      opened.notes.forEach((note) => say(note));
    }
  } catch (error) {
    complain(error, `${lead} cannot be opened`);
  }
}
