import type { JSX } from "preact";

import { Button, openView } from "../../kit";

/** Appears over a canvas once work has taken a while. Leaving the view ends its workers. */
export function Waiting(): JSX.Element {
  return (
    <div class="caves-waiting floating" role="status">
      Working…
      <Button onClick={() => openView("picture")}>Cancel</Button>
    </div>
  );
}
