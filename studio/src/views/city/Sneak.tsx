/** Plays the intruder. */

import { Heist, type HeistState } from "levelsmith";
import type { JSX } from "preact";

import { Keys, Panel, Section, type Shown, Stats, Switch, type ViewProps } from "../../kit";
import { Arena, provedRoute } from "./Arena";
import { seconds } from "./Game";
import { GameOverlays, Pace } from "./panels";
import { Run } from "./run";
import { isByTurns, strategy } from "./settings";

/** The last game, so that it outlasts a look at another tab. */
let left: { terms: string; run: Run } | undefined;

function begin({ level, fingerprint }: Shown, attempt: number): Run {
  const terms = `${fingerprint} ${strategy.value}`;
  const run = new Run(Heist.play(level, { seed: 0, strategy: strategy.value }), true);
  if (attempt === 0 && left?.terms === terms) {
    const { elapsed, over } = left.run.state.peek();
    if (elapsed > 0 && !over) run.restore(left.run.save());
  }
  left = { terms, run };
  return run;
}

export default function Sneak({ shown }: ViewProps): JSX.Element {
  const best = provedRoute()?.at(-1)?.time;
  return (
    <>
      <Arena
        shown={shown}
        label="The game. Arrow keys move the intruder."
        make={(attempt) => begin(shown, attempt)}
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
        <Keys
          rows={{
            "Run, climb, drop": ["Arrows", "W A S D"],
            "Go to a place": ["Click"],
            "Wait or stop": ["Space"],
            "Turn the camera": ["Drag", "Q E"],
            Pause: ["P"],
            "Begin again": ["R"],
          }}
        />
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
