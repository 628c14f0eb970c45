import type { Locator, Page } from "@playwright/test";
import { type Input, type Level, Playthrough, atlasOf, generate, load } from "levelsmith";

import { PHONE, type Studio, expect, test } from "./fixture";

const KEYS = { north: "ArrowUp", east: "ArrowRight", south: "ArrowDown", west: "ArrowLeft" };
const SMALL_KEY = [{ item: "small-key", spends: true }];

/**
 * Two locks and two keys. With the key at 3,3 behind the goal's lock, the side room is a trap.
 *
 *     #########
 *     #Sk.D..G#
 *     ##D######
 *     #..k..###
 *     #########
 */
const FORK = load("#########\n#.......#\n##.######\n#.....###\n#########").withEntities([
  { type: "start", x: 1, y: 1 },
  { type: "item", item: "small-key", x: 2, y: 1 },
  { type: "item", item: "small-key", x: 3, y: 3 },
  { type: "door", x: 4, y: 1, needs: SMALL_KEY },
  { type: "door", x: 2, y: 2, needs: SMALL_KEY },
  { type: "goal", x: 7, y: 1 },
]);
const TRAPPED = FORK.withEntities(
  FORK.entities.with(2, { type: "item", item: "small-key", x: 6, y: 1 }),
);

const game = (page: Page) => page.locator(".dungeon-game");
const pane = (page: Page, name: string) => page.locator(`.dungeon-${name} .canvas canvas`);
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const inventory = (page: Page) => page.getByRole("list", { name: "Inventory" });

async function show(studio: Studio, level: Level, view: string) {
  await studio.open("generator=cave&seed=1");
  await studio.drop({ "level.json": level.toString("jsonl") });
  await expect(studio.fingerprint).toHaveText(level.fingerprint);
  await studio.view(view);
}

/** Presses the keys for `inputs`, and gives what the library says of them. */
async function press(page: Page, level: Level, inputs: Input[]) {
  const [twin, said] = [new Playthrough(level), [] as string[]];
  for (const input of inputs) {
    const { says } = twin.play(input);
    said.push(says);
    // The game picks up by itself what needs no fight.
    if (input !== "use") await page.keyboard.press(KEYS[input as keyof typeof KEYS]);
    else if (!/^take the (?!stairs|portal)/.test(says)) await page.keyboard.press("Space");
    if (/^(beat|flip|spend)/.test(says) && !twin.won) {
      await expect(page.getByTestId("news")).toContainText(says, { ignoreCase: true });
    }
  }
  return said.join("; ");
}

async function onScreen(page: Page, x: number, y: number) {
  const canvas = game(page).locator("> canvas");
  await expect(canvas).toHaveAttribute("aria-busy", "false");
  const [view, box] = [
    JSON.parse(`${await canvas.getAttribute("data-view")}`),
    await canvas.evaluate((element) => element.getBoundingClientRect().toJSON()),
  ];
  const unit = box.width / view.width;
  return [box.x + (x + 0.5 - view.x) * unit, box.y + (y + 0.5 - view.y) * unit] as const;
}

async function drag(studio: Studio, canvas: Locator, from: [number, number], to: [number, number]) {
  const start = await studio.tile(...from, canvas);
  await studio.page.mouse.move(start.x, start.y);
  await studio.page.mouse.down();
  const end = await studio.tile(...to, canvas);
  await studio.page.mouse.move(end.x, end.y, { steps: 3 });
}

