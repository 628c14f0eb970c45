/** What lies over a game's picture: its standing and clock, the pad, and how it ended. */

import type { HeistState } from "levelsmith";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Button } from "../../ui/controls";
import { Icon, type IconName } from "../../ui/Icon";
import { perform } from "./drama";
import { listen } from "./listen";
import { Pad } from "./Pad";
import type { Run } from "./run";
import { type Overlays, isByTurns } from "./settings";
import { Steering } from "./steering";
import type { World } from "./world/world";

const STANDINGS: Record<HeistState["standing"], [word: string, icon: IconName, tone: string]> = {
  unseen: ["Unseen", "moon", "good"],
  seen: ["Seen", "eye", "bad"],
  lost: ["Lost them", "M9 9a3 3 0 1 1 4.5 2.6C12 12.5 12 13 12 14.5M12 18v.1", "warn"],
  caught: ["Caught", "close", "bad"],
  won: ["Won", "flag", "good"],
  escaped: ["Escaped", "check", "good"],
};

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(2))}\u00a0s`;
}

interface Props {
  world: World;
  run: Run;
  overlays: () => Overlays;
  onRestart: () => void;
  /** What more there is to say of a game that has ended. */
  remark?: (state: HeistState) => string | undefined;
}

export function Game({ world, run, overlays, onRestart, remark }: Props): JSX.Element {
  const { canvas } = world.stage;
  const [isRefused, setRefused] = useState(false);
  const steering = useMemo(() => new Steering(world, run, () => setRefused(true)), [world, run]);
  const restart = useRef(onRestart);
  restart.current = onRestart;
  const again = (): void => {
    restart.current();
    canvas.focus({ preventScroll: true });
  };

  // Before the browser draws again, since a run that was replaced is freed.
  useLayoutEffect(
    () => perform(world, run, { reach: run.isPlayed ? 12 : 16, overlays }),
    [world, run],
  );
  useLayoutEffect(() => listen(world, run, steering, again), [steering]);
  useEffect(() => void (run.isPlayed && canvas.focus({ preventScroll: true })), [world]);
  useEffect(() => {
    const timer = isRefused ? setTimeout(() => setRefused(false), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [isRefused]);

  const [state, isPaused] = [run.state.value, run.isPaused.value];
  const [word, icon, tone] = STANDINGS[state.standing];
  const hint = isRefused ? "No way leads there" : run.isPlayed && advice(state, isPaused);
  return (
    <>
      <div class="city-alarm" data-standing={state.standing} />
      <div class="city-hud floating">
        <span class={`city-standing ${tone}`} role="status" data-testid="standing">
          <Icon name={icon} />
          {word}
        </span>
        <span
          class="city-clock figure"
          data-testid="clock"
          data-elapsed={state.elapsed}
          data-x={state.at.x}
        >
          {(state.elapsed / 1000).toFixed(1)} s
        </span>
        <Button
          quiet
          icon={isPaused ? "play" : "pause"}
          label={isPaused ? "Go on" : "Pause"}
          disabled={state.over}
          onClick={() => {
            run.isPaused.value = !isPaused;
            if (run.isPlayed) canvas.focus({ preventScroll: true });
          }}
        />
        {!run.isPlayed && (
          <Button
            quiet
            icon="step"
            label="Half a second on"
            disabled={state.over}
            onClick={() => {
              run.isPaused.value = true;
              run.advance(500);
            }}
          />
        )}
        <Button quiet icon="reset" label="Begin again" onClick={again} />
      </div>
      {run.isPlayed && !state.over && <Pad steering={steering} />}
      {hint && !state.over && <p class="city-hint floating">{hint}</p>}
      {state.over && (
        <Ending state={state} tone={tone} word={word} remark={remark?.(state)}>
          <Button primary icon="reset" onClick={again}>
            {run.isPlayed ? "Play again" : "Watch again"}
          </Button>
        </Ending>
      )}
    </>
  );
}

function advice({ elapsed, at }: HeistState, isPaused: boolean): string | undefined {
  if (elapsed === 0) {
    const clock = isByTurns.value ? "Time passes only as you move." : "Time starts as you move.";
    return `Reach the flag, out of the guards' striped sight. Use the arrows, or tap where to go. ${clock}`;
  }
  if (isPaused) return "Paused. Move to go on.";
  return at.wall && "Push into the wall to climb, and away to drop.";
}

function Ending(props: {
  state: HeistState;
  tone: string;
  word: string;
  remark?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { standing, sightings, elapsed } = props.state;
  const times = ["", "once", "twice"][sightings] ?? `${sightings} times`;
  const how =
    sightings === 0 ? `unseen in ${seconds(elapsed)}` : `in ${seconds(elapsed)}, seen ${times}`;
  return (
    <div class={`city-ending floating ${props.tone}`} role="status" data-testid="ending">
      <h3>{`${props.word} ${standing === "won" ? how : `after ${seconds(elapsed)}`}`}</h3>
      {props.remark && <p class="hint">{props.remark}</p>}
      {props.children}
    </div>
  );
}
