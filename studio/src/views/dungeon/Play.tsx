/** The game, with what a designer wants beside it: the way on, and word of a trap. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import {
  Button,
  Cancelled,
  Keys,
  Lane,
  Notice,
  Panel,
  Section,
  type Shown,
  type ViewProps,
  capitalised,
  complain,
  say,
} from "../../kit";
import { Game } from "./game/Game";
import { Session } from "./game/session";
import type * as Jobs from "./jobs";
import type { Spot } from "./places";

const [judge, guide] = [new Lane<typeof Jobs>("dungeon"), new Lane<typeof Jobs>("dungeon")];

const KEYS = {
  Walk: ["Arrows", "W A S D"],
  "Go to a tile": ["Click"],
  "Fight, flip, take stairs": ["Space"],
  Map: ["M"],
};

/** The last game, so that it outlasts a look at another tab. */
let left: { fingerprint: string; moves: string } | undefined;

function resume({ level, fingerprint }: Shown): Session {
  return new Session(level, left?.fingerprint === fingerprint ? left.moves : "");
}

export default function Play({ shown }: ViewProps): JSX.Element {
  const [round, setRound] = useState(0);
  const session = useMemo(() => resume(shown), [shown, round]);
  const trail = useSignal<readonly Spot[]>([]);
  const [hint, setHint] = useState<string>();
  const [doom, setDoom] = useState<string>();
  const deeds = session.deeds.value;

  useEffect(() => () => session.free(), [session]);
  useEffect(
    () =>
      session.moves.subscribe((moves) => {
        if (moves) left = { fingerprint: shown.fingerprint, moves };
      }),
    [session],
  );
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

  function restart(): void {
    left = undefined;
    setRound(round + 1);
  }

  async function showWay(): Promise<void> {
    document.querySelector<HTMLElement>(".dungeon-game > canvas")?.focus();
    const way = await guide.run("wayOn", [shown, session.moves.value]);
    if (!way) return say("No way leads to a goal from here.");
    trail.value = way.trail;
    setHint(way.says);
  }

  return (
    <>
      <Game session={session} trail={trail} onRestart={restart}>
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
        <Keys rows={KEYS} />
      </Panel>
    </>
  );
}
