/** A search for par that runs in the worker, and tells what it knows so far. */

import type { Level } from "levelsmith";
import { useEffect, useMemo, useState } from "preact/hooks";

import { Cancelled, Lane } from "../../kit";
import type * as Jobs from "./jobs";

const lane = new Lane<typeof Jobs>("puzzle");

/** With the shorter searches before it, about twenty seconds. */
const UNASKED_WORK = 2 ** 34;

interface Search {
  level?: Level;
  found?: Jobs.Found;
  error?: Error;
  isBusy: boolean;
}

export interface Solving extends Search {
  /** Whether par is proved, or that nothing wins. */
  isSettled: boolean;
  stop: () => void;
  /** Goes on from what was found, for as long as it takes. */
  resume: () => void;
}

export function useSolving(level: Level | undefined): Solving {
  const [latest, setSearch] = useState<Search>({ isBusy: false });
  const fresh = useMemo(() => ({ level, isBusy: level !== undefined }), [level]);
  const search: Search = latest.level === level ? latest : fresh;

  function run(most: number, found?: Jobs.Found): void {
    if (!level) return;
    const tell = (isBusy: boolean, error?: Error): void =>
      setSearch({ level, found, isBusy, error });
    tell(true);
    lane
      .run("solving", [level, most, found], (better) => {
        found = better;
        tell(true);
      })
      .then(
        () => tell(false),
        (error: Error) => error instanceof Cancelled || tell(false, error),
      );
  }

  useEffect(() => {
    run(UNASKED_WORK);
    return () => lane.cancel();
  }, [level]);

  return {
    ...search,
    isSettled: Boolean(search.found?.optimal) || search.found?.winnable === false,
    resume: () => run(2 ** 50, search.found),
    stop() {
      lane.cancel();
      setSearch({ ...search, isBusy: false });
    },
  };
}
