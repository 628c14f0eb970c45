/** The rules and slots of a board that is being drawn. */

import { type Board, boardOf, fromBoard } from "levelsmith";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Choice, Field, Notice, Section, Switch } from "../../../kit";
import { RULES } from "../game/words";
import { BLANK } from "./tools";

/** The library's word on terms, with its own where they are left out. */
function settled(terms: Pick<Board, "rules"> & Partial<Board>): Pick<Board, "void" | "slots"> {
  const board = boardOf(fromBoard({ cubes: BLANK.cubes, start: BLANK.start, ...terms }));
  return { void: board.void, slots: board.slots };
}

export function Terms(props: { board: Board; onChange: (board: Board) => void }): JSX.Element {
  const { board, onChange } = props;
  const { rules, slots } = board;
  // What is being typed, and why it was refused, hold only until the board changes.
  const [typing, setTyping] = useState<{ board: Board; text: string; refusal?: string }>();
  const typed = typing?.board === board ? typing : undefined;
  const isUnlimited = rules === "lights" && slots.join() === settled({ rules }).slots.join();

  function setSlots(text: string): void {
    const words = text.split(/[\s,;]+/).filter(Boolean);
    try {
      if (words.some((word) => !/^\d{1,9}$/.test(word))) throw new Error("write them like 12,4,4");
      const given = words.length > 0 ? words.map(Number) : undefined;
      onChange({ ...board, slots: settled({ rules, slots: given }).slots });
    } catch (error) {
      setTyping({ board, text, refusal: (error as Error).message });
    }
  }

  return (
    <Section title="Rules">
      <Choice
        label="Rules"
        value={rules}
        options={RULES}
        onChange={(to) =>
          to !== rules &&
          onChange({
            ...board,
            rules: to,
            ...settled({ rules: to, slots: isUnlimited ? undefined : slots }),
          })
        }
      />
      <Field label="Slots">
        <input
          aria-label="Slots of main and of each function"
          aria-invalid={typed?.refusal !== undefined}
          size={12}
          placeholder={rules === "lights" ? "unlimited" : undefined}
          value={typed?.text ?? (isUnlimited ? "" : slots.join())}
          onInput={(event) => setTyping({ board, text: event.currentTarget.value })}
          onChange={(event) => setSlots(event.currentTarget.value)}
        />
      </Field>
      {typed?.refusal && <Notice tone="bad">{typed.refusal}</Notice>}
      {rules === "reach" && (
        <Switch
          label="The robot can fall"
          checked={board.void === "loses"}
          onChange={(falls) => onChange({ ...board, void: falls ? "loses" : "blocks" })}
        />
      )}
    </Section>
  );
}
