/** The game with a par to meet and hints on the way. */

import { boardOf, hintToward } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Coach } from "./game/Banner";
import { Game, type GameProps } from "./game/Game";
import type { Solving } from "./solving";

export function Coached(props: GameProps & { solving: Solving }): JSX.Element {
  const { level, solving } = props;
  const { found, isBusy } = solving;
  const stated = useMemo(() => boardOf(level).par, [level]);
  const coach: Coach = {
    par: found ? (found.par ?? undefined) : stated,
    // A level's own word is taken for as long as the solver is at work on it.
    isExact: !found || found.optimal || (isBusy && found.par === stated),
    isHopeless: found?.winnable === false,
    isThinking: isBusy,
    hint: (program) => hintToward(level, program, found?.programs ?? []),
  };
  return <Game {...props} coach={coach} />;
}
