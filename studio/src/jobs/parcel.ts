/** Levels and errors on their way between threads, which only plain data can cross. */

import { Level, LevelsmithError, load } from "levelsmith";

import { Shown } from "../store/shown";

export type Order =
  | { library: WebAssembly.Module }
  | { folder: string; name: string; args: unknown }
  | { stop: true };

export type Answer = { yielded: unknown } | { returned: unknown } | { thrown: Fault };

type Fault = Pick<LevelsmithError, "reason" | "help" | "param"> & {
  kind?: LevelsmithError["kind"];
};

/** A level as its file. */
interface Packed {
  levelFile: Uint8Array;
  serial?: number;
}

let last: { serial: number; level: Level } | undefined;

function mapped(value: unknown, change: (item: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item)]));
}

export function pack(value: unknown): unknown {
  if (value instanceof Shown) return { levelFile: value.file, serial: value.serial };
  if (value instanceof Level) return { levelFile: value.export("jsonl").bytes };
  return mapped(value, pack);
}

export function unpack(value: unknown): unknown {
  const { levelFile, serial } = (value ?? {}) as Partial<Packed>;
  if (!levelFile) return mapped(value, unpack);
  if (serial === undefined) return load(levelFile);
  if (last?.serial !== serial) last = { serial, level: load(levelFile) };
  return last.level;
}

export function packError(error: unknown): Fault {
  if (!(error instanceof LevelsmithError)) {
    return { reason: error instanceof Error ? error.message : String(error) };
  }
  const { reason, kind, help, param } = error;
  return { reason, kind, help, param };
}

export function unpackError({ reason, kind, help, param }: Fault): Error {
  return kind ? new LevelsmithError(reason, kind, help, param) : new Error(reason);
}
