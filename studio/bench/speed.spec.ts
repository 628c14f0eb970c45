/** Prints the rows of the studio's table of speeds. It judges nothing. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "@playwright/test";
import { describe } from "levelsmith";

import { ROOT, expect, test } from "../tests/fixture";

const CHANGES = 41;
const VISITS = 3;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Notes the time at which a level is first drawn. A canvas marks itself whenever it has drawn. */
function watchFirstPicture() {
  new MutationObserver((_, observer) => {
    performance.mark("first-picture");
    observer.disconnect();
  }).observe(document, { subtree: true, attributeFilter: ["data-transform"] });
}

/**
 * Changes the seed at the start of a frame, which is when a browser delivers input. So the time to
 * the picture includes the wait for the next frame, 16.7 ms at 60 a second.
 */
function timeChanges(page: Page) {
  return page.evaluate(async (count) => {
    const find = (selector: string) => document.querySelector(selector) as HTMLElement;
    const mutation = (target: Node, what: MutationObserverInit) =>
      new Promise<number>((resolve) =>
        new MutationObserver((_, observer) => {
          resolve(performance.now());
          observer.disconnect();
        }).observe(target, what),
      );
    // This runs first in every frame, so the rest up to a canvas's mark is its drawing.
    let frameStart = 0;
    const noteFrame = () => {
      frameStart = performance.now();
      requestAnimationFrame(noteFrame);
    };
    noteFrame();
    const timings = [];
    for (let change = 0; change < count; change++) {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      find("[aria-label='Next seed']").click();
      const made = await mutation(find("[data-testid=fingerprint]"), {
        subtree: true,
        characterData: true,
      });
      const drawn = await mutation(find(".stage"), {
        subtree: true,
        attributeFilter: ["data-transform"],
      });
      timings.push({ made: made - start, drawing: drawn - frameStart, drawn: drawn - start });
    }
    return timings;
  }, CHANGES);
}

test("speed", async ({ browser, studio }) => {
  test.setTimeout(600_000);
  const rows = [
    "| Generator | Change to level | Drawing | Change to picture | First level | Download | Gzipped |",
    "|---|--:|--:|--:|--:|--:|--:|",
  ];
  for (const { name } of describe().generators) {
    const [firsts, fetched] = [[] as number[], new Set<string>()];
    let timings: Awaited<ReturnType<typeof timeChanges>> = [];
    for (let visit = 1; visit <= VISITS; visit++) {
      // A new context has nothing in its cache.
      const context = await browser.newContext();
      const page = await context.newPage();
      context.on("request", (request) => fetched.add(request.url().split("#")[0] ?? ""));
      await page.addInitScript(watchFirstPicture);
      await page.goto(`${studio.url}#generator=${name}&seed=1`);
      const first = await page.waitForFunction(
        () => performance.getEntriesByName("first-picture")[0]?.startTime,
      );
      firsts.push((await first.jsonValue()) ?? NaN);
      if (visit === VISITS) {
        await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
        timings = await timeChanges(page);
      }
      await context.close();
    }
    const files = [...fetched]
      .filter((url) => url.startsWith(studio.url))
      .map((url) =>
        readFileSync(join(ROOT, "studio/dist", url.slice(studio.url.length) || "index.html")),
      );
    const megabytes = (all: Buffer[]) => `${(Buffer.concat(all).length / 1e6).toFixed(2)} MB`;
    const of = (key: "made" | "drawing" | "drawn") => median(timings.map((timing) => timing[key]));
    const cells = [
      name,
      `${of("made").toFixed(1)} ms`,
      `${of("drawing").toFixed(1)} ms`,
      `${of("drawn").toFixed(1)} ms`,
      `${median(firsts).toFixed(0)} ms`,
      megabytes(files),
      megabytes(files.map((file) => gzipSync(file))),
    ];
    rows.push(`| ${cells.join(" | ")} |`);
  }
  console.log(`\nChromium ${browser.version()}\n\n${rows.join("\n")}\n`);
});
