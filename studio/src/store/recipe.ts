/** Recipes as the controls hold them: only what differs from the defaults. */

import {
  type Declaration,
  type Description,
  type GeneratorDescription,
  type Json,
  LevelsmithError,
  describe,
} from "levelsmith";

export type Params = Record<string, Json>;

/** New values, where `undefined` stands for the default. */
export type Changes = Record<string, Json | undefined>;

export interface Draft {
  generator: string;
  /** As the user wrote it. */
  seed: string;
  params: Params;
}

let described: Description | undefined;

export function description(): Description {
  return (described ??= describe());
}

export function isGenerator(name: string): boolean {
  return description().generators.some((generator) => generator.name === name);
}

export function generatorOf(name: string): GeneratorDescription {
  const { generators } = description();
  const found = generators.find((generator) => generator.name === name);
  if (found) return found;
  const names = generators.map((generator) => generator.name).join(", ");
  throw new LevelsmithError(`unknown generator \`${name}\``, "input", `use one of ${names}`);
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** A parameter's value, be it the default. */
export function valueOf({ generator, params }: Draft, name: string): Json | undefined {
  return params[name] ?? generatorOf(generator).params.find((one) => one.name === name)?.default;
}

export function applies(recipe: Draft, { when }: Declaration): boolean {
  return !when || when.values.includes(String(valueOf(recipe, when.param)));
}

export function areRivals(one: Declaration, other: Declaration): boolean {
  return one.instead_of.includes(other.name) || other.instead_of.includes(one.name);
}

/** `recipe` with `changes`, and without the values that they displace or leave with no meaning. */
export function changed(recipe: Draft, changes: Changes): Draft {
  const declared = generatorOf(recipe.generator).params;
  const merged = { ...recipe, params: { ...recipe.params, ...changes } as Params };
  const set = declared.filter((one) => !isSame(valueOf(merged, one.name), one.default));
  const fresh = set.filter((one) => one.name in changes);
  const stays = (one: Declaration): boolean =>
    fresh.includes(one) || (applies(merged, one) && !fresh.some((other) => areRivals(one, other)));
  const entries = set.filter(stays).map(({ name }) => [name, merged.params[name] as Json] as const);
  return { ...recipe, params: Object.fromEntries(entries) };
}

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

/** The preset whose settings are exactly those of `recipe`. */
export function presetOf(recipe: Draft): string | undefined {
  const plain = { ...recipe, params: {} };
  const { presets } = generatorOf(recipe.generator);
  return presets.find(({ params }) => isSame(changed(plain, params).params, recipe.params))?.name;
}

/** The seed so many places on. Text has no neighbours, so it is followed by the numbers from 1. */
export function seedAfter(seed: string, places: number): string {
  return String(BigInt.asUintN(64, BigInt(/^\d+$/.test(seed) ? seed : 0) + BigInt(places)));
}
