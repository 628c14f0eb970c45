import type { JSX } from "preact";

import { Section, Stats } from "../../kit";

/** Each action with its keys, which are set apart by spaces. */
export function Keys({ rows }: { rows: Record<string, string> }): JSX.Element {
  const keyed = Object.entries(rows).map(
    ([action, keys]) => [action, keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)] as const,
  );
  return (
    <div class="caves-keys">
      <Section title="Keys">
        <Stats rows={Object.fromEntries(keyed)} />
      </Section>
    </div>
  );
}
