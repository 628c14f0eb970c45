/** Watches a simulated intruder, or the proof's route. */

import { signal } from "@preact/signals";
import { Heist, type SimulationSettings } from "levelsmith";
import type { JSX } from "preact";

import { Button, Field, Panel, Section, Select, type ViewProps, isStill, report } from "../../kit";
import { Arena, provedRoute } from "./Arena";
import { GameOverlays, Pace, choicesOf } from "./panels";
import { Run } from "./run";
import { strategy } from "./settings";

type Manner = NonNullable<SimulationSettings["intruder"]> | "proof";

const PROOF = {
  value: "proof" as Manner,
  title: "The proof's route",
  about: "Takes the fastest route that no patrol ever sees",
};

const chosen = signal<Manner>("flee");
const seed = signal(1);

export default function Watch({ shown }: ViewProps): JSX.Element {
  const route = provedRoute();
  // While a new level is being checked, its route may be yet to come.
  const isOffered = route !== undefined || (chosen.value === "proof" && !report.value);
  const options = [...choicesOf<Manner>("intruder"), ...(isOffered ? [PROOF] : [])];
  const manner = chosen.value === "proof" && !isOffered ? "flee" : chosen.value;

  function make(): Run {
    const settings = { seed: seed.value, strategy: strategy.value };
    const heist =
      manner === "proof"
        ? Heist.play(shown.level, settings)
        : Heist.watch(shown.level, { ...settings, intruder: manner });
    const run = new Run(heist, false);
    if (manner === "proof" && route) heist.follow(route);
    run.isPaused.value = isStill.peek() || (manner === "proof" && !route);
    return run;
  }

  return (
    <>
      <Arena
        shown={shown}
        label="A simulated game. Space pauses it, and arrow keys turn the camera."
        make={make}
        causes={[manner, strategy.value, seed.value, manner === "proof" && route]}
      />
      <Panel>
        <Section title="Simulated game">
          <Field label="Intruder">
            <Select
              label="Intruder"
              value={manner}
              options={options}
              onChange={(value) => (chosen.value = value)}
            />
          </Field>
          <p class="hint">{options.find(({ value }) => value === manner)?.about}.</p>
          <Pace />
          {manner !== "proof" && (
            <Field label={`Seed ${seed.value}`}>
              <Button icon="dice" onClick={() => seed.value++}>
                Another game
              </Button>
            </Field>
          )}
        </Section>
        <GameOverlays />
      </Panel>
    </>
  );
}
