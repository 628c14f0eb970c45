/** What the solver knows of a board, and no more. */

import type { JSX } from "preact";

import { Badge, Button, Notice, Section, Stats } from "../../kit";
import type { Solving } from "./solving";

function claim({ found, isBusy }: Solving): string {
  if (found?.winnable === false) return "It cannot be won";
  if (found?.par) return found.optimal ? `Par ${found.par}` : `Par at most ${found.par}`;
  return isBusy ? "Solving…" : "Par unknown";
}

export function ParClaim({ solving }: { solving: Solving }): JSX.Element {
  const { found, isBusy, isSettled } = solving;
  return (
    <div class="row pz-par" role="status" data-testid="par" aria-busy={isBusy}>
      <strong class="grow">{claim(solving)}</strong>
      {found?.optimal && <Badge tone="good">Proved shortest</Badge>}
      {!isSettled && found && <Badge tone="warn">Not proved</Badge>}
      {!isSettled && !solving.error && (
        <Button icon={isBusy ? "stop" : "play"} onClick={isBusy ? solving.stop : solving.resume}>
          {isBusy ? "Stop" : "Search on"}
        </Button>
      )}
    </div>
  );
}

export function ParFacts({ solving }: { solving: Solving }): JSX.Element | null {
  const { found, error, isSettled } = solving;
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!found) return null;
  const { route, least, solutions, difficulty } = found;
  if (route === null) return <Notice tone="warn">No way wins, however long the program.</Notice>;
  const rows = {
    "Par is at least": isSettled ? null : least,
    "Programs that make par": solutions,
    "Commands without functions": route,
    Difficulty: isSettled ? difficulty : null,
  };
  return (
    <>
      {found.winnable === false && <Notice tone="warn">No program fits these slots.</Notice>}
      <Stats rows={Object.fromEntries(Object.entries(rows).filter(([, row]) => row !== null))} />
    </>
  );
}

export function ParSection({ solving }: { solving: Solving }): JSX.Element {
  return (
    <Section title="Par">
      <ParClaim solving={solving} />
      <ParFacts solving={solving} />
    </Section>
  );
}
