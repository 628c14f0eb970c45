/** Headings for a generator's long list of parameters. */

import type { Declaration, GeneratorDescription } from "levelsmith";

import { isContent } from "../store/text";

const FILES = "Your own";

/**
 * Each heading stands before the parameter that it is listed under. A new parameter thus joins
 * those that it is declared among, and a new generator has one plain list.
 */
const HEADINGS: Record<string, Record<string, string>> = {
  cave: { size: "Carving", connect: "Connecting", outline: FILES, chunk: "Endless cave" },
  rooms: { size: "Layout", doors: "Doors and loops", templates: FILES },
  dungeon: {
    size: "Layout",
    small_keys: "Keys and locks",
    loops: "Ways through",
    boss_shuts: "Goal and treasure",
    critical_path: "Keep only",
    interiors: "Inside the rooms",
  },
  puzzle: { method: "Board and program", population: "Genetic algorithm" },
  city: {
    size: "Streets",
    starting_tiles: "Building heights",
    paint: "Looks and power lines",
    guards: "Guards",
    intruder_walk: "Milliseconds a tile",
  },
};

/** Every parameter under its heading. Files come last. */
export function grouped({ name, params }: GeneratorDescription): [string, Declaration[]][] {
  const groups: Record<string, Declaration[]> = {};
  let heading = "Parameters";
  for (const param of params) {
    heading = HEADINGS[name]?.[param.name] ?? heading;
    (groups[isContent(param) ? FILES : heading] ??= []).push(param);
  }
  return Object.entries(groups).sort(([one], [other]) => +(one === FILES) - +(other === FILES));
}
