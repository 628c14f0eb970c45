import type { Page } from "@playwright/test";

import { expect, test } from "../tests/fixture";

async function atRest(page: Page) {
  await expect(page.locator(".pz-scene canvas")).toHaveAttribute("data-drawing", "false");
}

test("the game", async ({ page, studio }) => {
  await studio.open("generator=puzzle&seed=11&view=play");
  await expect(page.getByTestId("par")).toContainText("Proved");
  await page.keyboard.type("11R2211R2L1|WWLW|WWRW");
  await page.keyboard.type(".".repeat(28));
  await atRest(page);
  await studio.shoot("puzzle-play");
});

test.describe(() => {
  test.use({ colorScheme: "dark" });

  test("lamps", async ({ page, studio }) => {
    await studio.open(
      "generator=puzzle&seed=6&rules=lights&slots=5,4,3&par=9..10&height=3&view=play",
    );
    await expect(page.getByTestId("par")).toContainText("Proved");
    await page.keyboard.type("22112|JWS|L1");
    await page.keyboard.type(".".repeat(19));
    await page.getByRole("button", { name: "Turn the board" }).click();
    await atRest(page);
    await studio.shoot("puzzle-lamps");
  });
});

test("drawing", async ({ page, studio }) => {
  await studio.open("generator=puzzle&seed=5&height=4&size=14x11&view=draw");
  await expect(page.getByTestId("par")).toContainText("Proved");
  await studio.shoot("puzzle-draw");
});

test("evolution", async ({ page, studio }) => {
  await studio.open("generator=puzzle&seed=24&view=evolve");
  await page.getByRole("group", { name: "Algorithm" }).getByText("Classic").click();
  await page.getByRole("button", { name: "Skip to the end" }).click();
  await expect(page.getByTestId("generation")).toHaveText("Generation 2999");
  await atRest(page);
  await studio.shoot("puzzle-evolve");
});
