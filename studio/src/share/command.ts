/** The command that makes a recipe's level, for a POSIX shell. */

import { type Draft, generatorOf, presetOf } from "../store/recipe";
import { isContent, spell } from "../store/text";

export function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function flag(name: string, value: string): string {
  // Otherwise a value with a dash in front would pass for a flag.
  return `--${name.replaceAll("_", "-")}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
}

export function commandOf(recipe: Draft): string {
  const { name, params } = generatorOf(recipe.generator);
  const hasFiles = params.some((param) => isContent(param) && param.name in recipe.params);
  if (hasFiles || /\p{Cc}/u.test(recipe.seed)) {
    return `levelsmith make - <<'RECIPE'\n${tomlOf(recipe)}\nRECIPE`;
  }
  const preset = presetOf(recipe);
  const entries = Object.entries(recipe.params);
  const flags =
    preset && entries.length > 0
      ? [flag("preset", preset)]
      : entries.map(([key, value]) => flag(key, spell(value)));
  return ["levelsmith", name, flag("seed", recipe.seed), ...flags].join(" ");
}

/** Flags cannot hold files, but a recipe can. Its values are JSON's, but for one letter. */
function tomlOf({ generator, seed, params }: Draft): string {
  const line = ([key, value]: [string, unknown]): string =>
    `${key} = ${JSON.stringify(value, null, 1).replaceAll("\x7f", "\\u007f")}`;
  const head = Object.entries({ generator, revision: generatorOf(generator).revision, seed });
  return [...head.map(line), "[params]", ...Object.entries(params).map(line)].join("\n");
}
