/** What the three panes and the panel share: the level, the chosen room, and what is being moved. */

import { batch, computed, signal } from "@preact/signals";
import type { Entity, Level, Point, Report, Verdict } from "levelsmith";

import { Cancelled, Lane, type Shown, complain, replaceLevel, say } from "../../../kit";
import { sign } from "../art/signs";
import type * as Jobs from "../jobs";
import { type Spot, keyOf, spotOf } from "../places";
import type { Tale } from "../tale";
import { type Chart, type Room, cellOf } from "./chart";
import { type Drop, edited } from "./edit";
import { Replay } from "./replay";
import { whereabouts } from "./words";

/** A level with its chart, which never belongs to another. */
export interface Sheet {
  shown: Shown;
  level: Level;
  chart: Chart;
  /** By the key of the cell. */
  rooms: Map<string, Room>;
}

export interface Carry {
  entity: number;
  drop?: Drop;
  /** The pane in which a pointer holds it, and where. Without one it is moved by keys or a tap. */
  grip?: { pane: string; at: Point };
}

function unlessCancelled(error: unknown): void {
  if (!(error instanceof Cancelled)) complain(error);
}

export class Desk {
  readonly sheet = signal<Sheet>();
  readonly fault = signal<Error>();
  readonly judged = signal<{ report: Report; trap?: Tale; win?: Tale }>();
  /** A cell. */
  readonly chosen = signal<Spot>({ x: -1, y: -1, floor: 0 });
  readonly room = computed(() => this.sheet.value?.rooms.get(keyOf(this.chosen.value)));
  readonly carry = signal<Carry>();
  /** The verdicts of the drops of what is carried, by their outcome. */
  readonly foresight = signal<ReadonlyMap<string, Verdict>>(new Map());
  /** The edit that led to this level, in words. */
  readonly deed = signal<string>();
  readonly pins = signal<ReadonlySet<number>>(new Set());
  readonly isPinning = signal(false);
  readonly replay = new Replay((tile) => this.chooseTile(tile));
  readonly surveyor = new Lane<typeof Jobs>("dungeon");
  readonly seer = new Lane<typeof Jobs>("dungeon");
  #edit?: { fingerprint: string; says: string; replays: boolean };

  async open(shown: Shown): Promise<void> {
    try {
      const chart = await this.surveyor.run("survey", [shown]);
      if (this.surveyor.busy.peek()) return;
      const edit = this.#edit?.fingerprint === shown.fingerprint ? this.#edit : undefined;
      this.#edit = undefined;
      batch(() => this.#lay(shown, chart, edit?.says));
      this.surveyor
        .run("judge", [shown], (judged) => {
          const isNew = judged.trap && !this.judged.peek()?.trap;
          this.judged.value = judged;
          if (isNew && edit?.replays) this.replay.start(judged.trap);
        })
        .catch(unlessCancelled);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.fault.value = error as Error;
    }
  }

  close(): void {
    this.replay.stop();
    [this.surveyor, this.seer].forEach((lane) => lane.close());
  }

  choose({ x, y, floor }: Spot): void {
    if (keyOf(this.chosen.peek()) !== keyOf({ x, y, floor })) this.chosen.value = { x, y, floor };
  }

  chooseTile(tile: Spot): void {
    const { chart, rooms } = this.sheet.peek() as Sheet;
    const room = rooms.get(keyOf(cellOf(chart, tile)));
    if (room) this.choose(room);
  }

  togglePin(area: number | undefined): void {
    if (area === undefined) return;
    const pins = new Set(this.pins.peek());
    if (!pins.delete(area)) pins.add(area);
    this.pins.value = pins;
  }

  lift(entity: number, grip?: Carry["grip"]): void {
    const { shown } = this.sheet.peek() as Sheet;
    this.replay.stop();
    [this.carry.value, this.foresight.value] = [{ entity, grip }, new Map()];
    const note = ([outcome, verdict]: [string, Verdict]): void => {
      this.foresight.value = new Map(this.foresight.peek()).set(outcome, verdict);
    };
    this.seer.run("foresee", [shown, entity], note).catch(unlessCancelled);
  }

  aim(drop: Drop | undefined, grip?: Carry["grip"]): void {
    const carry = this.carry.peek();
    if (carry) this.carry.value = { entity: carry.entity, drop, grip };
    // The room's own pane must hold still under a pointer.
    if (drop && grip?.pane !== "room") this.chooseTile(drop.to);
  }

  putBack(): void {
    this.carry.value = undefined;
    this.seer.cancel();
  }

  release(): void {
    const { entity, drop } = this.carry.peek() ?? {};
    this.putBack();
    if (entity !== undefined && drop) this.#apply(entity, drop, false);
  }

  async makeTrap(): Promise<void> {
    this.putBack();
    const found = await this.seer.run("sabotage", [(this.sheet.peek() as Sheet).shown], () => {});
    if (found) return this.#apply(...found, true);
    say("No single move was found that makes a trap here. Try a dungeon with more small keys.");
  }

  #apply(entity: number, drop: Drop, replays: boolean): void {
    const sheet = this.sheet.peek() as Sheet;
    const { level } = sheet;
    const [moved, next] = [level.entities[entity] as Entity, edited(level, entity, drop)];
    if (next.fingerprint === level.fingerprint) return;
    const [from, to] = [whereabouts(sheet, spotOf(moved)), whereabouts(sheet, drop.to)];
    const [{ name }, other] = [sign(level, moved), level.entities[drop.door ?? -1]];
    const says = other
      ? `The ${name} ${from} traded places with the ${sign(level, other).name} ${to}.`
      : `The ${name} was ${from}, and is now ${from === to ? "on another tile" : to}.`;
    this.#edit = { fingerprint: next.fingerprint, says, replays };
    void replaceLevel(next);
  }

  #lay(shown: Shown, chart: Chart, deed: string | undefined): void {
    const [{ level, recipe }, before] = [shown, this.sheet.peek()?.chart];
    const rooms = new Map(chart.rooms.map((room) => [keyOf(room), room]));
    this.replay.stop();
    this.putBack();
    this.sheet.value = { shown, level, chart, rooms };
    [this.fault.value, this.judged.value, this.deed.value] = [undefined, undefined, deed];
    // An edit leaves the areas as they were, and with them the choice and the pins.
    const isAlike = JSON.stringify(before?.atlas?.areas) === JSON.stringify(chart.atlas?.areas);
    if (!before || !isAlike) {
      const kept = recipe?.params.keep;
      this.pins.value = new Set(Array.isArray(kept) ? (kept as number[]) : []);
    }
    if (isAlike && rooms.has(keyOf(this.chosen.peek()))) return;
    this.choose(chart.rooms[0] ?? { x: 0, y: 0, floor: 0 });
    if (level.start) this.chooseTile(spotOf(level.start));
  }
}
