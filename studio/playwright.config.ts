import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
if (!chromium) throw new Error("the studio's tests need `chromium` on the PATH");

export default defineConfig({
  globalSetup: "./tests/serve.ts",
  projects: ["tests", "shots", "bench"].map((name) => ({ name, testDir: name })),
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // CI shares its cores with a compiler. A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1360, height: 820 },
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: chromium,
      args: [
        "--use-gl=angle",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        // Without a graphics card, only WebGL gains from imitating one.
        "--disable-accelerated-2d-canvas",
        "--disable-gpu-compositing",
      ],
    },
  },
});
