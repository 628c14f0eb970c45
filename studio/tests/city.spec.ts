import type { Page } from "@playwright/test";
import { type Arrival, type Direction, FACINGS, Heist, fromTiles, generate } from "levelsmith";

import { Run } from "../src/views/city/run";
import { PHONE, expect, test } from "./fixture";

// With reduced motion the camera jumps, and a turn takes one frame.
test.use({ reducedMotion: "reduce", viewport: { width: 1000, height: 560 } });

const CITY = "generator=city&seed=2&size=24x24";
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const WALK = 250;

const canvasOf = (page: Page) => page.locator(".city > canvas");
const pinsOf = (page: Page, role: string) => page.locator(`.city-pins [data-role=${role}]`);
const toggle = (page: Page, name: string) => page.getByRole("switch", { name, exact: true });
const elapsed = async (page: Page) =>
  Number(await page.getByTestId("clock").getAttribute("data-elapsed"));

async function atRest(page: Page) {
  await expect(page.locator(".city")).toHaveAttribute("aria-busy", "false");
  await expect(canvasOf(page)).toHaveAttribute("data-drawing", "false");
}

async function picture(page: Page) {
  await atRest(page);
  return page.screenshot({ clip: (await canvasOf(page).boundingBox()) ?? undefined });
}

/** The way on the map from one foothold to the next, and how long that takes at the usual pace. */
function moveBetween(from: Arrival, to: Arrival): [way: number, takes: number] {
  const index = (way: Direction) => FACINGS.indexOf(way);
  const across = to.x > from.x ? 1 : to.x < from.x ? 3 : to.y > from.y ? 2 : 0;
  if (to.z < from.z || (from.wall && !to.wall && to.z === from.z)) {
    return [index((from.wall ?? to.wall) as Direction), WALK];
  }
  if (!from.wall) return [across, to.wall ? 2 * WALK : WALK];
  if (to.z > from.z) return [index(from.wall) ^ 2, 2 * WALK];
  if (to.wall === from.wall) return [across, 2 * WALK];
  const isOuterCorner = to.x === from.x && to.y === from.y;
  return [index(to.wall as Direction) ^ (isOuterCorner ? 0 : 2), 2 * WALK];
}

test("shows a city in both projections, and follows its recipe", async ({ page, studio }) => {
  await studio.open(`${CITY}&view=3d`);
  const flat = await picture(page);
  await expect(canvasOf(page)).toHaveAttribute("data-projection", "ordinary");
  await expect(pinsOf(page, "guard")).toHaveCount(3);

  const projection = page.getByRole("group", { name: "Projection" });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const changing = page.waitForFunction(() => document.querySelector("[data-projection=changing]"));
  await projection.getByRole("button", { name: "Stereographic" }).click();
  await changing;
  await expect(canvasOf(page)).toHaveAttribute("data-projection", "stereographic");
  const round = await picture(page);
  expect(round.equals(flat)).toBe(false);
  // A blank picture would take a few kilobytes.
  expect(Math.min(flat.length, round.length)).toBeGreaterThan(60_000);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await projection.getByRole("button", { name: "Ordinary" }).click();
  await page.goto(`${studio.url}#${CITY}&guards=5&view=3d`);
  await expect(pinsOf(page, "guard")).toHaveCount(5);
});

test("the proof's route, typed turn by turn, wins unseen", async ({ page, studio }) => {
  const route = generate("city", { seed: 2, size: "24x24" }).check().witness?.route ?? [];
  expect(route.some((arrival) => arrival.wall)).toBe(true);
  await studio.open(`${CITY}&view=sneak`);
  await toggle(page, "Turn by turn").check();
  await expect(page.getByTestId("standing")).toHaveText("Unseen");

  // After a quarter turn of the camera, west is up.
  await canvasOf(page).press("e");
  for (const [index, to] of route.slice(1).entries()) {
    const from = route[index] as Arrival;
    const [way, takes] = moveBetween(from, to);
    for (let time = from.time + takes; time < to.time; time += WALK) {
      await page.keyboard.press("Space");
    }
    await page.keyboard.press(ARROWS[(way + 1) % 4] as string);
  }
  await expect(page.getByTestId("ending")).toContainText("Won unseen in 9.75 s");
  await expect(page.getByTestId("ending")).toContainText("Nobody can do better");
});

