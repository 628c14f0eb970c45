import assert from "node:assert/strict";
import { test } from "node:test";

import * as ls from "levelsmith";

test("a refusal has the command's words and names its parameter", () => {
  const refusal = (params, fields) =>
    assert.throws(() => ls.generate("cave", params), { name: "LevelsmithError", ...fields });
  refusal({ fil: 0.4 }, { reason: "unknown parameter `fil`", help: "did you mean `fill`?" });
  refusal({ fill: 7 }, { param: "fill", kind: "input" });
  for (const fill of [NaN, Infinity, {}, [], true, "much"]) refusal({ fill }, { param: "fill" });
  refusal({ preset: 3 }, { param: "preset" });
  refusal({ seed: "" }, { param: "seed" });
  refusal({ size: new Uint8Array(3) }, { param: "size" });
  assert.throws(() => ls.make({ generator: "cave", revision: 99 }), { param: "revision" });
  assert.throws(() => ls.generate("cave").export("json", { scale: 3 }), /`scale` is for pictures/);
  assert.throws(
    () => new ls.Plan("cave", { size: 2000 }).batch(0, 2 ** 20),
    /do not fit in memory/,
  );
});

test("a slip is not passed over", () => {
  const level = ls.generate("cave", { seed: 1, size: 20 });
  assert.throws(() => level.draw({ scal: 2 }), { param: "scal", help: /scale/ });
  assert.throws(() => new ls.Plan("cave").batch(0, 1, { height: true }), { param: "height" });
  assert.throws(() => ls.load("#.#", { file: {} }), { param: "file" });
  assert.throws(() => level.draw({ entities: "no" }), /a boolean/);
  assert.throws(() => level.export("tmx", { terrains: new Map([["wall", "Sea"]]) }), /not Map/);
  assert.throws(() => level.withEntities([{ type: "x", x: 0, y: 0, tags: new Set() }]), /not Set/);
  assert.throws(() => ls.Heist.play(level, { guards: 1 }).advance(2 ** 31), RangeError);
});

test("no argument of any call crashes it", () => {
  const city = ls.generate("city", { seed: 1, size: 24 });
  const [plan, guards] = [new ls.Plan("cave", { size: 8 }), new ls.Guards(city)];
  const puzzle = ls.load("S..G");
  const calls = [
    (odd) => ls.generate(odd),
    (odd) => ls.generate("cave", odd),
    (odd) => ls.generate("cave", { seed: odd, size: 8 }),
    (odd) => ls.generate("cave", { size: odd }),
    (odd) => ls.generate("cave", { mask: odd }),
    (odd) => ls.make(odd),
    (odd) => ls.load(odd),
    (odd) => ls.load("#.#", odd),
    (odd) => ls.load("#.#", { files: odd }),
    (odd) => ls.checkFile(odd),
    (odd) => ls.readRecipe(odd),
    (odd) => ls.content("cave", odd, "#"),
    (odd) => ls.fromTiles(odd, 1, [1]),
    (odd) => ls.fromTiles(1, 1, odd),
    (odd) => ls.fromTiles(1, 1, [1], odd),
    (odd) => plan.batch(odd, 1),
    (odd) => plan.batch(1, odd),
    (odd) => puzzle.run(odd),
    (odd) => puzzle.solve(odd),
    (odd) => puzzle.export(odd),
    (odd) => puzzle.export("tmx", { tileset: odd }),
    (odd) => puzzle.export("tmx", { terrains: odd }),
    (odd) => puzzle.withEntities(odd),
    (odd) => puzzle.draw({ x: odd }),
    (odd) => puzzle.draw({ width: odd }),
    (odd) => puzzle.draw({ entities: odd, scale: odd }),
    (odd) => city.simulate({ timed: true, games: odd }),
    (odd) => new ls.Guards(odd),
    (odd) => new ls.Guards(city, { guards: odd }),
    (odd) => guards.tick(odd),
    (odd) => guards.report(odd),
    (odd) => guards.sees({ x: odd, y: 0 }),
    (odd) => guards.sees({ x: 0, y: 0, z: odd }),
  ];
  const oddities = [
    undefined,
    null,
    -1,
    0.5,
    NaN,
    2 ** 40,
    1n << 70n,
    "x",
    {},
    [null],
    () => 0,
    Symbol(),
    city,
  ];
  for (const call of calls) {
    const refusals = oddities.flatMap((odd) => {
      try {
        call(odd);
        return [];
      } catch (error) {
        return [error];
      }
    });
    assert(refusals.length >= 8, `${call}: ${refusals.length}`);
    for (const error of refusals) {
      assert(
        ["TypeError", "RangeError", "LevelsmithError"].includes(error.name),
        `${call}: ${error}`,
      );
    }
  }
  assert.equal(city.check().verdict, "proved");
});
