import { expect, test } from "../tests/fixture";

test("stages", async ({ page, studio }) => {
  await studio.open(
    "generator=cave&seed=4&size=80x64&fill=0.46&death_limit=4&loops=3&secrets=3&view=stages",
  );
  await expect(page.getByTestId("caption")).toBeVisible();
  await studio.shoot("caves-stages");
});

test("compare", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=5&size=56x80&view=compare");
  await page.getByLabel("Right cave", { exact: true }).selectOption("Warren (preset)");
  await studio.shoot("caves-compare");
});

test("endless", async ({ page, studio }) => {
  await studio.open(
    "generator=cave&seed=underworld&size=48x48&fill=0.47&death_limit=4&view=endless",
  );
  await page.getByRole("switch", { name: "Show borders" }).check();
  await studio.shoot("caves-endless");
});

test("mask", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=2&size=80x64&view=mask");
  async function stroke(brush: string, size: number, ...tiles: [number, number][]) {
    await page.getByRole("button", { name: brush, exact: true }).click();
    await page.getByRole("slider", { name: "Brush size" }).fill(`${size}`);
    for (const [index, tile] of tiles.entries()) {
      const { x, y } = await studio.tile(...tile);
      await page.mouse.move(x, y);
      if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
    await studio.settled();
  }
  await stroke("Keep", 17, [12, 12], [12, 50]);
  await stroke("Floor", 21, [52, 30]);
  await stroke("Floor", 3, [52, 30], [66, 48], [72, 56]);
  await stroke("Wall", 5, [52, 30]);
  await stroke("Wall", 5, [34, 50], [32, 28], [42, 14], [62, 13]);
  await studio.shoot("caves-mask");
});
