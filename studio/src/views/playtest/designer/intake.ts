/** The ways in which levels, studies and results get into the draft. */

import { signal } from "@preact/signals";

import { Cancelled, Lane, type Shown, complain, recipe, say, valueOf } from "../../../kit";
import type * as Jobs from "../jobs";
import type { List } from "../jobs";
import { MOST_IN_LIST, append, counts, draft, randomSeed, replace, returns, step } from "./draft";

const MOST_BYTES = 32 << 20;

const lane = new Lane<typeof Jobs>("playtest");
export const isBusy = signal(false);

export function cancel(): void {
  lane.close();
}

/** Does one thing at a time, since a lane would drop the first for the second. */
async function alone(work: () => Promise<void>): Promise<void> {
  if (isBusy.peek()) return say("Levels are still being added. Wait for that, or cancel it.");
  isBusy.value = true;
  await work().catch(complain);
  isBusy.value = false;
}

export function addShown(list: List, shown: Shown): Promise<void> {
  return alone(async () => append(list, await lane.run("ofLevel", [shown, shown.name])));
}

/** Fills a list's empty places by the recipe of the controls. For puzzles, tutorials are lessons. */
export function generateRest(list: List): Promise<void> {
  return alone(async () => {
    const [made, count, first] = [recipe.peek(), counts.peek()[list], draft.peek()[list].length];
    if (list === "tutorials" && made.generator === "puzzle") {
      const terms = { rules: valueOf(made, "rules"), height: valueOf(made, "height") } as object;
      const options = { ...terms, seed: draft.peek().seed };
      return append(list, await lane.run("ofLessons", [options, first, count]));
    }
    const seeds = Array.from({ length: count - first }, randomSeed);
    append(list, await lane.run("ofRecipe", [made, seeds]));
  });
}

/** `study` or `results`, if the file says that it is one. */
function kindOf(bytes: Uint8Array): string | undefined {
  return /"playtest"\s*:\s*"(\w+)"/.exec(new TextDecoder().decode(bytes))?.[1];
}

/** Takes a study, results and levels, in any mix. What is no study or results goes to `others`. */
export function takeFiles(files: File[], others: List | "results"): Promise<void> {
  return alone(async () => {
    const groups: Record<string, [string, Uint8Array][]> = {};
    for (const file of files) {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is beyond the limit of 32 MiB`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const kind = kindOf(bytes);
      (groups[kind === "study" || kind === "results" ? kind : others] ??= []).push([
        file.name,
        bytes,
      ]);
    }
    const { study = [], results = [] } = groups;
    if (study.length > 1) throw new Error("Open one study file at a time.");
    for (const [name, bytes] of study) {
      const opened = await lane.run("open", [bytes]).catch(blaming(name));
      if (!opened || !replace(opened)) return;
    }
    if (results.length > 0)
      [returns.value, step.value] = [[...returns.peek(), ...results], "report"];
    if (others !== "results") await addLevels(others, groups[others] ?? []);
  });
}

async function addLevels(list: List, files: [string, Uint8Array][]): Promise<void> {
  // Beside a Tiled map, the other files are its tilesets and their pictures.
  const maps = files.filter(([name]) => /\.tm[xj]$/i.test(name));
  const beside = maps.length > 0 ? Object.fromEntries(files) : {};
  for (const [name, bytes] of maps.length > 0
    ? files.filter(([name]) => !/\.(tsx|tsj|png)$/i.test(name))
    : files) {
    const room = MOST_IN_LIST - draft.peek()[list].length;
    const entries = await lane.run("ofFile", [name, bytes, beside, room]).catch(blaming(name));
    if (entries) append(list, entries);
  }
}

function blaming(name: string): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Cancelled) throw error;
    complain(error, name);
  };
}
