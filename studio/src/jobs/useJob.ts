import { useEffect, useState } from "preact/hooks";

import { type ArgsOf, Cancelled, type Lane, type ResultOf } from "./lane";

export interface Outcome<T> {
  /** The last result. It stays while the next is worked out. */
  value?: T;
  error?: Error;
  busy: boolean;
}

/** Runs a job whenever one of `args` is another, and cancels it when the component goes. */
export function useJob<Jobs, Name extends keyof Jobs & string>(
  lane: Lane<Jobs>,
  name: Name,
  args: ArgsOf<Jobs[Name]>,
): Outcome<ResultOf<Jobs[Name]>> {
  const [outcome, setOutcome] = useState<Outcome<ResultOf<Jobs[Name]>>>({ busy: true });
  useEffect(() => {
    let isNewest = true;
    setOutcome(({ value }) => ({ value, busy: true }));
    lane.run(name, args).then(
      (value) => setOutcome({ value, busy: !isNewest }),
      (error: Error) => {
        if (!isNewest) return;
        const fault = error instanceof Cancelled ? undefined : error;
        setOutcome(({ value }) => ({ value, error: fault, busy: false }));
      },
    );
    return () => (isNewest = false);
  }, [lane, name, ...(args as unknown[])]);
  useEffect(() => () => lane.cancel(), [lane]);
  return outcome;
}
