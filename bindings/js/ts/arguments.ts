/** Checks what callers pass, since WebAssembly would take a wrong type for some number. */

import { LevelsmithError } from "./error.js";
import type { Files as RawFiles } from "./raw.js";
import { lend } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** A whole number from 0 below 2^64, or any text. */
export type Seed = number | bigint | string;

/** The content of a file. */
export type Bytes = Uint8Array | ArrayBuffer | string;

/** Further files that the one at hand names, such as a map's tilesets, by path or by name. */
export type Files = Readonly<Record<string, Bytes>>;

export function mistyped(name: string, expected: string, value: unknown): TypeError {
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  const found = value === null ? "null" : typeof value === "object" ? tag : typeof value;
  return new TypeError(`\`${name}\` must be ${expected}, not ${found}`);
}

export function text(name: string, value: unknown): string {
  if (typeof value !== "string") throw mistyped(name, "a string", value);
  return value;
}

export function whole(name: string, value: unknown, least = 0, most = 2 ** 32 - 1): number {
  if (typeof value !== "number") throw mistyped(name, "a number", value);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`\`${name}\` must be a whole number from ${least} to ${most}, not ${value}`);
}

/** A coordinate, which may be off the map. */
export function axis(name: string, value: unknown): number {
  return whole(name, value, -(2 ** 31), 2 ** 31 - 1);
}

export function record<T extends object>(name: string, value: T): T {
  if (Object.prototype.toString.call(value) === "[object Object]") return value;
  throw mistyped(name, "an object", value);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw mistyped(name, "a boolean", value);
  return value;
}

/** Options that WebAssembly never sees, and so cannot check for a name that is misspelt. */
export function only<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  const known: string[] = names;
  const unknown = Object.keys(record("options", options)).find((name) => !known.includes(name));
  if (unknown === undefined) return options;
  const help = `the options are ${names.join(", ")}`;
  throw new LevelsmithError(`unknown option \`${unknown}\``, "input", help, unknown);
}

/** Without one, a seed is drawn: 32 bits, which are few enough to type. */
export function seedOf(seed: Seed | undefined): bigint {
  if (seed === undefined) return BigInt(Math.floor(Math.random() * 2 ** 32));
  if (typeof seed === "string") return wasm().seedOf(seed);
  if (typeof seed === "number") return BigInt(whole("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (typeof seed !== "bigint") throw mistyped("seed", "a number, a bigint or a string", seed);
  if (BigInt.asUintN(64, seed) === seed) return seed;
  throw new RangeError(`\`seed\` must be from 0 below 2^64, not ${seed}`);
}

export function isBinary(value: unknown): value is Uint8Array | ArrayBuffer {
  return value instanceof Uint8Array || value instanceof ArrayBuffer;
}

export function bytes(name: string, value: unknown): Uint8Array {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (!isBinary(value)) throw mistyped(name, "a string, a Uint8Array or an ArrayBuffer", value);
  return value instanceof Uint8Array ? value : new Uint8Array(value);
}

/** JSON would drop a function, empty a map, and turn NaN into null, which passes for `auto`. */
export function json(value: object): string {
  return JSON.stringify(value, (key, item: unknown) => {
    const isCollection = item instanceof Map || item instanceof Set;
    if (typeof item === "function" || typeof item === "symbol" || isCollection)
      throw mistyped(key || "value", "plain data", item);
    if (ArrayBuffer.isView(item)) return Array.from(item as Uint8Array);
    const isOdd = typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item));
    return isOdd ? String(item) : item;
  });
}

export function withFiles<T>(files: Files, use: (files: RawFiles) => T): T {
  return lend(new (wasm().Files)(), (folder) => {
    for (const [path, content] of Object.entries(record("files", files))) {
      folder.add(path, bytes(path, content));
    }
    return use(folder);
  });
}
