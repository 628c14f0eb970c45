import { useEffect, useMemo, useState } from "preact/hooks";

import type { Run } from "./run";

export interface Running {
  run?: Run;
  /** Why the level cannot be played. */
  error?: string;
  restart: () => void;
}

/** A run that is made again whenever one of `causes` is another, and freed when it is done with. */
export function useRun(make: (attempt: number) => Run | undefined, causes: unknown[]): Running {
  const [attempt, setAttempt] = useState(0);
  const made = useMemo((): Omit<Running, "restart"> => {
    try {
      return { run: make(attempt) };
    } catch (error) {
      return { error: `This level cannot be played: ${(error as Error).message}` };
    }
  }, [attempt, ...causes]);
  useEffect(() => () => made.run?.heist.free(), [made]);
  return { ...made, restart: () => setAttempt(attempt + 1) };
}
