/** All that asks the checker. */

import { type Level, Playthrough, type Report, type Verdict } from "levelsmith";

import { inputsIn } from "./game/moves";
import { type Chart, chartOf } from "./inspect/chart";
import { type Drop, dropsFor, edited, isMovable } from "./inspect/edit";
import type { Spot } from "./places";
import { type Tale, plight, told } from "./tale";

/** The most edits that are tried in the search for a trap. */
const MOST_TRIES = 2000;

function playing<T>(game: Playthrough, moves: string, use: (game: Playthrough) => T): T {
  try {
    inputsIn(moves).forEach((input) => game.play(input));
    return use(game);
  } finally {
    game.free();
  }
}

/** Why the game is lost after `moves`, if it is. */
export function doom(level: Level, moves: string): string | undefined {
  return playing(new Playthrough(level), moves, (game) => plight(game)?.says);
}

/** The way to the next thing that a winning play does after `moves`. */
export function wayOn(level: Level, moves: string): { trail: Spot[]; says: string } | undefined {
  return playing(new Playthrough(level), moves, (game) => {
    const inputs = game.winningInputs();
    const tale = inputs && told(game, inputs, 1);
    return tale && { trail: tale.trail.slice(1), says: tale.beats.at(-1)?.says ?? "" };
  });
}

export function survey(level: Level): Chart {
  return chartOf(level);
}

/** The report, with its trap if it has one, and a winning play if there is one. */
export function* judge(level: Level): Generator<{ report: Report; trap?: Tale; win?: Tale }> {
  const report = level.check();
  const trap = report.witness?.trap && trapOf(level);
  yield { report, trap };
  if (!level.start || !["proved", "softlock"].includes(report.verdict)) return;
  const win = playing(new Playthrough(level), "", (game) => {
    const inputs = game.winningInputs();
    return inputs && told(game, inputs);
  });
  yield { report, trap, win };
}

function trapOf(level: Level): Tale {
  const { game, inputs = [], report } = Playthrough.witness(level);
  return playing(game, "", () => {
    const tale = told(game, inputs);
    const { says = report.message, barred = [] } = plight(game) ?? {};
    const last = { at: tale.trail.length - 1, says, progress: game.progress };
    return { ...tale, isTrap: true, barred, beats: [...tale.beats, last] };
  });
}

/** The verdict that each drop of an entity would bring. */
export function* foresee(level: Level, entity: number): Generator<[string, Verdict]> {
  for (const drop of dropsFor(level, chartOf(level), entity)) {
    yield [drop.outcome, edited(level, entity, drop).check().verdict];
  }
}

/** One move that makes a trap. Keys are tried before doors, and those that are spent first. */
export function* sabotage(level: Level): Generator<number, [number, Drop] | undefined> {
  const [chart, all] = [chartOf(level), [...level.entities.entries()]];
  const needs = level.entities.flatMap((door) => (door.type === "door" && door.needs) || []);
  const rank = (number: number): number => {
    const { type, item } = level.entities[number] ?? {};
    const uses = needs.filter((need) => type === "item" && need.item === item);
    if (uses.length === 0) return type === "item" ? Infinity : 2;
    return uses.length > 1 && uses.some((need) => need.spends) ? 0 : 3;
  };
  const suspects = all.filter(([number, one]) => isMovable(one) && rank(number) < Infinity);
  let tries = 0;
  for (const [entity] of suspects.sort(([one], [other]) => rank(one) - rank(other))) {
    for (const drop of dropsFor(level, chart, entity)) {
      if (edited(level, entity, drop).check().verdict === "softlock") return [entity, drop];
      if (++tries === MOST_TRIES) return undefined;
      yield tries;
    }
  }
  return undefined;
}
