import { useEffect, useMemo } from "preact/hooks";

import { Lane } from "../../kit";
import type * as Jobs from "./jobs";

/** A worker that ends with its component, since it may hold the stages of a large cave. */
export function useLane(): Lane<typeof Jobs> {
  const lane = useMemo(() => new Lane<typeof Jobs>("caves"), []);
  useEffect(() => () => lane.close(), [lane]);
  return lane;
}
