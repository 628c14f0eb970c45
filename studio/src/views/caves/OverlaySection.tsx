import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { Section, Switch } from "../../kit";
import { Legend } from "./Legend";
import { type Overlays, regionSwatch, SWATCHES } from "./looks";

/** What is laid over a finished cave. */
export const overlays = signal<Overlays>({ regions: true, tunnels: true });

export function OverlaySection({ onChange }: { onChange?: () => void }): JSX.Element {
  const { filled, tunnel, loop, secret } = SWATCHES;
  function change(changes: Partial<Overlays>): void {
    overlays.value = { ...overlays.peek(), ...changes };
    onChange?.();
  }
  return (
    <Section title="Overlays">
      <Switch
        label="Regions"
        checked={overlays.value.regions}
        onChange={(regions) => change({ regions })}
      />
      <Legend
        entries={[
          ["Before joining", ...[0, 1, 2].map(regionSwatch)],
          ["Filled in", filled],
        ]}
      />
      <Switch
        label="Tunnels"
        checked={overlays.value.tunnels}
        onChange={(tunnels) => change({ tunnels })}
      />
      <Legend
        entries={[
          ["Tunnel", tunnel],
          ["Loop", loop],
          ["Secret room", secret],
        ]}
      />
    </Section>
  );
}
