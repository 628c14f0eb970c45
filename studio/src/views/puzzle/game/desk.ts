/** A program that is being written: its commands, the caret among them, and what it was before. */

import { batch, computed, signal } from "@preact/signals";
import type { Hint, Slot } from "levelsmith";

import { commandName, procedureName } from "./words";

/** Main and each function, a letter or digit for each command. They have no gaps. */
type Bodies = readonly string[];

function spliced(bodies: Bodies, { procedure, index }: Slot, cut: number, put = ""): Bodies {
  return bodies.map((body, at) =>
    at === procedure ? body.slice(0, index) + put + body.slice(index + cut) : body,
  );
}

export function isSame(one: Slot | null | undefined, other: Slot): boolean {
  return one?.procedure === other.procedure && one.index === other.index;
}

export class Desk {
  readonly bodies = signal<Bodies>([]);
  /** Where the next command goes. */
  readonly caret = signal<Slot>({ procedure: 0, index: 0 });
  /** Why the latest change was not made. */
  readonly refusal = signal<string | undefined>();
  readonly past = signal<readonly Bodies[]>([]);
  readonly program = computed(() => this.bodies.value.join("|"));
  readonly length = computed(() => this.bodies.value.join("").length);
  /** The procedures that have slots. */
  readonly procedures: number[];

  /** `offered` are the commands that each procedure takes. What does not fit of `program` is left out. */
  constructor(
    readonly sizes: readonly number[],
    readonly offered: readonly string[],
    program = "",
  ) {
    this.procedures = sizes.flatMap((size, procedure) => (size > 0 ? [procedure] : []));
    const given = program.split("|");
    this.bodies.value = sizes.map((size, procedure) => {
      const commands = [...(given[procedure] ?? "")];
      return commands
        .filter((command) => offered[procedure]?.includes(command))
        .slice(0, size)
        .join("");
    });
    this.select({ procedure: 0, index: Infinity });
  }

  body(procedure: number): string {
    return this.bodies.value[procedure] ?? "";
  }

  at(slot: Slot): string | undefined {
    return this.body(slot.procedure)[slot.index];
  }

  select(slot: Slot): void {
    this.caret.value = this.#packed(slot);
  }

  /** Moves the caret `rows` procedures down, round from the last to main. */
  selectRow(rows: number, index: number): void {
    const { procedures } = this;
    const row = procedures.indexOf(this.caret.value.procedure) + rows;
    this.select({ procedure: procedures.at(row % procedures.length) ?? 0, index });
  }

  /** Those from that slot on move along. */
  insert(command: string, slot = this.caret.value): void {
    const to = this.#packed(slot);
    this.#commit(spliced(this.bodies.value, to, 0, command), { ...to, index: to.index + 1 });
  }

  /** The same, but in a full procedure it takes the other's place. */
  drop(command: string, slot: Slot): void {
    if (this.#isFull(slot.procedure)) this.#replace(command, slot);
    else this.insert(command, slot);
  }

  remove(slot: Slot): void {
    if (this.at(slot)) this.#commit(spliced(this.bodies.value, slot, 1), slot);
  }

  /** The command at the caret or, if there is none, the one before. */
  erase(): void {
    const caret = this.caret.value;
    this.remove(this.at(caret) ? caret : { ...caret, index: caret.index - 1 });
  }

  /** Into another procedure that is full, the two commands change places. */
  move(from: Slot, slot: Slot): void {
    const [bodies, command] = [this.bodies.value, this.at(from)];
    if (!command || slot.index < 0) return;
    if (from.procedure !== slot.procedure && this.#isFull(slot.procedure)) {
      return this.#commit(spliced(spliced(bodies, from, 1, this.at(slot)), slot, 1, command), slot);
    }
    const rest = spliced(bodies, from, 1);
    const to = { ...slot, index: Math.min(slot.index, rest[slot.procedure]?.length ?? 0) };
    this.#commit(spliced(rest, to, 0, command), to);
  }

  follow(hint: Hint): void {
    if (hint.do === "insert") this.drop(hint.command, hint.slot);
    else if (hint.do === "change") this.#replace(hint.command, hint.slot);
    else if (hint.do === "remove") this.remove(hint.slot);
  }

  clear(): void {
    const empty = this.sizes.map(() => "");
    this.#commit(empty, { procedure: 0, index: 0 });
  }

  undo(): void {
    const before = this.past.value.at(-1);
    if (!before) return;
    batch(() => {
      [this.bodies.value, this.past.value] = [before, this.past.value.slice(0, -1)];
      this.refusal.value = undefined;
      this.select({ ...this.caret.value, index: Infinity });
    });
  }

  #replace(command: string, slot: Slot): void {
    this.#commit(spliced(this.bodies.value, slot, 1, command), { ...slot, index: slot.index + 1 });
  }

  #isFull(procedure: number): boolean {
    return this.body(procedure).length === this.sizes[procedure];
  }

  #packed({ procedure, index }: Slot): Slot {
    return { procedure, index: Math.max(Math.min(index, this.body(procedure).length), 0) };
  }

  #fault(bodies: Bodies): string | undefined {
    for (const [procedure, body] of bodies.entries()) {
      const name = procedureName(procedure);
      const stray = [...body].find((command) => !this.offered[procedure]?.includes(command));
      if (stray) return `“${commandName(stray)}” can only go in Main.`;
      if (body.length <= (this.sizes[procedure] ?? 0)) continue;
      const advice = this.procedures.length > 1 && procedure === 0;
      return `${name} is full. ${advice ? "Put what repeats in F1." : "Take something out first."}`;
    }
  }

  #commit(bodies: Bodies, caret: Slot): void {
    batch(() => {
      this.refusal.value = this.#fault(bodies);
      if (this.refusal.value) return;
      if (bodies.join("|") !== this.program.value) {
        [this.past.value, this.bodies.value] = [[...this.past.value, this.bodies.value], bodies];
      }
      this.select(caret);
    });
  }
}
