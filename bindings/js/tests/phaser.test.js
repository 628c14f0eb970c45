import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";
import { Tile, generate } from "levelsmith";
import { build, preview } from "vite";

/** The keys of a shortest walk from the start to the goal. */
function keysThrough({ width, tiles, start, goal }) {
  const steps = Object.entries({ ArrowUp: -width, ArrowRight: 1, ArrowDown: width, ArrowLeft: -1 });
  const ways = new Map([[start.x + width * start.y, []]]);
  for (const [at, keys] of ways) {
    for (const [key, step] of steps) {
      if (tiles[at + step] === Tile.floor && !ways.has(at + step))
        ways.set(at + step, [...keys, key]);
    }
  }
  return ways.get(goal.x + width * goal.y);
}

test("Phaser shows a cave, and its goal leads to the next", async (t) => {
  const outDir = mkdtempSync(join(tmpdir(), "phaser-"));
  t.after(() => rmSync(outDir, { recursive: true }));
  const root = fileURLToPath(new URL("../examples/phaser", import.meta.url));
  const config = { root, logLevel: "error", build: { outDir, minify: false } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());

  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => ["error", "warning"].includes(line.type()) && faults.push(line.text()),
  );
  await page.goto(server.resolvedUrls.local[0]);
  await page.getByText("This is cave 1.").waitFor();

  const level = generate("cave", { size: [40, 24], seed: 1 });
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const greens = await page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 960, 576);
    const middle = (tile) => (24 * Math.floor(tile / 40) + 12) * 960 + 24 * (tile % 40) + 12;
    return Array.from({ length: 40 * 24 }, (_, tile) => data[4 * middle(tile) + 1]);
  });
  const mean = (kind) => {
    const picked = greens.filter((_, tile) => level.tiles[tile] === kind);
    return picked.reduce((sum, green) => sum + green) / picked.length;
  };
  assert(mean(Tile.floor) > mean(Tile.wall) + 40, "floor is drawn lighter than wall");

  for (const key of keysThrough(level)) await page.keyboard.press(key);
  await page.getByText("This is cave 2.").waitFor();
  assert.deepEqual(faults, []);
});
