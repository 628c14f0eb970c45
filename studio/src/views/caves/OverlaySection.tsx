import type { JSX } from "preact";

import { Section, Switch } from "../../kit";
import { Legend } from "./Legend";
import { type Overlays, regionSwatch, SWATCHES } from "./looks";

interface Props {
  overlays: Overlays;
  onChange: (overlays: Overlays) => void;
}

/** Chooses what is laid over a finished cave. */
export function OverlaySection({ overlays, onChange }: Props): JSX.Element {
  const { filled, tunnel, loop, secret } = SWATCHES;
  return (
    <Section title="Overlays">
      <Switch
        label="Regions"
        checked={overlays.regions}
        onChange={(regions) => onChange({ ...overlays, regions })}
      />
      <Legend
        entries={[
          ["Before joining", ...[0, 1, 2].map(regionSwatch)],
          ["Filled in", filled],
        ]}
      />
      <Switch
        label="Tunnels"
        checked={overlays.tunnels}
        onChange={(tunnels) => onChange({ ...overlays, tunnels })}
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
