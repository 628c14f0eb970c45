/** The bare game, for playtests. It tells nothing of par, and gives no hints. */

import type { Level } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Game } from "./game/Game";

/** The robot may cheer for this long before the win is told. */
const CHEER_MILLISECONDS = 900;

export interface PlayerProps {
  level: Level;
  onWin: () => void;
  /** A run was lost. The game goes on. */
  onLose: () => void;
  /** The program as `onSave` last gave it. */
  saved?: string;
  onSave?: (program: string) => void;
}

export default function Player(props: PlayerProps): JSX.Element {
  const { level, saved, onSave, onLose } = props;
  const [won, setWon] = useState<Level>();
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    if (won !== level) return;
    const timer = setTimeout(() => latest.current.onWin(), CHEER_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [won, level]);
  return (
    <Game {...{ level, saved, onSave }} onEnd={(run) => (run.won ? setWon(level) : onLose())} />
  );
}
