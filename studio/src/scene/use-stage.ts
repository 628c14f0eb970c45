/** A stage for a Preact component. */

import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Stage } from "./stage";

export interface Staging {
  /** For the element that the canvas is to fill. That needs a size, and a `position`. */
  host: RefObject<HTMLDivElement | null>;
  stage?: Stage;
  /** What to tell the user in place of the picture. */
  failure?: string;
}

export function useStage(label: string): Staging {
  const host = useRef<HTMLDivElement>(null);
  const [made, setMade] = useState<Omit<Staging, "host">>({});
  useEffect(() => {
    if (!host.current) return;
    try {
      const stage = new Stage(host.current, label);
      setMade({ stage });
      return () => stage.dispose();
    } catch {
      setMade({
        failure: "This view needs WebGL 2, which this browser has not, or has turned off.",
      });
    }
  }, [label]);
  return { host, ...made };
}
