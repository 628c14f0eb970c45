/** Values as flags, addresses and text boxes spell them. */

import type { Declaration, Json } from "levelsmith";

/** Whether its value is the lines of a file. */
export function isContent({ kind }: Declaration): boolean {
  return kind === "map" || kind === "stencil" || kind === "lines";
}

export function spell(value: Json): string {
  return Array.isArray(value) ? value.join(",") : String(value);
}

/** Text that is no such value stays text, for the library to refuse in its own words. */
export function parse({ kind }: Declaration, typed: string): Json {
  const text = typed.trim();
  if (kind === "numbers" && /^\d{1,15}(\s*,\s*\d{1,15})*$/.test(text)) {
    return text.split(",").map(Number);
  }
  const isNumeric = kind === "whole" || kind === "number" || kind === "span";
  return isNumeric && /^-?(\d{1,15}\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `birth_limit` as `Birth limit`. */
export function titleOf(name: string): string {
  return capitalised(name.replace(/[-_]/g, " "));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