test("a held key runs in real time, until a pause", async ({ page, studio }) => {
  await studio.open(`${CITY}&view=sneak`);
  await atRest(page);
  expect(await elapsed(page)).toBe(0);
  const column = async () => Number(await page.getByTestId("clock").getAttribute("data-x"));
  const start = await column();
  await page.keyboard.down("ArrowLeft");
  await expect.poll(column).toBeLessThan(start - 1);
  await page.keyboard.press("p");
  await page.keyboard.up("ArrowLeft");
  await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
  await atRest(page);
  await page.keyboard.press("r");
  await expect.poll(() => elapsed(page)).toBe(0);
});

test("watches a hunt with each overlay, and the proof's route", async ({ page, studio }) => {
  await studio.open("generator=city&seed=8&size=24x24&view=watch");
  await page.getByRole("button", { name: "4×" }).click();
  await page.getByLabel("Guards' strategy").selectOption("Gather");
  await atRest(page);
  await page.getByRole("button", { name: "Half a second on" }).click({ clickCount: 4 });
  await expect(page.getByTestId("standing")).toHaveText("Lost them");
  let before = await picture(page);
  for (const overlay of ["Sight", "Time field", "Plans"]) {
    await toggle(page, overlay).uncheck();
    const after = await picture(page);
    expect(after.equals(before), overlay).toBe(false);
    before = after;
  }

  await page.getByLabel("Intruder", { exact: true }).selectOption("The proof's route");
  await page.getByRole("button", { name: "Go on" }).click();
  await expect(page.getByTestId("ending")).toContainText("Won unseen in 11.5 s");
});

test("any level with guards is played, by clicks on its tiles", async ({ page, studio }) => {
  const hall = fromTiles(9, 9, Array<number>(81).fill(1)).withEntities([
    { type: "start", x: 4, y: 4 },
    { type: "goal", x: 4, y: 1 },
    { type: "guard", x: 8, y: 8 },
  ]);
  await studio.open(`${CITY}&view=sneak`);
  await studio.drop({ "hall.json": JSON.stringify(hall) });
  await expect(page.getByTestId("standing")).toHaveText("Seen");
  await toggle(page, "Turn by turn").check();
  await atRest(page);
  // The goal's pad lies just below the point of its pin.
  const pin = await pinsOf(page, "goal").boundingBox();
  await page.mouse.click((pin?.x ?? 0) + 12, (pin?.y ?? 0) + 36);
  await expect(page.getByTestId("ending")).toContainText("Won in 0.75 s, seen once");
});

test("a saved game goes on where it was, and other text is refused", () => {
  const level = generate("city", { seed: 8, size: "24x24" });
  const begin = () => new Run(Heist.play(level, { seed: 0 }), true);
  const [played, restored] = [begin(), begin()];
  played.order(["step", "south"], ["wait"]);
  played.advance(333.4);
  played.order(["goTo", played.heist.goals[0] as Arrival]);
  for (let frame = 0; frame < 400; frame++) played.advance(16.7);
  expect(played.state.value.sightings).toBeGreaterThan(0);
  restored.restore(played.save());
  expect(restored.heist.figures()).toEqual(played.heist.figures());
  for (const text of ["", "{}", '{"elapsed":1e9,"orders":[]}', '{"orders":[[0,"step","up"]]}']) {
    expect(() => begin().restore(text), text).toThrow();
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a dash for the goal ends in a capture", async ({ page, studio }) => {
    await studio.open(`${CITY}&view=sneak`);
    await atRest(page);
    await pinsOf(page, "goal").tap();
    await expect(page.getByTestId("standing")).toHaveText("Caught");
    await expect(page.getByTestId("ending")).toContainText("Caught after 2.75 s");

    await page.getByRole("button", { name: "Play again" }).tap();
    await expect(page.getByTestId("standing")).toHaveText("Unseen");
    await page.getByRole("button", { name: "Go left" }).tap();
    await expect.poll(() => elapsed(page)).toBeGreaterThan(0);
  });
});
