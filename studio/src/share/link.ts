/**
 * Work as the text after the `#` of an address.
 *
 *     generator=cave&seed=7&revision=1&fill=0.5&mask=eJx…    a recipe
 *     level=eJx…&name=sketch                                 a level that no recipe makes
 *
 * Files, such as masks and levels, are deflated and in base64url.
 */

import type { Recipe } from "levelsmith";

import { deflate, inflate } from "../store/deflate";
import { type Params, generatorOf } from "../store/recipe";
import type { Saved, Work } from "../store/shown";
import { isContent, spell } from "../store/text";

/** Chromium takes addresses of 2 MiB, and other browsers no less than 1. */
const MOST_LETTERS = 1_000_000;
const MOST_FILE_BYTES = 8 << 20;

export type Link = { view?: string } & ({ recipe: Recipe } | { saved: Saved });

/** There is none for a level that is too large for an address. */
export async function linkOf({ recipe, saved }: Work): Promise<string | undefined> {
  if (saved && saved.file.length > MOST_FILE_BYTES) return undefined;
  const fields = new URLSearchParams();
  if (saved) {
    fields.set("name", saved.name);
    fields.set("level", await deflate(saved.file));
  } else {
    const { name, revision, params } = generatorOf(recipe.generator);
    fields.set("generator", name);
    fields.set("seed", recipe.seed);
    fields.set("revision", String(revision));
    for (const param of params) {
      const value = recipe.params[param.name];
      if (value === undefined) continue;
      const isFile = isContent(param) && Array.isArray(value);
      fields.set(param.name, isFile ? await deflate(value.join("\n")) : spell(value));
    }
  }
  const link = fields.toString().replaceAll("%2C", ",");
  return link.length > MOST_LETTERS ? undefined : link;
}

export async function readLink(text: string): Promise<Link> {
  const { view: tab, level, generator: named, ...rest } = fieldsOf(text);
  const [view, generator] = [tab, named].map((name) => name?.trim().toLowerCase());
  if (level !== undefined) {
    return { view, saved: { name: rest.name ?? "level", file: await unpacked("level", level) } };
  }
  if (generator === undefined) throw new Error("it names no `generator`");
  const { seed, revision, preset, ...given } = rest;
  if (revision !== undefined && !/^\d{1,9}$/.test(revision)) {
    throw new Error("its `revision` is no whole number");
  }
  const params: Params = given;
  for (const { name, unset } of generatorOf(generator).params.filter(isContent)) {
    const packed = given[name];
    if (packed === undefined || packed === unset) continue;
    params[name] = new TextDecoder().decode(await unpacked(name, packed)).split("\n");
  }
  const known = revision === undefined ? undefined : Number(revision);
  return { view, recipe: { generator, seed, revision: known, preset, params } };
}

/** Keys are read in any case, and so is a link that was escaped as a whole on its way here. */
function fieldsOf(text: string): Record<string, string> {
  const isEscaped = !text.includes("=") && /%3D/i.test(text);
  const plain = isEscaped ? (new URLSearchParams(`=${text}`).get("") ?? "") : text;
  const fields = new Map<string, string>();
  for (const [spelled, value] of new URLSearchParams(plain)) {
    const key = spelled.trim().toLowerCase();
    if (fields.has(key)) throw new Error(`\`${key}\` is given twice`);
    // Half of a letter would silently be another seed.
    if (value.includes("\uFFFD") && !/%EF%BF%BD/i.test(plain)) {
      throw new Error(`\`${key}\` is damaged, or was cut short`);
    }
    fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

function unpacked(name: string, text: string): Promise<Uint8Array> {
  return inflate(text).catch((error: Error) => {
    throw new Error(`\`${name}\`: ${error.message}`);
  });
}
