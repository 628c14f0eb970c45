import type { JSX } from "preact";

import { Icon } from "../../ui/Icon";
import type { Heading, Steering } from "./steering";

const ARROWS = ["up", "right", "down", "left"] as const;

/** The arrow keys and Space, for fingers and the mouse. */
export function Pad({ steering }: { steering: Steering }): JSX.Element {
  return (
    // It leaves the focus on the picture, so that the keys go on working.
    <div
      class="city-pad"
      role="group"
      aria-label="Moves"
      onMouseDown={(event) => event.preventDefault()}
    >
      {ARROWS.map((arrow, index) => {
        const heading = index as Heading;
        return (
          <button
            type="button"
            key={arrow}
            class="floating"
            style={{ gridArea: arrow }}
            aria-label={`Go ${arrow}`}
            onPointerDown={() => steering.press(heading)}
            onPointerUp={() => steering.release(heading)}
            onPointerLeave={() => steering.release(heading)}
            onContextMenu={(event) => event.preventDefault()}
            onClick={({ detail }) => {
              // A key or a screen reader, which press no pointer.
              if (detail > 0) return;
              steering.press(heading);
              steering.release(heading);
            }}
          >
            <Icon name={arrow} />
          </button>
        );
      })}
      <button type="button" class="floating" aria-label="Wait" onClick={() => steering.wait()}>
        <Icon name="M12 9a3 3 0 1 0 .01 0" />
      </button>
    </div>
  );
}
