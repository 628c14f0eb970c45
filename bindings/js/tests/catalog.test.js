import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { generate, load, make } from "levelsmith";

const catalog = new URL("../../../crates/levelsmith/tests/catalog.tsv", import.meta.url);
const lines = readFileSync(catalog, "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split("\t"));

test("every seed of the catalog keeps its level", () => {
  assert(lines.length > 50);
  for (const [generator, revision, name, params, seed, fingerprint] of lines) {
    const preset = name === "-" ? undefined : name;
    const level = make({
      generator,
      revision: Number(revision),
      preset,
      params: JSON.parse(params),
      seed,
    });
    assert.equal(level.fingerprint, fingerprint, `${generator} ${name} ${params}`);
  }
});

test("a number, a bigint and their text are one seed", () => {
  const of = (seed) => generate("cave", { seed, size: 20 }).fingerprint;
  assert.equal(new Set([7, 7n, "7"].map(of)).size, 1);
  assert.equal(of(2n ** 64n - 1n), of("18446744073709551615"));
  assert.notEqual(of("moria"), of("Moria"));
  const drawn = generate("cave");
  assert.equal(make(drawn.recipe).fingerprint, drawn.fingerprint);
});

test("a worker sends its level back", async () => {
  const script = `import(${JSON.stringify(import.meta.resolve("levelsmith"))}).then(({ generate }) =>
    require("node:worker_threads").parentPort.postMessage(generate("rooms", { seed: 3 }).export("jsonl").bytes))`;
  const bytes = await new Promise((resolve, reject) =>
    new Worker(script, { eval: true }).on("message", resolve).on("error", reject),
  );
  assert.equal(load(bytes).fingerprint, generate("rooms", { seed: 3 }).fingerprint);
});
