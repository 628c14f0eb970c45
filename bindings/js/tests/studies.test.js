import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { blind, generate, invite, load, readStudy, writeStudy } from "levelsmith";

test("the manual's example of a playtest runs", () => {
  const page = readFileSync(new URL("../../../docs/playtests.md", import.meta.url), "utf8");
  const input = page.split("```js\n")[1].split("```")[0];
  const options = { input, cwd: import.meta.dirname, encoding: "utf8" };
  const printed = execFileSync(process.execPath, ["--input-type=module"], options);
  assert.match(printed, /^\[ 1 \] \[ 2 \] \d+$/m);
});

test("an unfinished study is saved and read, but invites nobody", () => {
  const levels = [{ name: "Hall", origin: "drawn", level: load("S.G").toJSON() }];
  const study = { title: "Draft", seed: "1", cap: 60, players: 2, tutorials: [], levels };
  assert.deepEqual(readStudy(writeStudy(study)), study);
  assert.throws(() => invite(study), { name: "LevelsmithError", param: "levels" });
  assert.throws(() => invite("study"), TypeError);
});

test("a blinded puzzle is won by the same program, and states no par", () => {
  const level = generate("puzzle", { seed: 1, par: 8 });
  const blinded = blind(level);
  assert.deepEqual(blinded.blocks, { puzzle: { rules: "reach", slots: [12, 4, 4] } });
  assert.equal(blinded.recipe, undefined);
  assert.ok(blinded.run(level.blocks.puzzle.solution).won);
});
