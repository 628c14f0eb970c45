import type { Locator, Page } from "@playwright/test";
import { CaveMaking, type Level, Plan, generate } from "levelsmith";

import { PHONE, type Studio, expect, test } from "./fixture";

interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

const WHOLE = { x: 0, y: 0, width: 80, height: 48 };

const canvasOf = (within: Page | Locator) => within.locator(".canvas canvas").first();
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const figure = (within: Page | Locator, name: string) =>
  within.locator(`dt:text-is("${name}") + dd`);
const idle = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);

/** The colour in the middle of each tile of `area`, as the canvas shows it. */
async function colours(canvas: Locator, area: Area) {
  const all = await canvas.evaluate(async (element: HTMLCanvasElement, { x, y, width, height }) => {
    await new Promise(requestAnimationFrame);
    const [scale = 0, left = 0, top = 0] = `${element.dataset.transform}`.split(" ").map(Number);
    const image = element.getContext("2d")?.getImageData(0, 0, element.width, element.height);
    return Array.from({ length: width * height }, (_, index) => {
      const column = Math.floor(left + scale * (x + (index % width) + 0.5));
      const row = Math.floor(top + scale * (y + Math.floor(index / width) + 0.45));
      const at = 4 * (row * element.width + column);
      return image?.data.slice(at, at + 4).join() ?? "";
    }).join(" ");
  }, area);
  return all.split(" ");
}

/** How many tiles look otherwise than the level has them, apart from those under a pin. */
async function mismatches(canvas: Locator, level: Level, corner = { x: 0, y: 0 }) {
  const { width, height, tiles, entities } = level;
  const seen = await colours(canvas, { ...corner, width, height });
  return seen.filter((colour, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (entities.some((pin) => Math.hypot(pin.x - x, pin.y - y) < 3.5)) return false;
    return !colour.endsWith(",255") || parseInt(colour) > 128 !== (tiles[index] === 1);
  }).length;
}

async function drag(studio: Studio, from: [number, number], to: [number, number]) {
  const [start, end] = [await studio.tile(...from), await studio.tile(...to)];
  await studio.page.mouse.move(start.x, start.y);
  await studio.page.mouse.down();
  await studio.page.mouse.move(end.x, end.y, { steps: 3 });
}

/** The rows of a mask of 80x48 with `mark` where `isMarked` says. */
const mask = (mark: string, isMarked: (x: number, y: number) => boolean) =>
  Array.from({ length: 48 }, (_, y) =>
    Array.from({ length: 80 }, (_, x) => (isMarked(x, y) ? mark : "?")).join(""),
  );

test("steps through a cave's making, up to the level itself", async ({ page, studio }) => {
  const params = { fill: 0.46, death_limit: 4, loops: 2, secrets: 2 };
  const { stages, level } = new CaveMaking(new Plan("cave", params), 4);
  await studio.open("generator=cave&seed=4&fill=0.46&death_limit=4&loops=2&secrets=2&view=stages");
  const [canvas, caption] = [canvasOf(page), page.getByTestId("caption")];
  await expect(caption).toContainText("Finished cave");
  await expect(studio.fingerprint).toHaveText(level.fingerprint);

  const shades = async () => new Set(await colours(canvas, WHOLE)).size;
  const overlaid = await shades();
  await page.getByRole("switch", { name: "Regions" }).uncheck();
  await expect.poll(shades).toBeLessThan(overlaid - 5);
  expect(await mismatches(canvas, level)).toBeGreaterThan(0);
  await page.getByRole("switch", { name: "Tunnels" }).uncheck();
  await expect.poll(() => mismatches(canvas, level)).toBe(0);

  await canvas.press("Home");
  const field = generate("cave", { seed: 4, fill: 0.46, generations: 0, connect: "none" });
  await expect.poll(() => mismatches(canvas, field)).toBe(0);
  for (const { caption: text, counts } of stages.slice(1)) {
    await page.keyboard.press(".");
    await expect(caption).toContainText(text);
    await expect(figure(page, "Floor")).toContainText(`${counts[0]?.[1].toLocaleString("en")} (`);
  }
  await page.keyboard.press("PageUp");
  await expect(caption).toContainText("2 secret rooms");
  await button(page, "Tunnels").click();
  await expect(caption).toContainText("join");
  await page.getByRole("slider", { name: "Stage" }).click({ position: { x: 2, y: 8 } });
  await expect(caption).toContainText("Starting field");
});

