/** The designer's long work. A level is kept as the text of its file. */

import {
  type Files,
  type Handout,
  type Json,
  type Level,
  type Origin,
  type PackOptions,
  type Recipe,
  type Report,
  type Study,
  type StudyReport,
  LevelsmithError,
  blind,
  blindThumbnail,
  invite,
  load,
  loadAll,
  makePack,
  planOf,
  readStudy,
  reportStudy,
  writeStudy,
} from "levelsmith";

/** A tutorial or a test level. */
export interface Entry {
  name: string;
  origin: Origin;
  advice: string;
  file: string;
  png: Uint8Array<ArrayBuffer>;
  check: Pick<Report, "verdict" | "message">;
}

export type List = "tutorials" | "levels";
export type Draft = Omit<Study, List> & Record<List, Entry[]>;

function entryOf(level: Level, name: string, given: Partial<Entry> = {}): Entry {
  try {
    const { verdict, message } = blind(level).check();
    const { advice = "" } = (level.blocks.pack ?? {}) as { advice?: unknown };
    return {
      name,
      origin: level.recipe ? "generated" : "drawn",
      advice: String(advice),
      file: level.toString("jsonl"),
      png: blindThumbnail(level),
      check: { verdict, message },
      ...given,
    };
  } catch (error) {
    if (!(error instanceof LevelsmithError)) throw error;
    throw new LevelsmithError(`${name}: ${error.reason}`, error.kind, error.help);
  }
}

function refuseCrowd(count: number, room: number): void {
  if (count > room)
    throw new LevelsmithError(`${count} more will not fit: there is room for ${room}`, "input");
}

export function ofLevel(level: Level, name: string): Entry[] {
  return [entryOf(level, name)];
}

export function ofFile(name: string, file: Uint8Array, files: Files, room: number): Entry[] {
  const [levels, stem] = [loadAll(file, { files }), name.replace(/\.[^.]*$/, "")];
  refuseCrowd(levels.length, room);
  return levels.map((level, index) =>
    entryOf(level, levels.length > 1 ? `${stem} ${index + 1}` : stem),
  );
}

export function ofRecipe(recipe: Recipe, seeds: string[]): Entry[] {
  const plan = planOf(recipe);
  return seeds.map((seed) => entryOf(plan.generate(seed), `${recipe.generator}-${seed}`));
}

/** The puzzles of a pack from place `first` up to `end`. It opens with a lesson for each of five ideas. */
export function ofLessons(options: PackOptions, first: number, end: number): Entry[] {
  const levels = makePack({ ...options, count: Math.max(5, end) }).slice(first, end);
  return levels.map((level, index) => {
    const { teaches } = level.blocks.pack as { teaches?: string };
    return entryOf(level, teaches ?? `practice ${first + index + 1}`);
  });
}

export function open(file: Uint8Array): Draft {
  const study = readStudy(file);
  const entry = ({ name, level, ...given }: Study[List][number]): Entry =>
    entryOf(load(JSON.stringify(level)), name, { advice: "", ...given });
  return { ...study, tutorials: study.tutorials.map(entry), levels: study.levels.map(entry) };
}

function studyOf(draft: Draft): Study {
  const common = ({ name, file }: Entry) => ({ name, level: JSON.parse(file) as Json });
  return {
    ...draft,
    tutorials: draft.tutorials.map((entry) => ({ ...common(entry), advice: entry.advice })),
    levels: draft.levels.map((entry) => ({ ...common(entry), origin: entry.origin })),
  };
}

export function write(draft: Draft): string {
  return writeStudy(studyOf(draft));
}

export function handout(draft: Draft): Handout {
  return invite(studyOf(draft));
}

export function report(draft: Draft, files: [string, Uint8Array][]): StudyReport {
  return reportStudy(studyOf(draft), files);
}
