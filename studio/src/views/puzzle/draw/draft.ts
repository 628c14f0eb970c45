/** Keeps the board that is being drawn and the studio's level the same. */

import { type Board, type Level, LevelsmithError, boardOf, fromBoard } from "levelsmith";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { type Shown, replaceLevel } from "../../../kit";
import { type Solving, useSolving } from "../solving";

const NAME = "drawn-puzzle";

export interface Drafting {
  board: Board;
  /** None while the board is no puzzle, and `fault` says why. */
  level?: Level;
  fault?: string;
  solving: Solving;
  /** Counts the boards that came from elsewhere, for the canvas to find them. */
  arrivals: number;
  change: (board: Board) => void;
}

interface Draft {
  board: Board;
  arrivals: number;
  /** Whether it was drawn just now. If so, it is one step to undo together with its par. */
  isNew: boolean;
}

function levelOf(board: Board): Pick<Drafting, "level" | "fault"> {
  try {
    return { level: fromBoard(board) };
  } catch (error) {
    if (error instanceof LevelsmithError) return { fault: error.message };
    throw error;
  }
}

export function useDraft(shown: Shown): Drafting {
  const [draft, setDraft] = useState<Draft>(() => ({
    board: boardOf(shown.level),
    arrivals: 0,
    isNew: false,
  }));
  const { level, fault } = useMemo(() => levelOf(draft.board), [draft]);
  const solving = useSolving(level);
  // A level is cut to its cubes. These keep their places on the canvas through undo and redo.
  const drawn = useMemo(() => new Map([[shown.fingerprint, { draft, board: draft.board }]]), []);
  const sending = useRef(0);

  const { solution, optimal, par } = solving.found ?? {};
  useLayoutEffect(() => {
    if (!draft.isNew || !level) return;
    // A par that is not proved is no part of the level, but the program that was found is.
    const claims = { solution: solution ?? undefined, par: (optimal && par) || undefined };
    const board = { ...draft.board, ...claims };
    const made = fromBoard(board);
    drawn.set(made.fingerprint, { draft, board });
    sending.current++;
    void replaceLevel(made, NAME, draft).finally(() => sending.current--);
  }, [draft, solution, optimal && par]);

  useLayoutEffect(() => {
    const known = drawn.get(shown.fingerprint);
    // While a newer board is on its way, an older one of our own may still arrive.
    if (known && (known.draft === draft || sending.current > 0)) return;
    const [board, arrivals] = [
      known?.board ?? boardOf(shown.level),
      draft.arrivals + Number(!known),
    ];
    setDraft({ board, arrivals, isNew: false });
  }, [shown]);

  function change({ rules, void: edge, slots, cubes, start }: Board): void {
    setDraft({ ...draft, board: { rules, void: edge, slots, cubes, start }, isNew: true });
  }
  return { ...draft, level, fault, solving, change };
}
