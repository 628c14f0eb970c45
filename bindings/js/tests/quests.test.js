import assert from "node:assert/strict";
import { test } from "node:test";

import { Playthrough, atlasOf, generate, load, lockGraph, signOf } from "levelsmith";

const hall = load("......").withEntities([
  { type: "item", item: "red-key", x: 0, y: 0 },
  { type: "start", x: 1, y: 0 },
  { type: "door", x: 3, y: 0, needs: [{ item: "red-key" }] },
  { type: "goal", x: 5, y: 0 },
]);

test("a game says why not, and its copy goes its own way", () => {
  const game = new Playthrough(hall);
  const copy = new Playthrough(game);
  const [, refusal] = game.route({ x: 3, y: 0 }).map((input) => game.play(input));
  assert.deepEqual(refusal, { event: "barred", entity: 2, says: "the door needs the red key" });
  copy.winningInputs().forEach((input) => copy.play(input));
  assert.deepEqual([game.place, game.won, copy.won], [{ x: 2, y: 0, floor: 0 }, false, true]);
  const held = [{ item: "red-key", count: 1 }];
  assert.deepEqual(copy.progress, { held, taken: [0], open: [2], flipped: [] });
});

test("a dungeon's witness replays to its goal", () => {
  const level = generate("dungeon", { preset: "tower", seed: 1 });
  const { report, game, inputs } = Playthrough.witness(level);
  inputs.forEach((input) => game.play(input));
  assert.deepEqual([report.verdict, game.won], ["proved", true]);
  assert.deepEqual([atlasOf(level), atlasOf(hall)], [level.blocks.dungeon, undefined]);
});

test("the graph of locks parts a hall at its door", () => {
  const { zones, gates, tiles } = lockGraph(hall);
  assert.deepEqual(zones, [[0, 1], [], [3]]);
  assert.deepEqual([...tiles], [0, 0, 0, -1, 1, 2]);
  assert.deepEqual(gates, [
    { zones: [0, 1], one_way: false, entities: [2] },
    { zones: [1, 2], one_way: true, entities: [] },
  ]);
});

test("bad inputs, levels and icons are refused", () => {
  const game = new Playthrough(hall);
  assert.throws(() => game.play("up"), RangeError);
  assert.throws(() => game.play(), TypeError);
  assert.equal(game.play(99).event, "idle");
  assert.equal(game.route({ x: -5, y: 2 ** 31 - 1 }), undefined);
  assert.throws(() => new Playthrough(load("...")), /no start/);
  assert.throws(() => signOf(hall, hall.entities[0], 0), /1 to 1024 pixels/);
  assert.equal(signOf(hall, hall.entities[2], 8).name, "red key door");
});
