/** The bare game, for playtests. It shows the guards' sight, and nothing of the proof. */

import { Heist, type Level } from "levelsmith";
import type { JSX } from "preact";
import { useCallback, useEffect, useRef } from "preact/hooks";

import { Notice, Switch } from "../../ui/controls";
import { Game } from "./Game";
import { build } from "./jobs";
import { Run } from "./run";
import { type Overlays, isByTurns } from "./settings";
import { useRun } from "./use-run";
import { Viewport } from "./Viewport";
import type { Source } from "./world/world";

interface Props {
  level: Level;
  onWin: () => void;
  onLose: () => void;
  /** The last text that `onSave` was given. */
  saved?: string;
  onSave?: (state: string) => void;
}

const onlySight = (): Overlays => ({ sight: true, field: false, plans: false });

export default function Player(props: Props): JSX.Element {
  const { level } = props;
  const latest = useRef(props);
  latest.current = props;
  const source = useCallback<Source>(async (...wishes) => build(level, ...wishes), [level]);
  const { run, error, restart } = useRun(
    (attempt) => resume(level, attempt === 0 ? props.saved : undefined),
    [level],
  );

  useEffect(() => {
    if (!run) return;
    let [last, hasEnded] = [-Infinity, false];
    // A running game is saved once a second, and what is left as the page goes.
    const saveRest = (): void => {
      if (!hasEnded && run.state.peek().elapsed > last) latest.current.onSave?.(run.save());
    };
    addEventListener("pagehide", saveRest);
    const stop = run.state.subscribe(({ over, standing, elapsed, busy }) => {
      const { onWin, onLose, onSave } = latest.current;
      if (hasEnded) return;
      if (over || elapsed >= last + 1000 || (!busy && run.isByTurns)) {
        last = elapsed;
        onSave?.(over ? "" : run.save());
      }
      if ((hasEnded = over)) (standing === "won" ? onWin : onLose)();
    });
    return () => {
      removeEventListener("pagehide", saveRest);
      stop();
    };
  }, [run]);

  if (!run) return <Notice tone="bad">{error}</Notice>;
  return (
    <div class="city-player">
      <Viewport label="The level. Arrow keys move the intruder." source={source}>
        {(world) => <Game world={world} run={run} overlays={onlySight} onRestart={restart} />}
      </Viewport>
      <footer class="row">
        <p class="hint grow">
          <kbd>Space</kbd> waits. <kbd>Q</kbd> and <kbd>E</kbd>, or a drag, turn the camera.
        </p>
        <Switch
          label="Turn by turn"
          checked={isByTurns.value}
          onChange={(on) => (isByTurns.value = on)}
        />
      </footer>
    </div>
  );
}

/** The saved game, or a new one if there is none that can be used. */
function resume(level: Level, saved: string | undefined): Run {
  const run = new Run(Heist.play(level, { seed: 0 }), true);
  try {
    if (saved) run.restore(saved);
    return run;
  } catch {
    run.heist.free();
    return resume(level, undefined);
  }
}
