import { Playthrough, generate } from "levelsmith";

import { expect, test } from "../tests/fixture";

const ADDRESS = "generator=dungeon&seed=1";
const KEYS: Record<string, string> = {
  north: "ArrowUp",
  east: "ArrowRight",
  south: "ArrowDown",
  west: "ArrowLeft",
};

test.use({ colorScheme: "dark", reducedMotion: "reduce" });

test("a trap, and the drag before one", async ({ page, studio }) => {
  await studio.open(`${ADDRESS}&view=dungeon`);
  const map = page.locator(".dungeon-map .canvas canvas");
  const [from, to] = [await studio.tile(19.5, 9, map), await studio.tile(22.5, 9, map)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await expect(page.getByTestId("narration")).toContainText("A trap");
  await studio.shoot("dungeon-drag");
  await page.keyboard.press("Escape");
  await page.mouse.up();

  await page.getByRole("button", { name: "Make a trap" }).click();
  await page.getByRole("list", { name: "Steps" }).getByRole("button").last().click();
  await expect(studio.verdict).toContainText(/softlock/i);
  await studio.shoot("dungeon-trap");
});

test("a game, just before the boss", async ({ page, studio }) => {
  await studio.open(`${ADDRESS}&view=play`);
  await expect(page.locator(".dungeon-game > canvas")).toBeFocused();
  const game = new Playthrough(generate("dungeon", { seed: 1 }));
  const inputs = game.winningInputs() ?? [];
  const says = inputs.map((input) => game.play(input).says);
  for (const [index, input] of inputs.slice(0, says.indexOf("beat the boss") - 2).entries()) {
    if (input !== "use" || !says[index]?.startsWith("take")) {
      await page.keyboard.press(KEYS[input] ?? "Space");
    }
  }
  await studio.shoot("dungeon-play");
});
