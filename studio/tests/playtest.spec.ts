import { writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

import type { Page } from "@playwright/test";
import {
  type Study,
  fromBoard,
  generate,
  invite,
  load,
  openInvitation,
  writeStudy,
} from "levelsmith";

import { PHONE, type Studio, expect, test } from "./fixture";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const NOON = Date.UTC(2030, 0, 1, 12);

/** A row of cubes with the goal at its east end. */
function row(length: number) {
  const cubes = Array.from({ length }, (_, x) => ({
    x,
    y: 0,
    height: 1,
    target: x === length - 1,
  }));
  return fromBoard({ rules: "reach", cubes, start: { x: 0, y: 0, facing: "east" } });
}

function study(levels: Study["levels"]): Study {
  return { title: "Simulated", seed: "1", cap: 600, players: 2, tutorials: [], levels };
}

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const designer = (page: Page) => page.locator(".playtest-designer");

async function linkOf(page: Page, player: number) {
  await button(page, "2. Links").click();
  return `${await page.getByRole("link", { name: `Player ${player}`, exact: true }).getAttribute("href")}`;
}

async function giveUp(page: Page) {
  await button(page, "Give up").click();
  await button(page, "Yes, give up").click();
}

/** Presses Tab so many times, and then Enter. */
async function tabAndEnter(page: Page, tabs: number) {
  for (let tab = 0; tab < tabs; tab++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
}

/** Drags a file from the disk to the first empty place, so that it lands on whatever lies on top. */
async function dragIn(page: Page, name: string, content: string) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  const { x = 0, y = 0 } = (await page.locator(".playtest-empty").first().boundingBox()) ?? {};
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: x + 9, y: y + 9, data });
  }
}

async function setUp(page: Page, studio: Studio) {
  await studio.open("generator=puzzle&seed=4&par=6..7&view=playtest");
  const fields = {
    Title: "<b>Simulated</b>",
    "Test levels": "3",
    Tutorials: "1",
    Players: "3",
    "Minutes a level": "2",
  };
  for (const [name, value] of Object.entries(fields)) {
    await page.locator(`input[aria-label="${name}"]`).fill(value);
    await page.keyboard.press("Tab");
  }
  const steps = [
    (shelf = page.getByRole("region", { name: "Test levels" })) =>
      shelf.getByText("Add the current level").click(),
    () => dragIn(page, "my-row.json", JSON.stringify(row(4))),
    () => button(page, "Generate the rest").first().click(),
    () => button(page, "Generate the rest").last().click(),
  ];
  for (const [index, step] of steps.entries()) {
    await step();
    await expect(page.locator(".playtest-card")).toHaveCount(index + 1);
  }
  await button(page, "2. Links").click();
  return studio.download(button(page, "Save and show the links"));
}

