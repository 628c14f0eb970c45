/** Blind playtests: a designer's study, the players' invitations and results, and the report. */

import { type Bytes, bytes, json, record, text } from "./arguments.js";
import type { Json } from "./data.js";
import { type Level, adopt, rawOf } from "./level.js";
import { load } from "./files.js";
import { lend } from "./tenancy.js";
import { wasm } from "./wasm.js";

export type Origin = "generated" | "drawn";

/** A level, or the object of its level file. */
export type StudyLevel = Level | Json;

/** All that a designer decides. Players are given none of its names or origins. */
export interface Study {
  title: string;
  /** Sets it apart from another study of the same levels, and shuffles the orders. */
  seed: string;
  /** The most seconds on one level. */
  cap: number;
  players: number;
  tutorials: { name: string; advice?: string; level: StudyLevel }[];
  levels: { name: string; origin: Origin; level: StudyLevel }[];
}

export interface Handout {
  /** What results call the study. It changes with the levels, the seed and the cap alone. */
  id: string;
  /** What would weaken the study, though it can be run. */
  warnings: string[];
  /** For each player, places in the study's `levels`, in the order of play. */
  orders: number[][];
  /** For each player, text for {@link openInvitation} that is safe in an address. */
  codes: string[];
}

/** One level, as a player gets it. */
export interface StudyTask {
  id: string;
  game: "puzzle" | "city" | "dungeon";
  advice?: string;
  level: Level;
}

/** One player's part in a study, in the order of play. */
export interface Invitation {
  study: string;
  player: number;
  cap: number;
  tutorials: StudyTask[];
  levels: StudyTask[];
}

/** One player on one level. */
export interface StudyPlay {
  level: string;
  outcome: "won" | "gave-up" | "timed-out";
  milliseconds: number;
  losses: number;
}

/** All that one player did and said. Levels are named by their ids. */
export interface StudyResults {
  study: string;
  player: number;
  tutorials: StudyPlay[];
  levels: StudyPlay[];
  /** From the most challenging down, or null if that was skipped. */
  challenge: string[] | null;
  fun: string[] | null;
  /** The levels that the player takes for generated. */
  suspects: string[];
}

export interface StudyReport {
  /** The figures, as the manual's page on playtests lists them. */
  data: Record<string, Json> & {
    players: number[];
    missing: number[];
    set_aside: { file: string; reason: string }[];
  };
  /** One page that needs no other file. */
  html: string;
}

function fileOf(playtest: string, fields: object): Uint8Array {
  return bytes(playtest, json({ playtest, format: 1, ...record(playtest, fields) }));
}

/** The study in a study file. It may be unfinished. */
export function readStudy(file: Bytes): Study {
  const read = JSON.parse(wasm().studyFile(bytes("file", file))) as Study;
  const { title, seed, cap, players, tutorials, levels } = read;
  return { title, seed, cap, players, tutorials, levels };
}

/** The text of its study file. */
export function writeStudy(study: Study): string {
  return wasm().studyFile(fileOf("study", study));
}

/** The invitations of all its players, in counterbalanced orders. */
export function invite(study: Study): Handout {
  return JSON.parse(wasm().invite(fileOf("study", study))) as Handout;
}

/** A level as players get it: it plays the same, and shows nothing of how it was made. */
export function blind(level: Level): Level {
  return adopt(() => wasm().blind(rawOf(level)));
}

/** A small PNG of the same. */
export function blindThumbnail(level: Level): Uint8Array<ArrayBuffer> {
  return wasm().blindThumbnail(rawOf(level)) as Uint8Array<ArrayBuffer>;
}

/** Unpacks one of a handout's `codes`. */
export function openInvitation(code: string): Invitation {
  const opened = wasm().openInvitation(text("code", code));
  const [invitation, games] = JSON.parse(opened) as [Invitation, StudyTask["game"][]];
  [...invitation.tutorials, ...invitation.levels].forEach((task, index) => {
    Object.assign(task, { game: games[index], level: load(JSON.stringify(task.level)) });
  });
  return invitation;
}

/** The text of a results file. */
export function writeResults(results: StudyResults): string {
  return wasm().resultsFile(fileOf("results", results));
}

/**
 * The report on results files, each with its name. One that is broken, is from another study, or
 * is a player's second is named in `data.set_aside`, and counts for nothing.
 */
export function reportStudy(study: Study, files: Iterable<readonly [string, Bytes]>): StudyReport {
  return lend(new (wasm().RawReturns)(), (returns) => {
    for (const [name, file] of files) returns.add(text("name", name), bytes("file", file));
    const report = returns.report(fileOf("study", study));
    const [data, html] = JSON.parse(report) as [StudyReport["data"], string];
    return { data, html };
  });
}