test("plays and pauses the diggers, and stops at the end", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=1&method=diggers&view=stages");
  const [slider, caption] = [
    page.getByRole("slider", { name: "Stage" }),
    page.getByTestId("caption"),
  ];
  await button(page, "Play").click();
  await expect(figure(page, "Diggers")).toHaveText("4");
  await expect.poll(async () => Number(await slider.inputValue())).toBeGreaterThan(3);
  await canvasOf(page).press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await slider.press("End");
  await slider.press("ArrowLeft");
  await expect(caption).toContainText("Tunnels");
  await slider.press("Space");
  await expect(caption).toContainText("Finished cave");
  await expect(button(page, "Play")).toBeVisible();
});

test("compares two caves of one seed and size, under one camera", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=5&size=60x40&view=compare");
  const [left, right] = [
    page.getByRole("region", { name: "Left" }),
    page.getByRole("region", { name: "Right" }),
  ];
  await right.getByRole("combobox").selectOption("Hive (preset)");
  const hive = generate("cave", { preset: "hive", size: "60x40", seed: 5 });
  await expect.poll(() => mismatches(canvasOf(right), hive)).toBe(0);
  expect(await mismatches(canvasOf(left), generate("cave", { size: "60x40", seed: 5 }))).toBe(0);
  const floor = hive.tiles.filter(Boolean).length;
  await expect(figure(right, "Floor")).toHaveText(`${(floor / 24).toFixed(1)}%`);

  const before = `${await canvasOf(right).getAttribute("data-transform")}`;
  await canvasOf(left).press("+");
  await expect(canvasOf(right)).not.toHaveAttribute("data-transform", before);
  const after = `${await canvasOf(left).getAttribute("data-transform")}`;
  await expect(canvasOf(right)).toHaveAttribute("data-transform", after);
  await button(page, "Use the right cave").click();
  await expect(studio.fingerprint).toHaveText(hive.fingerprint);
});

test("scrolls an endless cave without seams, in bounded memory", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=3&size=32x32&method=diggers&view=endless");
  await expect(page.getByText("This cave cannot go on for ever")).toBeVisible();
  await page.locator(".stage").getByRole("button", { name: "Automaton" }).click();
  const canvas = canvasOf(page);
  const shows = async (x: number, y: number, seed = 3) => {
    const chunk = generate("cave", { seed, size: "32x32", chunk: `${x},${y}` });
    await expect.poll(() => mismatches(canvas, chunk, { x: 32 * x, y: 32 * y })).toBe(0);
  };
  await shows(0, 0);
  await shows(-1, 0);
  await button(page, "Next seed").click();
  await shows(0, 0, 4);
  await page.keyboard.press("Control+z");
  await drag(studio, [50, 40], [-14, 8]);
  await page.mouse.up();
  await expect(figure(page, "Chunk in the middle")).toHaveText("2,1");
  await shows(2, 1);
  await shows(2, 2);

  for (let step = 0; step < 36; step++) await page.keyboard.press("ArrowLeft");
  await idle(page);
  const count = async (name: string) => Number(await figure(page, name).textContent());
  expect(await count("Made so far")).toBeGreaterThan(9 * 9);
  expect(await count("In memory")).toBeLessThanOrEqual(9 * 9);
  const hasGaps = await canvas.evaluate(async (element: HTMLCanvasElement) => {
    await new Promise(requestAnimationFrame);
    const image = element.getContext("2d")?.getImageData(0, 0, element.width, element.height);
    return image?.data.some((byte, at) => at % 4 === 3 && byte !== 255);
  });
  expect(hasGaps).toBe(false);

  const chunk = `${await figure(page, "Chunk in the middle").textContent()}`;
  await button(page, "Open this chunk").click();
  await expect(studio.fingerprint).toHaveText(
    generate("cave", { seed: 3, size: "32x32", chunk }).fingerprint,
  );
});

