/** The game with a par to meet and hints on the way. */

import { boardOf, hintToward } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Section } from "../../kit";
import type { Coach } from "./game/Banner";
import { Game, type GameProps } from "./game/Game";
import type { Solving } from "./solving";

export function Coached(props: GameProps & { solving: Solving }): JSX.Element {
  const { level, solving } = props;
  const { found, isBusy } = solving;
  const stated = useMemo(() => boardOf(level).par, [level]);
  const coach: Coach = {
    par: found ? (found.par ?? undefined) : stated,
    // A level's own word is taken for as long as the solver is at work on it.
    isExact: !found || found.optimal || (isBusy && found.par === stated),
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
