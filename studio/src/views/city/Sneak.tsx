/** Plays the intruder. */

import { Heist, type HeistState } from "levelsmith";
import type { JSX } from "preact";

import { Panel, Section, Stats, Switch, type ViewProps } from "../../kit";
import { Arena, provedRoute } from "./Arena";
import { seconds } from "./Game";
import { GameOverlays, Keys, Pace } from "./panels";
import { Run } from "./run";
import { isByTurns, strategy } from "./settings";

export default function Sneak({ shown }: ViewProps): JSX.Element {
  const best = provedRoute()?.at(-1)?.time;
  return (
    <>
      <Arena
        shown={shown}
        label="The game. Arrow keys move the intruder."
        make={() => new Run(Heist.play(shown.level, { seed: 0, strategy: strategy.value }), true)}
        causes={[strategy.value]}
        remark={(state) => (best === undefined ? undefined : comparison(state, best))}
      />
      <Panel>
        <Section title="Game">
          <Switch
            label="Turn by turn"
            checked={isByTurns.value}
            onChange={(on) => (isByTurns.value = on)}
          />
          <Pace />
          {best !== undefined && <Stats rows={{ "Best unseen time": seconds(best) }} />}
        </Section>
        <GameOverlays />
        <Section title="Keys">
          <Keys
            rows={[
              ["Run, climb, drop", "Arrows", "W A S D"],
              ["Go to a place", "Click"],
              ["Wait or stop", "Space"],
              ["Turn the camera", "Drag", "Q E"],
              ["Pause", "P"],
              ["Begin again", "R"],
            ]}
          />
        </Section>
      </Panel>
    </>
  );
}

function comparison({ standing, elapsed, sightings }: HeistState, best: number): string {
  const proof = `The proof's unseen route takes ${seconds(best)}`;
  if (standing !== "won") return `It can be done. ${proof}.`;
  if (elapsed === best && sightings === 0) return `${proof}. Nobody can do better.`;
  if (elapsed === best) return `${proof} too.`;
  return `${proof}. You were ${seconds(Math.abs(elapsed - best))} ${elapsed > best ? "slower" : "faster"}.`;
}