test.describe("without motion", () => {
  // Then a key is one step, however long a slow machine takes to lift it.
  test.use({ reducedMotion: "reduce" });

  test("wins a dungeon of keys, a switch, stairs and a boss by the keyboard", async ({
    page,
    studio,
  }) => {
    const params = {
      size: "3x3",
      floors: 2,
      areas: 11,
      rooms: 1,
      switches: 1,
      small_keys: 1,
      room_size: "9x7",
    };
    const plays = Array.from({ length: 60 }, (_, seed) => {
      const level = generate("dungeon", { ...params, seed });
      const [twin, inputs] = [new Playthrough(level), new Playthrough(level).winningInputs() ?? []];
      return { level, inputs, flips: inputs.some((input) => twin.play(input).event === "flipped") };
    });
    const [{ level, inputs }] = plays
      .filter((play) => play.flips)
      .sort((one, other) => one.inputs.length - other.inputs.length) as [(typeof plays)[0]];
    await show(studio, level, "Play");
    await expect(game(page).locator("> canvas")).toBeFocused();
    const said = await press(page, level, inputs.slice(0, -1));
    for (const deed of ["flip switch", "take the stairs", "spend the boss key", "beat the boss"]) {
      expect(said).toContain(deed);
    }
    await expect(inventory(page).getByLabel("boss", { exact: true })).toBeVisible();
    await expect(page.getByText("You made it")).toBeHidden();
    await page.keyboard.press(KEYS[inputs.at(-1) as keyof typeof KEYS]);
    await expect(page.getByText("You made it")).toBeVisible();
  });

  test("says why a door stays shut, and that a game is lost", async ({ page, studio }) => {
    await show(studio, TRAPPED, "Play");
    await button(page, "Show the way").click();
    await expect(page.getByText("Follow the dots, and take the small key.")).toBeVisible();
    await page.keyboard.press("ArrowRight");
    await expect(inventory(page).getByLabel("small key")).toBeVisible();
    for (const key of ["KeyS", "KeyW", "KeyD", "KeyD"]) await page.keyboard.press(key);
    await expect(page.getByTestId("news")).toHaveText("The door needs a small key");
    await studio.view("Picture");
    await studio.view("Play");
    await expect(game(page)).toHaveAttribute("data-place", "3,1,0");
    await expect(game(page).getByText("You are trapped")).toContainText("no small key is left");
    await button(page, "Start again").click();
    await expect(game(page)).toHaveAttribute("data-place", "1,1,0");
    await expect(page.getByText("You are trapped")).toBeHidden();
  });

  test("a dragged key makes a trap, which replays step by step", async ({ page, studio }) => {
    await show(studio, FORK, "Dungeon");
    const narration = page.getByTestId("narration");
    await expect(narration).toContainText("Proved");
    await drag(studio, pane(page, "room"), [3, 3], [6, 1]);
    await expect(narration).toContainText("A trap");
    await expect(studio.fingerprint).toHaveText(FORK.fingerprint);
    await page.mouse.up();
    await expect(studio.fingerprint).toHaveText(TRAPPED.fingerprint);
    await expect(studio.verdict).toContainText(/softlock/i);

    await button(page, "See how").click();
    for (const [words, keys] of [
      ["Take the small key", 1],
      ["Spend a small key on the door", 0],
      ["no small key is left for the door at 4,1", 0],
    ] as const) {
      await button(page, "Next step").click();
      await expect(narration).toContainText(words);
      await expect(inventory(page).getByLabel("small key")).toHaveCount(keys);
    }
    await button(page, "Replay win").click();
    await page.getByRole("list", { name: "Steps" }).getByRole("button").last().click();
    await expect(narration).toContainText("Reach the goal");

    // The side room's lock, moved by keys onto the way to the goal, is one too many.
    await button(page, "Move the small key door at 2,2").click();
    await expect(pane(page, "map")).toBeFocused();
    await pane(page, "room").focus();
    for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expect(narration).toContainText("Unbeatable");
  });

  test("chooses rooms, moves keys and trades locks on a dungeon's map", async ({
    page,
    studio,
  }) => {
    await studio.open("generator=dungeon&seed=3&view=dungeon");
    const [narration, map] = [page.getByTestId("narration"), pane(page, "map")];
    const safe = await studio.fingerprint.innerText();
    await expect(page.getByTestId("room")).toHaveText("Room 11,9 · area 0");
    await map.focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await expect(page.getByTestId("room")).toHaveText("Room 12,10 · area 3");
    await page.keyboard.press("Enter");
    await expect(narration).toContainText("Red key");
    await page.keyboard.press("ArrowLeft");
    await expect(narration).toContainText("Proved");
    await page.keyboard.press("Escape");
    await expect(studio.fingerprint).toHaveText(safe);

    await drag(studio, map, [12, 10], [11, 5]);
    await page.mouse.up();
    await expect(page.getByText("The red key was in area 3, and is now in area 5.")).toBeVisible();
    await expect(narration).toContainText("Unbeatable");
    await expect(button(page, "Roll the rest")).toBeDisabled();
    await drag(studio, map, [11, 7.5], [11.5, 10]);
    await page.mouse.up();
    await expect(
      page.getByText("traded places with the doorway between areas 2 and 3"),
    ).toBeVisible();
    await expect(studio.verdict).toContainText(/proved/i);
  });

  test("rolls all but the pinned areas", async ({ page, studio }) => {
    await studio.open("generator=dungeon&seed=3&view=dungeon");
    const before = generate("dungeon", { seed: 3 });
    await button(page, "Pin by tap").click();
    const { x, y } = await studio.tile(11, 5, pane(page, "map"));
    await page.mouse.click(x, y);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("p");
    await expect(page.getByTestId("pins")).toContainText("Pinned: 5, 6");
    await button(page, "Roll the rest").click();
    await expect(studio.fingerprint).not.toHaveText(before.fingerprint);
    await expect(page).toHaveURL(/keep=/);

    const seed = `${new URLSearchParams(new URL(page.url()).hash.slice(1)).get("seed")}`;
    const after = generate("dungeon", { from: before.export("jsonl").bytes, keep: [5, 6], seed });
    await expect(studio.fingerprint).toHaveText(after.fingerprint);
    expect(atlasOf(after)?.areas[5]?.rooms).toEqual(atlasOf(before)?.areas[5]?.rooms);
    await page.reload();
    await expect(page.getByTestId("pins")).toContainText("Pinned: 5, 6");
    await expect(studio.fingerprint).toHaveText(after.fingerprint);
  });
});

test("makes a trap at one click, and plays it through", async ({ page, studio }) => {
  await show(studio, FORK, "Dungeon");
  await button(page, "Make a trap").click();
  await expect(page.getByTestId("narration")).toContainText("Stuck");
  await expect(studio.verdict).toContainText(/softlock/i);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("walks by tap and while a key is held", async ({ page, studio }) => {
    await show(studio, FORK, "Play");
    await page.touchscreen.tap(...(await onScreen(page, 2, 2)));
    await expect(page.getByTestId("news")).toHaveText("Spend a small key on the door");
    await page.touchscreen.tap(...(await onScreen(page, 1, 3)));
    await expect(game(page)).toHaveAttribute("data-place", "1,3,0");
    await game(page).locator("> canvas").focus();
    await page.keyboard.down("ArrowRight");
    await expect(game(page)).toHaveAttribute("data-place", "5,3,0");
    await page.keyboard.up("ArrowRight");
    await page.touchscreen.tap(...(await onScreen(page, 4, 1)));
    await expect(game(page)).toHaveAttribute("data-place", "4,1,0");
    await page.touchscreen.tap(...(await onScreen(page, 7, 1)));
    await expect(page.getByText("You made it")).toBeVisible();
  });
});
