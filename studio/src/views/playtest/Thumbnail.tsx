import "./playtest.css";

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

export function Thumbnail({ png }: { png: Uint8Array<ArrayBuffer> }): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob([png], { type: "image/png" })), [png]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="playtest-thumbnail" src={address} alt="" draggable={false} />;
}
