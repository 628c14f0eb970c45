import type { JSX } from "preact";

import { Stats } from "./controls";
import { Section } from "./Panel";

/** Each action with the ways to do it. A screen without a keyboard does not show them. */
export function Keys({ rows }: { rows: Record<string, string[]> }): JSX.Element {
  const keyed = Object.entries(rows).map(
    ([action, ways]) => [action, ways.map((way) => <kbd key={way}>{way}</kbd>)] as const,
  );
  return (
    <div class="keys">
      <Section title="Keys">
        <Stats rows={Object.fromEntries(keyed)} />
      </Section>
    </div>
  );
}
