/** Every level here is made by a program, and every player is simulated. */

import {
  type Study,
  fromBoard,
  generate,
  invite,
  makePack,
  openInvitation,
  writeResults,
  writeStudy,
} from "levelsmith";

import { expect, test } from "../tests/fixture";

/** The board that a walk lays, to stand in for one that a person drew. */
function walked(way: string) {
  const steps: Record<string, number[]> = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };
  let [x, y] = [0, 0];
  const cubes = [..." ", ...way].map((letter, index) => {
    const [east = 0, south = 0] = steps[letter] ?? [];
    return { x: (x += east), y: (y += south), height: 1, target: index === way.length };
  });
  return fromBoard({ rules: "reach", cubes, start: { x: 0, y: 0, facing: "north" } });
}

function sample(): Study {
  const ways = {
    Stairs: "nnee".repeat(5),
    Spiral: "nneesssswwwwnnnnnneeeeee",
    Battlements: "nneessee".repeat(3),
  };
  const lessons = makePack({ seed: 1, count: 5 }).map((level) => {
    const { teaches, advice } = level.blocks.pack as { teaches: string; advice: string };
    return { name: teaches, advice, level };
  });
  const levels = [
    ...[7, 12, 31].map((seed) => ({
      name: `puzzle-${seed}`,
      origin: "generated",
      level: generate("puzzle", { seed }),
    })),
    ...Object.entries(ways).map(([name, way]) => ({ name, origin: "drawn", level: walked(way) })),
  ] as Study["levels"];
  return {
    title: "A simulated playtest",
    seed: "1",
    cap: 600,
    players: 12,
    tutorials: lessons,
    levels,
  };
}

function simulated(study: Study): Record<string, string> {
  let state = 7;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const { codes, orders } = invite(study);
  const files = codes.map((code, index) => {
    const invitation = openInvitation(code);
    const places = orders[index] as number[];
    const play = (level: string, usual: number) => {
      const milliseconds = Math.min(600_000, Math.round(1000 * usual * (0.5 + 1.3 * random())));
      const outcome =
        milliseconds === 600_000 ? "timed-out" : random() < usual / 2500 ? "gave-up" : "won";
      return { level, outcome, milliseconds, losses: Math.floor((random() * usual) / 30) } as const;
    };
    const levels = invitation.levels.map(({ id }, at) =>
      play(
        id,
        ([330, 260, 410, 140, 300, 210][places[at] as number] as number) * (1.15 - 0.06 * at),
      ),
    );
    const by = (score: (play: (typeof levels)[number]) => number) =>
      levels
        .map((one) => [score(one), one.level] as const)
        .sort((a, b) => b[0] - a[0])
        .map(([, id]) => id);
    const text = writeResults({
      study: invitation.study,
      player: invitation.player,
      tutorials: invitation.tutorials.map(({ id }, at) => play(id, 15 + 22 * at)),
      levels,
      challenge: by((one) => one.milliseconds),
      fun: index % 6 === 5 ? null : by((one) => random() - Math.abs(one.milliseconds - 3e5) / 3e5),
      suspects: levels
        .filter((_, at) => random() < ((places[at] as number) < 3 ? 0.62 : 0.42))
        .map((one) => one.level),
    });
    return [`results-${invitation.player}.json`, text] as const;
  });
  return Object.fromEntries(files);
}

test("the designer's levels, the report, and a player's ranking", async ({ page, studio }) => {
  const [study, designer] = [sample(), page.locator(".playtest-designer")];
  await studio.open("generator=puzzle&seed=7&view=playtest");
  await studio.drop({ "study.json": writeStudy(study) }, designer);
  await expect(page.locator(".playtest-card")).toHaveCount(11);
  await studio.shoot("playtest-levels");

  await studio.drop(simulated(study), designer);
  const html = await studio.download(page.getByRole("button", { name: "Save report" }));
  await page.setViewportSize({ width: 1000, height: 1000 });
  await page.goto("about:blank");
  await page.setContent(html.bytes.toString());
  await studio.shoot("playtest-report");

  await page.setViewportSize({ width: 1000, height: 680 });
  await page.goto(`${studio.url}#playtest=${invite({ ...study, tutorials: [] }).codes[0]}`);
  await page.clock.setFixedTime(0);
  for (const seconds of [95, 310, 600, 790, 1030, 1200]) {
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await page.clock.setFixedTime(1000 * seconds);
    await page.getByRole("button", { name: "Give up" }).click();
    await page.getByRole("button", { name: "Yes, give up" }).click();
  }
  for (const level of [3, 5, 2]) await page.getByRole("button", { name: `Level ${level}` }).click();
  await studio.shoot("playtest-ranking");
});
