/**
 * Makes the presets' levels while the studio is built. Some of the smallest take seconds to find,
 * which no visitor should spend on a thumbnail. Large ones are quicker to make than to fetch.
 */

import type { Plugin } from "vite";

const ID = "virtual:presets";
const SEED = "3";
const MOST_LETTERS = 3000;

export function presets(): Plugin {
  return {
    name: "presets",
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const { describe, make } = await import("levelsmith");
      const sources = describe().generators.map(({ name: generator, presets }) => [
        generator,
        presets.map(({ name: preset }) => {
          const recipe = { generator, preset, seed: SEED };
          const level = JSON.parse(make(recipe).toString("jsonl")) as Record<string, unknown>;
          // The record of a long evolution is many times the size of its puzzle.
          const file = JSON.stringify({ ...level, evolution: undefined });
          return file.length <= MOST_LETTERS ? file : recipe;
        }),
      ]);
      return `export default ${JSON.stringify(Object.fromEntries(sources))};`;
    },
  };
}
