import { useCallback, useEffect } from "preact/hooks";

import { Cancelled, Lane, type Shown } from "../../kit";
import type * as Jobs from "./jobs";
import type { Source } from "./world/world";

const lane = new Lane<typeof Jobs>("city");

/** Builds the level on show in a worker. */
export function useSource(shown: Shown): Source {
  useEffect(() => () => lane.cancel(), []);
  return useCallback(
    (centre, withFar) =>
      lane.run("build", [shown, centre, withFar]).catch((error: unknown) => {
        if (!(error instanceof Cancelled)) throw error;
        return undefined;
      }),
    [shown],
  );
}
