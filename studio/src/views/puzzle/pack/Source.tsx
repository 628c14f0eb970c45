/** Where a pack comes from: a seed, or files. */

import type { PackOptions } from "levelsmith";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import {
  Button,
  Choice,
  Field,
  FileButton,
  Lane,
  Section,
  Slider,
  Switch,
  complain,
} from "../../../kit";
import { RULES } from "../game/words";
import type * as Jobs from "../jobs";
import { shelve } from "./shelf";

export const lane = new Lane<typeof Jobs>("puzzle");

type Order = Required<PackOptions> & { seed: string };

export const FIRST_PACK: Order = {
  seed: "1",
  count: 16,
  rules: "reach",
  height: 3,
  tutorials: true,
};

const MOST_BYTES = 64 << 20;

export function make(order: Order): void {
  lane.run("madePack", [order]).then(
    (leaves) => shelve({ name: `pack-${order.seed}`, leaves }),
    (error: unknown) => complain(error, "No pack was made"),
  );
}

/** Several files make one pack, in the order of their names. */
export async function open(files: File[]): Promise<void> {
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const name = sorted[0]?.name ?? "pack";
  try {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error("a pack has at most 64 MB");
    }
    const read = async (file: File): Promise<Uint8Array> =>
      new Uint8Array(await file.arrayBuffer());
    const leaves = await lane.run("readPack", [await Promise.all(sorted.map(read))]);
    shelve({ name: name.replace(/\.[^.]*$/, ""), leaves });
  } catch (error) {
    complain(error, files.length === 1 ? name : "These files are no pack");
  }
}

export function Source(): JSX.Element {
  const [order, setOrder] = useState(FIRST_PACK);
  const set = (change: Partial<Order>): void => setOrder({ ...order, ...change });
  const isBusy = lane.busy.value;
  return (
    <Section title="Another pack">
      <Choice
        label="Rules of the pack"
        value={order.rules}
        options={RULES}
        onChange={(rules) => set({ rules })}
      />
      <Slider
        label="Puzzles"
        value={order.count}
        min={5}
        max={60}
        onInput={(count) => set({ count })}
      />
      <Slider
        label="Tallest cube"
        value={order.height}
        min={1}
        max={6}
        onInput={(height) => set({ height })}
      />
      <Switch
        label="Tutorials first"
        checked={order.tutorials}
        onChange={(tutorials) => set({ tutorials })}
      />
      <Field label="Seed">
        <input
          aria-label="Seed of the pack"
          size={12}
          value={order.seed}
          onInput={(event) => set({ seed: event.currentTarget.value })}
        />
      </Field>
      <div class="row" aria-busy={isBusy}>
        <Button
          icon={isBusy ? "stop" : "plus"}
          onClick={() => (isBusy ? lane.cancel() : make(order))}
        >
          {isBusy ? "Stop" : "Make the pack"}
        </Button>
        <FileButton label="Open a pack" onFiles={open}>
          Open
        </FileButton>
      </div>
      <p class="hint">Or drop a pack, or several puzzles, on the game.</p>
    </Section>
  );
}
