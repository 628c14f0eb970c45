/** A table of keys for the side panel. */

import type { JSX } from "preact";

import { Section } from "../../kit";

export type Legend = [keys: string, use: string][];

export function KeysSection({ legend }: { legend: Legend }): JSX.Element {
  return (
    <Section title="Keys">
      <dl class="stats pz-keys">
        {legend.map(([keys, use]) => (
          <div key={keys}>
            <dt>{use}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
