/** The game with a par to meet and hints on the way. */

import { type Level, boardOf, hintToward } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Section } from "../../kit";
import type { Coach } from "./game/Banner";
import { Game, type GameProps } from "./game/Game";
import { type Solving, useSolving } from "./solving";

/** A level that states its par needs the solver only for hints, so that gets less time. */
export function useCoaching(level: Level): Solving {
  const hasPar = useMemo(() => boardOf(level).par !== undefined, [level]);
  return useSolving(level, hasPar ? 2 ** 30 : 2 ** 32);
}

export function Coached(props: GameProps & { solving: Solving }): JSX.Element {
  const { level, solving } = props;
  const { found, isBusy } = solving;
  const stated = useMemo(() => boardOf(level).par, [level]);
  const coach: Coach = {
    par: found ? (found.par ?? undefined) : stated,
    // A level's own word is taken until the solver has another.
    isExact: !found || found.optimal || found.par === stated,
    isHopeless: found?.winnable === false,
    isThinking: isBusy,
    hint: (program) => hintToward(level, program, found?.programs ?? []),
  };
  return <Game {...props} coach={coach} />;
}

const KEYS: [keys: string, use: string][] = [
  ["W L R J S 1 2", "Add a command"],
  ["← ↑ ↓ →", "Choose a slot"],
  ["Shift ← →", "Move its command"],
  ["Delete", "Take it out"],
  ["Enter", "Run, or pause"],
  [". ,", "Step on, or back"],
  ["Esc", "Back to the start"],
  ["H", "Hint"],
];

export function KeysSection(): JSX.Element {
  return (
    <Section title="Keys">
      <dl class="stats pz-keys">
        {KEYS.map(([keys, use]) => (
          <div key={keys}>
            <dt>{use}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
