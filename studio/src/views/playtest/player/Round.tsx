/** One level: a pause before it, and then its game under the clock. */

import type { Level, StudyTask } from "levelsmith";
import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary, useMemo, useState } from "preact/hooks";

import { Badge, Button, Notice } from "../../../ui/controls";
import type { Progress } from "./progress";
import { Sheet } from "./Sheet";
import { clock, ending, nameOf } from "./words";

type Game = ComponentType<{
  level: Level;
  onWin: () => void;
  onLose: () => void;
  saved?: string;
  onSave: (state: string) => void;
}>;

const GAMES = import.meta.glob<Game>("../../*/player.tsx", { import: "default" });

const TICK_MILLISECONDS = 250;

interface Props {
  progress: Progress;
  task: StudyTask;
  place: number;
}

export function Round(props: Props): JSX.Element {
  const { progress, task, place } = props;
  const [loaded, setLoaded] = useState<{ Game?: Game; fault?: string }>({});
  useEffect(() => {
    GAMES[`../../${task.game}/player.tsx`]?.().then(
      (Game) => setLoaded({ Game }),
      () => setLoaded({ fault: "The game could not be loaded. Reload the page to try again." }),
    );
  }, []);
  const fault = loaded.fault && <Notice tone="bad">{loaded.fault}</Notice>;
  const { attempt, plays } = progress.state.value;
  if (attempt)
    return (
      <Timed {...props}>{loaded.Game ? <Playing {...props} Game={loaded.Game} /> : fault}</Timed>
    );

  const [{ invitation }, last] = [progress, plays.at(-1)];
  const isFirstTest = place === invitation.tutorials.length;
  return (
    <Sheet title={last ? nameOf(invitation, place) : "Thank you for taking part"}>
      {last ? (
        <p>
          <Badge tone={last.outcome === "won" ? "good" : "plain"}>
            {nameOf(invitation, place - 1)}: {ending(last).toLowerCase()}
          </Badge>
        </p>
      ) : (
        <Welcome progress={progress} />
      )}
      {last && isFirstTest && (
        <p>The tutorials are over. You will be asked about the levels from here on.</p>
      )}
      <p>
        The clock starts when you do, and gives you {clock(invitation.cap)}. Until then, rest as
        long as you like.
      </p>
      {fault}
      <Button primary icon="play" disabled={!loaded.Game} onClick={() => progress.start(place)}>
        Start
      </Button>
    </Sheet>
  );
}

function Welcome({ progress: { invitation } }: { progress: Progress }): JSX.Element {
  const { tutorials, levels, player } = invitation;
  return (
    <>
      <ol>
        {tutorials.length > 0 && (
          <li>
            Learn the game in {tutorials.length} {tutorials.length > 1 ? "tutorials" : "tutorial"}.
          </li>
        )}
        <li>Play {levels.length} levels. You may give up on any of them.</li>
        <li>Rank them, and guess which of them a program made.</li>
        <li>Save a small file, and send it to whoever invited you.</li>
      </ol>
      <p class="hint">
        You are player {player}. You may reload the page, or come back to this link in the same
        browser: nothing is lost, but a clock that has started keeps running.
      </p>
    </>
  );
}

function Timed(props: Props & { children: JSX.Element | string | undefined }): JSX.Element {
  const { progress, task, place } = props;
  const [isAsking, setAsking] = useState(false);
  useEffect(() => {
    const timer = setInterval(() => progress.tick(), TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  function toggle(): void {
    if (isAsking) document.querySelector<HTMLElement>(".playtest-game [tabindex='0']")?.focus();
    setAsking(!isAsking);
  }
  return (
    <>
      <header class="playtest-bar row">
        <h1 class="grow">{nameOf(progress.invitation, place)}</h1>
        <span class="figure" role="timer">
          {clock(Math.ceil(progress.left / 1000))} left
        </span>
        <Button icon={isAsking ? undefined : "flag"} onClick={toggle}>
          {isAsking ? "Play on" : "Give up"}
        </Button>
        {isAsking && (
          <Button onClick={() => progress.report(place, { outcome: "gave-up" })}>
            Yes, give up
          </Button>
        )}
      </header>
      {task.advice && <p class="playtest-advice">{task.advice}</p>}
      <main class="playtest-game">{props.children}</main>
    </>
  );
}

function Playing({ progress, task, place, Game }: Props & { Game: Game }): JSX.Element {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  // One element for the whole round, so that no tick of the clock renders the game again.
  const game = useMemo(
    () => (
      <Game
        level={task.level}
        saved={progress.state.peek().attempt?.saved}
        onSave={(saved) => progress.report(place, { saved })}
        onLose={() => progress.report(place, { lost: true })}
        onWin={() => progress.report(place, { outcome: "won" })}
      />
    ),
    [],
  );
  if (!fault) return game;
  const reason = fault instanceof Error ? fault.message : String(fault);
  return (
    <div class="empty">
      <Notice tone="bad">{`This game cannot be shown: ${reason}`}</Notice>
    </div>
  );
}
