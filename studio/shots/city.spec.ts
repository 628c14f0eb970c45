import type { Page } from "@playwright/test";

import { expect, test } from "../tests/fixture";

test.use({ reducedMotion: "reduce" });

async function atRest(page: Page) {
  await expect(page.locator(".city")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".city > canvas")).toHaveAttribute("data-drawing", "false");
}

test("a city by day, and as a planet by night", async ({ page, studio }) => {
  await studio.open("generator=city&seed=3&size=48x48&view=3d");
  await expect(studio.verdict).toContainText(/proved/i);
  await atRest(page);
  await studio.shoot("city");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator(".city").getByRole("button", { name: "Stereographic" }).click();
  await atRest(page);
  await studio.shoot("city-planet");
});

test("a hunt", async ({ page, studio }) => {
  await studio.open("generator=city&seed=4&view=watch");
  await expect(studio.verdict).toContainText(/proved/i);
  await atRest(page);
  await page.getByRole("button", { name: "Half a second on" }).click({ clickCount: 11 });
  await atRest(page);
  await studio.shoot("city-hunt");
});