test("a whole playtest, from set-up through reloads to the report", async ({ page, studio }) => {
  const saved = await setUp(page, studio);
  const design = JSON.parse(saved.bytes.toString()) as Study;
  expect(design.levels.map(({ origin }) => origin)).toEqual(["generated", "drawn", "generated"]);
  const link = await linkOf(page, 2);
  const { tutorials, levels } = openInvitation(link.split("=")[1] as string);
  const [lesson, first] = [tutorials[0], levels[0]].map(
    (task) => `${task?.level.solve().solution}`,
  ) as [string, string];

  // The player comes to the designer's own tab, which is the worst case for the blinding.
  const seen: string[] = [];
  const look = async () =>
    seen.push(
      await page.evaluate(
        () => document.body.innerHTML + JSON.stringify([localStorage, sessionStorage]),
      ),
    );
  const at = (seconds: number) => page.clock.setFixedTime(NOON + 1000 * seconds);
  const [game, timer] = [page.getByTestId("game"), page.getByRole("timer")];
  await at(0);
  await page.goto(link);
  await button(page, "Start").click();
  await expect(page.getByText("W walks one cube ahead.")).toBeVisible();
  await expect(game).toBeVisible();
  await at(10);
  await page.keyboard.type(`${lesson}\n`);
  await expect(page.getByText("won in 0:10")).toBeVisible();

  await button(page, "Start").click();
  await expect(game).toBeVisible();
  await page.keyboard.type("L\n");
  await expect(game).not.toHaveAttribute("data-state", /ready|running/);
  await page.keyboard.press("Backspace");
  await page.keyboard.type(first.slice(0, 1));
  await at(55);
  await page.reload();
  await expect(timer).toHaveText("1:15 left");
  await expect(game).toHaveAttribute("data-program", `${first.slice(0, 1)}||`);
  await look();
  // Putting the computer's clock back gives no time.
  await at(0);
  await page.keyboard.type(`${first.slice(1)}\n`);
  await expect(page.getByText("won in 0:45")).toBeVisible();

  await button(page, "Start").click();
  await at(20);
  await giveUp(page);
  await button(page, "Start").click();
  await expect(timer).toHaveText("2:00 left");
  await page.goto("about:blank");
  await at(500);
  await page.goto(link);

  await expect(heading(page)).toHaveText("Which level was the most challenging?");
  await tabAndEnter(page, 3);
  await expect(button(page, "Continue")).toBeDisabled();
  await page.reload();
  await expect(page.getByRole("button", { pressed: true })).toContainText("Level 3 Time ran out");
  await tabAndEnter(page, 1);
  await tabAndEnter(page, 1);
  await look();
  await tabAndEnter(page, 2);
  await button(page, "Skip this question").click();
  const order = invite(design).orders[1] as number[];
  for (const [place, level] of order.entries()) {
    await button(page, level === 1 ? "A person" : "A program")
      .nth(place)
      .click();
  }
  await look();
  await button(page, "Finish").click();
  const results = (await studio.download(button(page, "Save my results"))).bytes.toString();

  const [one, two, three] = levels.map(({ id }) => id);
  expect(JSON.parse(results)).toMatchObject({
    player: 2,
    tutorials: [{ outcome: "won", milliseconds: 10_000 }],
    levels: [
      { level: one, outcome: "won", milliseconds: 45_000, losses: 1 },
      { level: two, outcome: "gave-up", milliseconds: 20_000 },
      { level: three, outcome: "timed-out", milliseconds: 120_000 },
    ],
    challenge: [three, one, two],
    fun: null,
  });
  for (const text of [...seen, results]) {
    expect(text).not.toMatch(
      /generated|drawn|recipe|seed|\bpar\b|puzzle-\d|my-row|Simulated|>Hint</i,
    );
  }

  await studio.open("generator=cave&seed=1&view=playtest");
  const foreign = results.replace(/"study": "\w+"/, '"study": "0123"');
  await studio.drop(
    {
      "two.json": results,
      "again.json": results,
      "other.json": foreign,
      [saved.name]: saved.bytes,
    },
    designer(page),
  );
  const report = page.frameLocator("iframe").locator("main");
  await expect(report.getByRole("heading", { level: 1 })).toHaveText("<b>Simulated</b>");
  await report.evaluate((main) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "empty.json"));
    main.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  });
  for (const words of [
    "empty.json does not count",
    "1 of 3 players sent results",
    "again.json does not count: it is a copy of two.json",
    "other.json does not count: it is from study 0123",
    "Fun: every player skipped this ranking",
    "3 of 3 guesses were right",
  ]) {
    await expect(report).toContainText(words);
  }
  const hardest = design.levels[order[2] as number];
  await expect(report.locator("table").first()).toContainText(
    `${hardest?.name}${hardest?.origin}33.00`,
  );
  const file = await studio.download(button(page, "Save report"));
  expect(file.bytes.toString()).toBe(await page.locator("iframe").getAttribute("srcdoc"));
});

