import type { JSX } from "preact";

import { PERIOD, type Swatch, pixelsOf } from "./swatch";

/** A small sample of a swatch. */
export function Chip({ swatch }: { swatch: Swatch }): JSX.Element {
  function fill(canvas: HTMLCanvasElement | null): void {
    const image = new ImageData(new Uint8ClampedArray(pixelsOf(swatch).buffer), PERIOD);
    for (const x of [0, PERIOD]) {
      for (const y of [0, PERIOD]) canvas?.getContext("2d")?.putImageData(image, x, y);
    }
  }
  return (
    <canvas class="caves-chip" width={2 * PERIOD} height={2 * PERIOD} ref={fill} aria-hidden />
  );
}

export function Legend({ entries }: { entries: [string, ...Swatch[]][] }): JSX.Element {
  return (
    <ul class="caves-legend" aria-label="Legend">
      {entries.map(([title, ...samples]) => (
        <li key={title}>
          {samples.map((swatch) => (
            <Chip swatch={swatch} />
          ))}
          {title}
        </li>
      ))}
    </ul>
  );
}
