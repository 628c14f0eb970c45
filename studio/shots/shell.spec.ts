import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT, expect, test } from "../tests/fixture";

test("the studio", async ({ page, studio }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await studio.open();
  await studio.shoot("studio");
  await studio.drop({ "trap.dot": readFileSync(join(ROOT, "examples/trap.dot")) });
  await expect(page.locator("dialog canvas")).toHaveAttribute("data-transform");
  await studio.shoot("studio-graph");

  await page.emulateMedia({ colorScheme: "light" });
  await studio.open("generator=city&seed=1&size=40&view=seeds");
  await expect(page.locator(".seeds canvas")).toHaveCount(12);
  await studio.shoot("studio-seeds");

  await studio.open("generator=rooms&seed=4&preset=rotundas");
  await page.getByRole("textbox", { name: "Rooms" }).fill("400");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await studio.shoot("studio-refusal");
});
