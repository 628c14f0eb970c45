/** The game: a board, the slots under it, and the buttons that run them. */

import "./game.css";

import { useSignal } from "@preact/signals";
import { type Level, type Playback, boardOf, commandsOf, playback } from "levelsmith";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { Scene } from "../Scene";
import { Banner, type Coach } from "./Banner";
import { Desk } from "./desk";
import { useKeys } from "./keys";
import { Palette } from "./Palette";
import { Runner } from "./runner";
import { Ghost, Slots } from "./Slots";
import { Transport } from "./Transport";
import { lossOf } from "./words";

export interface GameProps {
  level: Level;
  /** The program to begin with. It is read when the level changes. */
  saved?: string;
  onSave?: (program: string) => void;
  /** A run has been shown to its end. */
  onEnd?: (run: Playback) => void;
  /** Without one, there is no par and there are no hints. */
  coach?: Coach;
  /** Said under the aim. */
  advice?: string;
  /** Offered after a win. */
  onward?: ComponentChildren;
}

export function Game(props: GameProps): JSX.Element {
  const { level, coach, advice, onward } = props;
  const [root, latest] = [useRef<HTMLDivElement>(null), useRef(props)];
  latest.current = props;
  const { board, desk, runner } = useMemo(() => {
    const board = boardOf(level);
    const desk = new Desk(board.slots, commandsOf(level), props.saved);
    const onEnd = (run: Playback): unknown => run.commands > 0 && latest.current.onEnd?.(run);
    return { board, desk, runner: new Runner(() => playback(level, desk.program.value), onEnd) };
  }, [level]);

  const [program, progress] = [desk.program.value, runner.progress.value];
  const wantsHint = useSignal(false);
  useLayoutEffect(() => {
    let before = desk.program.value;
    wantsHint.value = false;
    const unwatch = desk.program.subscribe((now) => {
      if (now === before) return;
      runner.reset();
      wantsHint.value = false;
      latest.current.onSave?.((before = now));
    });
    return () => {
      unwatch();
      runner.reset();
    };
  }, [desk]);

  const isAsking = wantsHint.value && !progress;
  const hint = isAsking ? coach?.hint(program) : undefined;
  const ask = (): void => {
    if (hint && hint.do !== "nothing") return desk.follow(hint);
    runner.reset();
    [desk.refusal.value, wantsHint.value] = [undefined, true];
  };
  const onHint = coach && ask;
  const isLost = progress?.ending !== undefined && !progress.run.won;
  const loss = useMemo(() => (isLost ? lossOf(progress.run, board) : undefined), [isLost]);
  useKeys(root, { desk, runner, onHint });

  const state = progress && (progress.ending ?? (runner.isPlaying.value ? "running" : "paused"));
  return (
    <div
      class="pz-game"
      ref={root}
      data-testid="game"
      data-program={program}
      data-state={state ?? "ready"}
    >
      <Banner {...{ board, desk, progress, loss, coach, isAsking, hint, advice, onward }} />
      <Scene board={board} progress={progress} />
      <div class="pz-console">
        <Transport {...{ desk, runner, coach, onHint }} />
        <Slots {...{ desk, progress, hint }} culprit={loss?.culprit} />
        <Palette desk={desk} hint={hint} />
      </div>
      <Ghost />
    </div>
  );
}
