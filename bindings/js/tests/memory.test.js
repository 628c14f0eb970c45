import assert from "node:assert/strict";
import { test } from "node:test";

import * as ls from "levelsmith";

test("a long loop fills no memory, and levels that were put out come back", () => {
  const first = ls.generate("cave", { seed: 1, size: 20 });
  let edited = first;
  for (let x = 0; x < 10_000; x++) edited = edited.withEntities([{ type: "x", x: x % 20, y: 0 }]);
  const kept = [first, ls.load(first.toString("json")), edited];
  const files = kept.map((level) => level.toString("json"));
  // Together these would take 600 MB.
  const plan = new ls.Plan("cave", { size: 4000, generations: 0, connect: "none" });
  const before = process.memoryUsage.rss();
  for (let seed = 0; seed < 300; seed++) plan.generate(seed);
  assert(process.memoryUsage.rss() - before < 250e6);
  assert.deepEqual(
    kept.map((level) => level.toString("json")),
    files,
  );
});

test("what is freed says so, and may be freed again", () => {
  const cave = ls.generate("cave", { seed: 1, size: 20 });
  const uses = [
    [new ls.Guards(cave, { guards: 1 }), "now"],
    [ls.Heist.play(cave, { guards: 1 }), "state"],
    [new ls.Playthrough(cave), "place"],
  ];
  for (const [thing, part] of uses) {
    thing.free();
    thing.free();
    assert.throws(() => thing[part], { name: "TypeError", message: /after `free`/ });
  }
});

test("memory that runs out is an error, after which levels still work", () => {
  const cave = ls.generate("cave", { seed: 1, size: 20 });
  const [file, guards] = [cave.toString("json"), new ls.Guards(cave, { guards: 1 })];
  assert.throws(() => ls.load(new Uint8Array(2 ** 31)), {
    name: "LevelsmithError",
    message: /memory of WebAssembly/,
  });
  assert.throws(() => guards.tick(1), /began anew/);
  guards.free();
  assert.equal(cave.toString("json"), file);
  assert.equal(ls.load(file).check().verdict, "proved");
});
