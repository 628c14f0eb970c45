/** The bare game, for playtests: no hints, and no word of whether it can still be won. */

import type { Level } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { Game } from "./game/Game";
import { Session } from "./game/session";

export interface PlayerProps {
  level: Level;
  onWin: () => void;
  /** The player starts again from a game that could no longer be won. */
  onLose: () => void;
  /** What `onSave` was given last. It is read once. */
  saved?: string;
  onSave?: (moves: string) => void;
}

export default function Player(props: PlayerProps): JSX.Element {
  const [round, setRound] = useState(0);
  const saved = useRef(props.saved);
  const session = useMemo(() => {
    const moves = saved.current;
    saved.current = undefined;
    return new Session(props.level, moves);
  }, [props.level, round]);
  useEffect(() => () => session.free(), [session]);

  const [moves, { won }] = [session.moves.value, session];
  useEffect(() => (won ? props.onWin() : props.onSave?.(moves)), [session, moves]);

  function restart(): void {
    if (!won && session.isLost()) props.onLose();
    setRound(round + 1);
  }
  return <Game session={session} onRestart={restart} />;
}
