import assert from "node:assert/strict";
import { test } from "node:test";

import * as ls from "levelsmith";

const row = (length) =>
  Array.from({ length }, (_, x) => ({ x, y: 0, height: 1, target: x === length - 1 }));
const draft = { rules: "reach", cubes: row(3), start: { x: 0, y: 0, facing: "east" } };

test("a puzzle goes to plain data and back unchanged", () => {
  for (const preset of ["walkways", "terraces", "lanterns"]) {
    const level = ls.generate("puzzle", { preset, seed: 6 });
    assert.equal(ls.fromBoard(ls.boardOf(level)).fingerprint, level.fingerprint);
  }
});

test("a playback is the run, with its beats", () => {
  const level = ls.fromBoard(draft);
  const { beats, repeats_from, ...run } = ls.playback(level, "1L1|W");
  assert.deepEqual(run, level.run("1L1|W"));
  assert.equal(repeats_from, null);
  assert.deepEqual(
    beats.map(({ effect, at, caller }) => `${effect} ${at.x} ${caller}`),
    ["called 0 null", "walked 1 0", "turned 1 null", "called 1 null", "fell 1 3"],
  );
});

test("hints lead to par, and little work proves nothing", () => {
  const level = ls.fromBoard({ ...draft, cubes: row(13) });
  const { programs, par } = ls.shortest(level);
  assert.equal(par, level.solve().par);
  assert.deepEqual(ls.hintToward(level, programs.at(-1), programs), { do: "nothing" });
  assert.equal(ls.hintToward(level, `L${programs[0]}`, programs).do, "remove");
  assert.equal(ls.hintToward(level, "", []), undefined);
  assert.throws(() => ls.hintToward(level, "", ["W"]), /W does not win/);
  const lanterns = ls.generate("puzzle", { preset: "lanterns", seed: 6 });
  assert.equal(ls.shortest(lanterns, 1).optimal, false);
});

test("evolution ends on a board that its program wins", () => {
  const evolution = new ls.Evolution({ seed: 1 });
  const { program, accepted, best } = [...evolution].at(-1);
  assert.deepEqual([accepted, best, evolution.breed()], [true, 5, undefined]);
  assert.ok(ls.fromBoard(evolution.champion).run(program).won);
  evolution.free();
});

test("bad boards, packs and breeds are refused by name", () => {
  const far = (x, y) => ({ cubes: [...row(1), { x, y, height: 1, target: false }] });
  for (const [change, words] of [
    [{ cubes: [] }, /start at 0,0 is on no cube/],
    [far(0, 0), /two cubes at 0,0/],
    [far(9000, 9000), /too far apart/],
    [far(2 ** 31 - 1, 0), /past 1,000,000/],
    [{ rules: "light" }, /`rules`/],
    [{ rules: "lights", void: "loses" }, /cannot fall/],
    [{ slots: [0] }, /main needs at least one slot/],
    [{ solution: "X" }, /`solution`/],
    [{ slot: [1] }, /unknown field `slot`/],
  ]) {
    assert.throws(() => ls.fromBoard({ ...draft, ...change }), {
      name: "LevelsmithError",
      message: words,
    });
  }
  assert.equal(ls.fromBoard({ ...draft, ...far(15_999, 0) }).width, 16_000);
  assert.throws(() => ls.makePack({ count: 2 }), { param: "count" });
  assert.throws(() => ls.makePack({ height: 0 }), { param: "height" });
  assert.throws(() => new ls.Evolution({ preset: "walkways" }), { param: "method" });
  assert.throws(() => new ls.Evolution({ mutation: 2 }), { param: "mutation" });
  assert.throws(() => ls.shortest(ls.fromBoard(draft), NaN), RangeError);
  assert.throws(() => ls.playback({}, "W"), TypeError);
});
