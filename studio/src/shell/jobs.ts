/** What the shell asks of its workers. */

import { type Level, type Recipe, type Report, load, make } from "levelsmith";

import type { Area } from "../canvas/camera";
import type { Facts } from "../store/shown";

export function open(source: Recipe | Uint8Array): Facts {
  const level = source instanceof Uint8Array ? load(source) : make(source);
  const { kind, width, height, floors, fingerprint, recipe: carried } = level;
  const counts = new Map<string, number>();
  for (const { type } of level.entities) counts.set(type, (counts.get(type) ?? 0) + 1);
  return {
    ...{ kind, width, height, floors, fingerprint, carried },
    blocks: Object.keys(level.blocks),
    counts: Object.fromEntries(counts),
    extent: extentOf(level),
    file: level.export("jsonl").bytes,
  };
}

function extentOf({ width, height }: Level): Area {
  return { x: 0, y: 0, width, height };
}

export function check(level: Level): Report {
  return level.check();
}
