import type { Locator, Page } from "@playwright/test";

import { PHONE, expect, levelsmith, test } from "./fixture";

// A small, still picture costs a machine without a graphics card least.
test.use({ reducedMotion: "reduce", viewport: { width: 1100, height: 640 } });

const game = (page: Page) => page.getByTestId("game");
const banner = (page: Page) => page.getByTestId("banner");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const slot = (page: Page, name: string) => page.getByRole("button", { name: `slot ${name}:` });
const holds = (page: Page, program: string) =>
  expect(game(page)).toHaveAttribute("data-program", program);
const ends = (page: Page, state: string) => expect(game(page)).toHaveAttribute("data-state", state);

async function fastest(page: Page) {
  for (const speed of [1, 2, 4]) await button(page, `Speed ${speed}×`).press("Space");
}

async function press(page: Page, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function middle(of: Locator) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await of.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

test("a puzzle is edited by click and drag, lost, and won by keys", async ({ page, studio }) => {
  const { puzzle } = JSON.parse(levelsmith(["puzzle", "--seed", "11", "--format", "json"]));
  await studio.open("generator=puzzle&seed=11&view=play");
  await fastest(page);
  const carry = async (from: Locator, to: Locator) =>
    drag(page, await middle(from), await middle(to));

  await button(page, "Walk").click();
  await button(page, "Do F1").click();
  await carry(button(page, "Turn right"), slot(page, "3 of F1"));
  await button(page, "Walk").click();
  await holds(page, "W1|RW|");
  await carry(slot(page, "2 of Main"), slot(page, "1 of F2"));
  await expect(banner(page)).toContainText("can only go in Main");
  await carry(slot(page, "2 of Main"), slot(page, "1 of Main"));
  await holds(page, "1W|RW|");
  await carry(slot(page, "2 of Main"), banner(page));
  await holds(page, "1|RW|");

  await press(page, ". .");
  await ends(page, "paused");
  await expect(slot(page, "1 of F1")).toHaveAttribute("data-mark", "running");
  await expect(slot(page, "1 of Main")).toHaveAttribute("data-mark", "calling");
  await press(page, "Enter");
  await expect(banner(page)).toHaveText("The robot fell! Walk in slot 2 of F1 led off the edge.");
  await expect(slot(page, "2 of F1")).toHaveAttribute("data-mark", "culprit");

  await press(page, "ArrowDown Home Shift+ArrowRight");
  await holds(page, "1|WR|");
  await press(page, "Delete Backspace ArrowUp Backspace Control+z");
  await holds(page, "1||");
  await press(page, "Backspace");
  await page.keyboard.type(`${puzzle.solution}W`);
  await expect(banner(page)).toContainText("F2 is full");
  await holds(page, puzzle.solution);
  await press(page, "Enter");
  await ends(page, "won");
  await expect(banner(page)).toContainText("that is par");
  await expect(page.getByTestId("length")).toHaveText(`${puzzle.par} used par ${puzzle.par}`);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("hints lead from an endless program to every lamp", async ({ page, studio }) => {
    await studio.open("generator=puzzle&seed=6&rules=lights&slots=3,4&par=6&height=2&view=play");
    await fastest(page);
    for (const name of ["Do F1", "slot 1 of F1: empty", "Turn left", "Do F1", "Run"]) {
      await button(page, name).tap();
    }
    await expect(banner(page)).toContainText("goes on for ever");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

    await button(page, "Hint").tap();
    for (let hints = 0; ; hints++) {
      await expect(banner(page)).toContainText(/Hint.*(slot|ready)/);
      if ((await banner(page).innerText()).includes("ready")) break;
      expect(hints).toBeLessThan(8);
      await expect(page.locator("[data-mark=hinted]")).toHaveCount(1);
      await press(page, "h h");
    }
    await button(page, "Run").tap();
    await expect(banner(page)).toContainText("that is par");
  });
});

test("a pack is the command's, and its progress outlasts a reload", async ({ page, studio }) => {
  const file = levelsmith(["pack", "--seed", "x", "--count", "5", "--height", "3"]);
  const [first, second] = file.split("\n", 2).map((line) => JSON.parse(line).puzzle.solution);
  const place = page.getByTestId("place");
  await studio.open("generator=puzzle&seed=1&view=pack");
  await expect(place).toHaveText("Puzzle 1 of 16: walking");
  await page.getByLabel("Seed of the pack").fill("x");
  await page.getByRole("slider", { name: "Puzzles" }).press("Home");
  await button(page, "Make the pack").click();
  await expect(place).toHaveText("Puzzle 1 of 5: walking");
  expect(String((await studio.download(button(page, "Download the pack"))).bytes)).toBe(file);

  await fastest(page);
  await page.keyboard.type(`LR${first}\n`);
  await expect(banner(page)).toContainText("Can you do it in 3?");
  await button(page, "Next").click();
  await holds(page, "");
  await page.keyboard.type(`${second}\n`);
  await ends(page, "won");

  await page.reload();
  await expect(place).toHaveText("Puzzle 2 of 5: turning");
  await holds(page, second);
  await expect(button(page, "Puzzle 1, won in 5")).toBeVisible();

  await studio.drop({ "cave.txt": "#..#\n" }, game(page));
  await expect(studio.messages).toContainText("level 1 is no puzzle");
  await expect(place).toHaveText("Puzzle 2 of 5: turning");
  await studio.drop({ "ours.jsonl": file.split("\n").slice(1, 4).join("\r\n") }, game(page));
  await expect(place).toHaveText("Puzzle 2 of 3: jumping");
  await expect(button(page, "Puzzle 1, won in 5, which is par")).toBeVisible();
});

test("a drawn level gets its par, and a long solve can be stopped", async ({ page, studio }) => {
  await studio.open("generator=puzzle&seed=1&view=draw");
  const [par, canvas] = [page.getByTestId("par"), page.locator(".canvas canvas")];
  await button(page, "Start a new board").click();
  await expect(par).toHaveText("Par 2Proved shortest");
  await drag(page, await studio.tile(1, 0), await studio.tile(5, 0));
  // From the end of that stroke: two cubes down, the last one raised and made the goal.
  await press(page, "Shift+ArrowDown Shift+ArrowDown u Space g Space");
  const old = await studio.tile(0, 0);
  await page.mouse.click(old.x, old.y);
  await expect(par).toHaveText("Par 9Proved shortest");
  await press(page, "r ArrowDown ArrowDown Space");
  await expect(canvas.locator("..")).toContainText("the robot, facing east");
  await expect(par).toHaveText("Par 10Proved shortest");

  const drawn = {
    format: 1,
    kind: "puzzle",
    width: 6,
    height: 3,
    legend: { "#": { name: "void", walkable: false }, ".": { name: "cube", walkable: true } },
    floors: [
      {
        tiles: ["......", ".####.", ".####."],
        heights: [
          [1, 1, 1, 1, 1, 1],
          [1, 0, 0, 0, 0, 1],
          [1, 0, 0, 0, 0, 2],
        ],
      },
    ],
    entities: [
      { type: "start", x: 0, y: 2, facing: "east" },
      { type: "goal", x: 5, y: 2 },
    ],
  };
  const solution = await page.getByTestId("listing").getAttribute("data-program");
  const puzzle = { rules: "reach", slots: [12, 4, 4], par: 10, solution };
  await studio.settled();
  const { bytes } = await studio.download(button(page, "Download .json"));
  expect(JSON.parse(String(bytes))).toEqual({ ...drawn, puzzle });
  expect(levelsmith(["check", "-"], bytes)).toMatch(/^proved: par is 10/);
  await press(page, "Control+z");
  await expect(par).toHaveText("Par 9Proved shortest");

  // Scattered lamps and unlimited slots are far more than can be proved.
  await page.getByRole("group", { name: "Rules" }).getByText("Light the lamps").click();
  const slots = page.getByLabel("Slots of main");
  await slots.fill("0");
  await slots.press("Enter");
  await expect(page.getByRole("alert")).toContainText("at least one slot");
  await slots.fill("");
  await slots.press("Enter");
  await canvas.focus();
  await press(page, "g Shift+ArrowLeft Shift+ArrowDown Shift+ArrowLeft ArrowUp ArrowUp ArrowUp");
  await press(page, "ArrowRight ArrowRight Shift+ArrowRight ArrowRight Shift+ArrowRight");
  await expect(par).toContainText(/Par at most \d+Not proved/);
  await expect(par).toHaveAttribute("aria-busy", "true");
  await press(page, "ArrowUp");
  await expect(canvas.locator("..")).toContainText("3,-1: empty");
  await par.getByRole("button", { name: "Stop" }).click();
  await expect(par).toContainText(/Par at most \d+Not provedSearch on/);

  await studio.settled();
  await button(page, "Play it").click();
  await expect(banner(page)).toContainText("Switch on every lamp");
  await expect(page.getByTestId("length")).toContainText("par ≤");
});

test("evolution is the command's, and can be paused and scrubbed", async ({ page, studio }) => {
  const bred = (...flags: string[]) =>
    levelsmith(["evolve", "--seed", "2", ...flags])
      .trim()
      .split("\n")
      .slice(1);
  let table = bred();
  const [view, curve] = [
    page.getByTestId("evolution"),
    page.getByRole("slider", { name: "Generation" }),
  ];
  async function shows(generation: number) {
    const row = `${table[generation]}`.split(",");
    await expect(page.getByTestId("generation")).toHaveText(`Generation ${generation}`);
    await expect(page.getByTestId("listing")).toHaveAttribute("data-program", `${row.at(-1)}`);
    const bars = page.getByRole("region", { name: "Fitness" }).getByRole("progressbar");
    const terms = await bars.evaluateAll((all) =>
      all.map((bar) => (bar as HTMLProgressElement).value),
    );
    expect(terms).toEqual(row.slice(3, 8).map((term) => expect.closeTo(Number(term), 3)));
  }
  await studio.open("generator=puzzle&seed=2&view=evolve");
  await expect(view).toHaveAttribute("data-state", "over");
  await shows(table.length - 1);

  table = bred("--preset", "classic", "--generations", "200");
  await page.getByRole("group", { name: "Algorithm" }).getByText("Classic").click();
  await expect(page.getByTestId("generation")).toHaveText("Generation 2999");
  await curve.press("Home");
  await press(page, "ArrowRight ArrowRight");
  await shows(2);

  await button(page, "Go on").press("Enter");
  await expect(page.getByTestId("generation")).not.toHaveText("Generation 2");
  await press(page, "Enter");
  await expect(view).toHaveAttribute("data-state", "paused");
  await shows(Number(await curve.inputValue()));
  await button(page, "Skip to the end").click();
  await expect(view).toHaveAttribute("data-state", "over");
  await button(page, "Play this board").click();
  await expect(page.getByTestId("par")).toContainText("Proved");
});
