/** The best and the mean fitness of each generation. Pointing at it scrubs. */

import type { Brood } from "levelsmith";
import type { JSX } from "preact";

const MOST_FITNESS = 5;
const MOST_POINTS = 600;

interface Props {
  broods: readonly Brood[];
  at: number;
  onSeek: (generation: number) => void;
}

export function Curve({ broods, at, onSeek }: Props): JSX.Element {
  const last = Math.max(broods.length - 1, 0);
  const [span, stride] = [Math.max(last, 1), Math.ceil(broods.length / MOST_POINTS)];
  const drawn = broods.filter(({ generation }) => generation % stride === 0 || generation === last);
  const line = (part: "best" | "mean"): string =>
    drawn.map((brood) => `${brood.generation},${MOST_FITNESS - brood[part]}`).join(" ");
  return (
    <div class="pz-curve">
      <div class="pz-scale hint" aria-hidden="true">
        <span>{MOST_FITNESS}</span>
        <span>0</span>
      </div>
      <div class="pz-plot">
        <svg viewBox={`0 0 ${span} ${MOST_FITNESS}`} preserveAspectRatio="none" aria-hidden="true">
          <path class="pz-rule" d={[0, 1, 2, 3, 4, 5].map((y) => `M0 ${y}H${span}`).join("")} />
          <polyline class="pz-mean" points={line("mean")} />
          <polyline class="pz-best" points={line("best")} />
          <path class="pz-now" d={`M${at} 0V${MOST_FITNESS}`} />
        </svg>
        <input
          type="range"
          aria-label="Generation"
          max={last}
          value={at}
          onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}
