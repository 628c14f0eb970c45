/** The game, with what a designer wants beside it: the way on, and word of a trap. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import {
  Button,
  Cancelled,
  Lane,
  Notice,
  Panel,
  Section,
  Stats,
  type ViewProps,
  complain,
  say,
} from "../../kit";
import { Game } from "./game/Game";
import { Session } from "./game/session";
import type * as Jobs from "./jobs";
import { type Spot, capitalised } from "./places";

const [judge, guide] = [new Lane<typeof Jobs>("dungeon"), new Lane<typeof Jobs>("dungeon")];

const KEYS = {
  Walk: (
    <>
      <kbd>Arrows</kbd> <kbd>W A S D</kbd>
    </>
  ),
  "Go to a tile": <kbd>Click</kbd>,
  "Fight, flip, take stairs": <kbd>Space</kbd>,
  Map: <kbd>M</kbd>,
};

export default function Play({ shown }: ViewProps): JSX.Element {
  const [round, setRound] = useState(0);
  const session = useMemo(() => new Session(shown.level), [shown, round]);
  const trail = useSignal<readonly Spot[]>([]);
  const [hint, setHint] = useState<string>();
  const [doom, setDoom] = useState<string>();
  const deeds = session.deeds.value;

  useEffect(() => () => session.free(), [session]);
  useEffect(() => () => [judge, guide].forEach((lane) => lane.close()), []);
  useEffect(() => {
    trail.value = [];
    setHint(undefined);
    if (!deeds) return setDoom(undefined);
    judge.run("doom", [shown, deeds]).then(setDoom, (error: unknown) => {
      if (!(error instanceof Cancelled)) complain(error);
    });
    return () => [judge, guide].forEach((lane) => lane.cancel());
  }, [session, deeds]);

  async function showWay(): Promise<void> {
    document.querySelector<HTMLElement>(".dungeon-game > canvas")?.focus();
    const way = await guide.run("wayOn", [shown, session.moves.value]);
    if (!way) return say("No way leads to a goal from here.");
    trail.value = way.trail;
    setHint(way.says);
  }

  return (
    <>
      <Game session={session} trail={trail} onRestart={() => setRound(round + 1)}>
        {doom && (
          <div class="dungeon-doom floating">
            <Notice tone="bad">{`You are trapped. ${capitalised(doom)}.`}</Notice>
          </div>
        )}
      </Game>
      <Panel>
        <Section title="Play">
          <Button icon="hint" disabled={session.won} onClick={showWay}>
            Show the way
          </Button>
          {hint && <Notice>{`Follow the dots, and ${hint}.`}</Notice>}
        </Section>
        <Section title="Keys">
          <Stats rows={KEYS} />
        </Section>
      </Panel>
    </>
  );
}
