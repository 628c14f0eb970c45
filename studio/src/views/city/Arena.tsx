/** A game on the level on show, played or watched. */

import type { Arrival, HeistState } from "levelsmith";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Button, Notice, type Shown, report } from "../../kit";
import { Game } from "./Game";
import type { Run } from "./run";
import { overlays } from "./settings";
import { useSource } from "./source";
import { useRun } from "./use-run";
import { Viewport } from "./Viewport";

/** A game steps on the page's thread. Setting up one with more tiles than this holds the page up. */
const QUICK = 400 * 400;

/** The best unseen route, once the level's check has found it. */
export function provedRoute(): Arrival[] | undefined {
  return report.value?.witness?.route;
}

interface Props {
  shown: Shown;
  label: string;
  make: (attempt: number) => Run | undefined;
  /** The game begins again when one of these is another. */
  causes: unknown[];
  remark?: (state: HeistState) => string | undefined;
}

export function Arena({ shown, label, make, causes, remark }: Props): JSX.Element {
  const [agreed, agree] = useState<Shown>();
  const isWanted = shown.width * shown.height <= QUICK || agreed === shown;
  const source = useSource(shown);
  const { run, error, restart } = useRun(
    (attempt) => (isWanted ? make(attempt) : undefined),
    [shown, isWanted, ...causes],
  );
  if (!isWanted || error) {
    return (
      <div class="empty">
        <Notice tone={error ? "bad" : "plain"}>
          {error ??
            "A game on so large a map takes some seconds to set up, in which the page waits."}
        </Notice>
        {!error && (
          <Button primary onClick={() => agree(shown)}>
            Set it up
          </Button>
        )}
      </div>
    );
  }
  return (
    <Viewport label={label} source={source}>
      {(world) =>
        run && (
          <Game
            world={world}
            run={run}
            overlays={() => overlays.value}
            onRestart={restart}
            remark={remark}
          />
        )
      }
    </Viewport>
  );
}