test("paints a mask that the cave follows, to undo and to share", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=2&view=mask");
  const plain = generate("cave", { seed: 2 }).fingerprint;
  await page.getByRole("slider", { name: "Brush size" }).press("Home");
  await drag(studio, [0, 20], [40, 20]);
  const line = mask(".", (x, y) => y === 20 && x >= 1 && x <= 40);
  const painted = generate("cave", { seed: 2, mask: line }).fingerprint;
  await expect(studio.fingerprint).toHaveText(painted);
  await page.mouse.up();

  await button(page, "Wall").click();
  await drag(studio, [60, 0], [60, 47]);
  await page.mouse.up();
  await expect(page.getByRole("region", { name: "Mask" }).getByRole("alert")).toContainText(
    "no way",
  );
  await page.keyboard.press("Control+z");
  await expect(figure(page, "Cells of wall")).toHaveText("0");
  await expect(studio.fingerprint).toHaveText(painted);
  await studio.settled();
  await expect(page).toHaveURL(/mask=/);
  const address = page.url();
  await page.keyboard.press("Control+z");
  await expect(studio.fingerprint).toHaveText(plain);

  await studio.open(new URL(address).hash.slice(1));
  await expect(studio.fingerprint).toHaveText(painted);
  const saved = await studio.download(button(page, "Save the mask as text"));
  expect(saved.bytes.toString()).toBe(`${line.join("\n")}\n`);
  await button(page, "Clear").click();
  await expect(studio.fingerprint).toHaveText(plain);
});

test("keeps what is painted by keys, and rolls the rest", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=2&view=mask");
  await canvasOf(page).focus();
  await page.keyboard.type("3[[");
  // While Shift is held it is one stroke, which keeps from the level that it began on.
  await page.keyboard.down("Shift");
  for (const key of ["Space", ...Array(8).fill("ArrowRight")]) await page.keyboard.press(key);
  await page.keyboard.up("Shift");
  await expect(figure(page, "Cells kept")).toHaveText("29");
  await studio.settled();
  await button(page, "Roll the rest").press("Enter");
  await expect(page).not.toHaveURL(/seed=2&/);

  const seed = `${new URLSearchParams(new URL(page.url()).hash.slice(1)).get("seed")}`;
  const kept = mask("=", (x, y) => Math.abs(y - 24) + Math.max(40 - x, x - 48, 0) <= 1);
  const keep = generate("cave", { seed: 2 }).toString().trim().split("\n");
  await expect(studio.fingerprint).toHaveText(
    generate("cave", { seed, mask: kept, keep }).fingerprint,
  );
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger paints, and two only move the map", async ({ page, studio }) => {
    await studio.open("generator=cave&seed=2&size=600x400&view=mask");
    const before = `${await studio.fingerprint.textContent()}`;
    const { x, y } = await studio.tile(300, 200);
    const screen = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...offsets: number[]) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
      });
    const fitted = `${await canvasOf(page).getAttribute("data-transform")}`;
    await touch("touchStart", -20);
    await touch("touchMove", -40);
    await expect(figure(page, "Cells of floor")).not.toHaveText("0");
    await touch("touchStart", -40, 20);
    await touch("touchMove", -80, 60);
    await touch("touchEnd");
    await expect(canvasOf(page)).not.toHaveAttribute("data-transform", fitted);
    await expect(figure(page, "Cells of floor")).toHaveText("0");

    await page.touchscreen.tap(x, y);
    await expect(figure(page, "Cells of floor")).toHaveText("21");
    await expect(studio.fingerprint).not.toHaveText(before);
    await studio.settled();
    await button(page, "Clear").tap();
    await expect(studio.fingerprint).toHaveText(before);
  });
});
