/** The parts of the side panel that the cities' views share. */

import { describe } from "levelsmith";
import type { JSX } from "preact";

import { Choice, Field, Section, Select, Switch } from "../../kit";
import { sentence } from "../../ui/controls";
import { type Overlays, isPlanet, overlays, speed, strategy } from "./settings";

/** The values of a setting of simulated games, as the library declares them. */
export function choicesOf<T>(name: string): { value: T; title: string; about: string }[] {
  const choices = describe().simulation.find((setting) => setting.name === name)?.choices ?? [];
  return choices.map(({ name, about }) => ({ value: name as T, title: sentence(name), about }));
}

export function Projection(): JSX.Element {
  return (
    <Choice
      label="Projection"
      value={isPlanet.value}
      options={[
        { value: false, title: "Ordinary" },
        { value: true, title: "Stereographic", about: "Curls the map into a small planet" },
      ]}
      onChange={(value) => (isPlanet.value = value)}
    />
  );
}

const SPEEDS = [0.25, 0.5, 1, 2, 4].map((value, index) => {
  return { value, title: `${["¼", "½"][index] ?? value}×` };
});

export function Pace(): JSX.Element {
  return (
    <>
      <Field label="Guards search by">
        <Select
          label="Guards' strategy"
          value={strategy.value}
          options={choicesOf<typeof strategy.value>("strategy")}
          onChange={(value) => (strategy.value = value)}
        />
      </Field>
      <Field label="Speed">
        <Choice
          label="Speed"
          value={speed.value}
          options={SPEEDS}
          onChange={(value) => (speed.value = value)}
        />
      </Field>
    </>
  );
}

const pin = (role: string, duty?: string, isBehind = false): JSX.Element => (
  <i class="city-pin" data-role={role} data-duty={duty} data-behind={isBehind} />
);
const swatch = (name: string): JSX.Element => <i class={`city-swatch ${name}`} />;

const ENTRIES = {
  start: [pin("start"), "Start"],
  goal: [pin("goal"), "Goal"],
  intruder: [pin("intruder"), "Intruder"],
  guard: [pin("guard"), "Patrol"],
  chase: [pin("guard", "chase"), "Closing in"],
  search: [pin("guard", "search"), "Searching"],
  behind: [pin("guard", undefined, true), "Behind a house"],
  round: [swatch("plans"), "A guard's round"],
  sight: [swatch("sight"), "What a guard sees now"],
  field: [swatch("field"), "Where the intruder could be, for 0 to 15\u00a0s or more"],
  plans: [swatch("plans"), "Each guard's next moves"],
} as const;

export function Legend({ entries }: { entries: (keyof typeof ENTRIES)[] }): JSX.Element {
  return (
    <ul class="city-legend hint">
      {entries.map((entry) => (
        <li key={entry}>{ENTRIES[entry]}</li>
      ))}
    </ul>
  );
}

const OVERLAYS: [keyof Overlays, string][] = [
  ["sight", "Sight"],
  ["field", "Time field"],
  ["plans", "Plans"],
];

export function GameOverlays(): JSX.Element {
  return (
    <Section title="View">
      <Projection />
      {OVERLAYS.map(([name, label]) => (
        <div key={name}>
          <Switch
            label={label}
            checked={overlays.value[name]}
            onChange={(isOn) => (overlays.value = { ...overlays.value, [name]: isOn })}
          />
          <Legend entries={[name]} />
        </div>
      ))}
      <hr class="city-rule" />
      <Legend entries={["intruder", "goal", "guard", "chase", "search", "behind"]} />
    </Section>
  );
}
