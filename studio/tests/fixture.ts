import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };

export const ROOT = join(import.meta.dirname, "../..");
export const COMMAND = resolve(ROOT, process.env.LEVELSMITH ?? "target/debug/levelsmith");
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true };

/** What the command prints. It throws unless the command succeeds. */
export function levelsmith(args: string[], input?: string | Uint8Array): string {
  return execFileSync(COMMAND, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
}

/** The fingerprint that the command prints for words such as `cave --seed 1`. */
export function fingerprintOf(words: string, input?: string | Uint8Array): string {
  const line = levelsmith([...words.split(" "), "--format", "fingerprint"], input);
  return line.trim().split("\t")[1] as string;
}

export class Studio {
  readonly url = process.env.STUDIO_URL as string;
  readonly fingerprint: Locator;
  readonly verdict: Locator;
  readonly messages: Locator;

  constructor(readonly page: Page) {
    this.fingerprint = page.getByTestId("fingerprint");
    this.verdict = page.getByTestId("verdict");
    this.messages = page.getByTestId("messages");
  }

  /** Goes to an address such as `generator=cave&seed=1`, and waits for its level. */
  async open(address = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.url}#${address}`);
    await this.settled();
  }

  /** Waits until the level on show is the one that was last asked for. */
  async settled() {
    await expect(this.page.locator(".shell")).toHaveAttribute("data-state", "ready");
  }

  async view(title: string) {
    await this.page.getByRole("tab", { name: title, exact: true }).click();
  }

  /** Drops files, by name, on the page or on `target`. */
  async drop(files: Record<string, string | Uint8Array>, target = this.page.locator(".shell")) {
    const listed = Object.entries(files).map(
      ([name, content]) => [name, Buffer.from(content).toString("base64")] as const,
    );
    const dataTransfer = await this.page.evaluateHandle((listed) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of listed) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    }, listed);
    await target.dispatchEvent("drop", { dataTransfer });
  }

  /** The file that a click on `button` saves. */
  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Where the middle of a tile of a pan-and-zoom canvas is on the page, for the mouse. */
  async tile(x: number, y: number, canvas = this.page.locator(".canvas canvas").first()) {
    await expect(canvas).toHaveAttribute("data-transform");
    return canvas.evaluate(
      async (element, tile) => {
        await new Promise(requestAnimationFrame);
        const [scale = 0, left = 0, top = 0] = `${element.dataset.transform}`
          .split(" ")
          .map(Number);
        const box = element.getBoundingClientRect();
        return {
          x: box.x + left + scale * (tile.x + 0.5),
          y: box.y + top + scale * (tile.y + 0.5),
        };
      },
      { x, y },
    );
  }

  /** Saves the page as `docs/screens/NAME.png`, once nothing is under way. */
  async shoot(name: string) {
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
    await this.page.screenshot({ path: join(ROOT, `docs/screens/${name}.png`) });
  }
}

/** Every test fails on a console error, an uncaught exception or a request to anywhere else. */
export const test = base.extend<{ studio: Studio }>({
  studio: [
    async ({ page, context }, use) => {
      const [studio, faults] = [new Studio(page), [] as string[]];
      context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on("request", (request) => {
        const isOwn = [studio.url, "blob:", "data:"].some((own) => request.url().startsWith(own));
        if (!isOwn) faults.push(`a request for ${request.url()}`);
      });
      await use(studio);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
