import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

import { Badge, Button, Field, FileButton, Notice, Section, onDrop } from "../../../kit";
import type { List } from "../jobs";
import { MOST_IN_LIST, counts, draft, isUnsaved, replace, revise, saveStudy } from "./draft";
import { takeFiles } from "./intake";

export function Settings(): JSX.Element {
  const { title, cap, players } = draft.value;
  const take = (files: File[]) => takeFiles(files, "levels");
  const count = (list: List, label: string, least: number) => (
    <Amount
      label={label}
      value={counts.value[list]}
      range={[Math.max(least, draft.value[list].length), MOST_IN_LIST]}
      onChange={(count) => (counts.value = { ...counts.peek(), [list]: count })}
    />
  );
  return (
    <div {...onDrop(take)}>
      <Section title="Study" action={isUnsaved.value && <Badge tone="warn">Not saved</Badge>}>
        <Field label="Title">
          <input
            type="text"
            aria-label="Title"
            value={title}
            onInput={(event) => revise({ title: event.currentTarget.value })}
          />
        </Field>
        {count("levels", "Test levels", 2)}
        {count("tutorials", "Tutorials", 0)}
        <Amount
          label="Minutes a level"
          value={cap}
          unit={60}
          range={[6, 7200]}
          onChange={(cap) => revise({ cap })}
        />
        <Amount
          label="Players"
          value={players}
          range={[1, 1000]}
          onChange={(players) => revise({ players })}
        />
        <div class="row">
          <Button
            primary={draft.value.levels.length > 0}
            icon="download"
            label="Save the study"
            onClick={saveStudy}
          >
            Save
          </Button>
          <FileButton label="Open a study" onFiles={take}>
            Open
          </FileButton>
          <Button icon="plus" label="New study" onClick={() => replace()}>
            New
          </Button>
        </div>
        <p class="hint">
          Names and origins are kept only in the study file. Keep it from the players, and keep it
          safe: the report needs it.
        </p>
      </Section>
    </div>
  );
}

/** A whole number within `range`, which is typed in multiples of `unit`. */
function Amount(props: {
  label: string;
  value: number;
  range: [number, number];
  unit?: number;
  onChange: (value: number) => void;
}): JSX.Element {
  const {
    label,
    value,
    unit = 1,
    range: [least, most],
  } = props;
  const [refused, setRefused] = useState<{ typed: string; instead: number }>();
  const [id, typed] = [useId(), refused?.instead === value ? refused.typed : undefined];
  function take(input: HTMLInputElement): void {
    const number = unit === 1 ? input.valueAsNumber : Math.round(input.valueAsNumber * unit);
    const isFit = Number.isInteger(number) && number >= least && number <= most;
    setRefused(isFit ? undefined : { typed: input.value, instead: value });
    if (isFit) props.onChange(number);
  }
  return (
    <>
      <Field label={label}>
        <input
          class="playtest-amount"
          type="number"
          step={unit === 1 ? 1 : "any"}
          min={unit === 1 ? least : 0}
          max={most / unit}
          aria-label={label}
          aria-invalid={typed !== undefined}
          aria-errormessage={id}
          value={typed ?? Number((value / unit).toFixed(2))}
          onChange={(event) => take(event.currentTarget)}
        />
      </Field>
      {typed !== undefined && (
        <div id={id}>
          <Notice tone="bad">{`Use ${unit === 1 ? "a whole" : "a"} number from ${least / unit} to ${most / unit}.`}</Notice>
        </div>
      )}
    </>
  );
}