test("a link is the same whichever of its levels were generated", async ({ page, studio }) => {
  const made = [1, 2].map((seed) => generate("puzzle", { seed, par: 8 }));
  // The same boards as somebody might write them: other symbols, and nothing but start and goal.
  const [one, two] = made.map((level) => ({
    format: 1,
    kind: "puzzle",
    width: level.width,
    height: level.height,
    legend: { _: { name: "sky", walkable: false }, o: { name: "box", walkable: true } },
    floors: [
      {
        tiles: level
          .toString()
          .replace(/[^#\n]/g, "o")
          .replaceAll("#", "_")
          .trim()
          .split("\n"),
      },
    ],
    entities: [
      { type: "goal", x: level.goal?.x, y: level.goal?.y },
      { type: "start", x: level.start?.x, y: level.start?.y },
    ],
  }));
  const links = [];
  await studio.open("generator=cave&seed=1&view=playtest");
  for (const [generated, drawn] of [
    [made[0], two],
    [made[1], one],
  ] as const) {
    const levels = [
      { name: `first of ${links.length}`, origin: "generated", level: generated },
      { name: `second of ${links.length}`, origin: "drawn", level: drawn },
    ] as Study["levels"];
    await studio.drop({ "study.json": writeStudy(study(levels)) }, designer(page));
    await expect(page.getByRole("listitem", { name: `first of ${links.length}` })).toBeVisible();
    links.push(await linkOf(page, 1));
  }
  expect(links[0]).toBe(links[1]);
  const unpacked = inflateSync(Buffer.from(`${links[0]?.split("=1.")[1]}`, "base64url")).toString();
  expect(unpacked).toContain('"slots":[12,4,4]');
  expect(unpacked).not.toMatch(/generat|drawn|origin|recipe|seed|"par"|solution|rating|first|sky/);

  await studio.drop({ "cut.json": '{"playtest": "study", "format": 1, "ti' }, designer(page));
  await expect(studio.messages).toContainText("cut.json: line 1: the file is cut off");
  expect(await linkOf(page, 1)).toBe(links[0]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a cut link leads to the file, and other games go on after a reload", async ({
    page,
    studio,
  }) => {
    const levels = [load("S..G"), generate("city", { seed: 1, size: 24 })];
    const { codes, orders } = invite(
      study(levels.map((level) => ({ name: "", origin: "drawn", level }))),
    );
    const code = codes[orders.findIndex(([first]) => first === 0)] as string;
    await page.goto(`${studio.url}#playtest=${code.slice(0, -9)}`);
    await expect(page.getByRole("alert")).toContainText("cut off or damaged");
    const wrapped = `Open this.\r\n\r\n${studio.url}#playtest=${code.replace(/.{70}/g, "$&\r\n")}\r\n`;
    await studio.drop({ "invitation.txt": wrapped }, page.locator(".playtest-sitting"));

    const progress = () =>
      page.evaluate(() => JSON.parse(`${Object.values(localStorage)[0]}`).attempt?.saved);
    await button(page, "Start").tap();
    await expect(page.locator(".playtest-game canvas").first()).toBeVisible();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await expect.poll(progress).toHaveLength(2);
    await page.reload();
    await expect(page.locator(".playtest-game canvas").first()).toBeVisible();
    await page.keyboard.press("ArrowRight");
    await expect(page.getByText("Level 1 of 2: won")).toBeVisible();

    await button(page, "Start").tap();
    await expect.poll(progress).toBeTruthy();
    const clock = page.getByTestId("clock");
    await expect(page.locator(".city-player canvas")).toBeFocused();
    await page.keyboard.press("Space");
    await expect(clock).not.toHaveAttribute("data-elapsed", "0");
    await page.keyboard.press("p");
    await expect(button(page, "Go on")).toBeVisible();
    const elapsed = `${await clock.getAttribute("data-elapsed")}`;
    await page.reload();
    await expect(clock).toHaveAttribute("data-elapsed", elapsed);
    await giveUp(page);
    await expect(heading(page)).toHaveText("Which level was the most challenging?");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});
