/** Two methods or presets side by side, with the seed and size of the cave on show. */

import "./caves.css";

import type { CavePass } from "levelsmith";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import {
  Button,
  Camera,
  type Draft,
  Notice,
  Panel,
  Section,
  Select,
  type Shown,
  Stats,
  type ViewProps,
  capitalised,
  changed,
  generatorOf,
  tryRecipe,
  useJob,
  valueOf,
} from "../../kit";
import { FrameCanvas } from "./FrameCanvas";
import type { Frame } from "./jobs";
import type { Overlays } from "./looks";
import { OverlaySection } from "./OverlaySection";
import { LAST } from "./playback";
import { useLane } from "./useLane";
import { Waiting } from "./Waiting";
import { percent, thousands } from "./words";

const OWN = "This cave";

/** Each figure is one of the counts of a pass. A pass that was not needed counts 0. */
const FIGURES: [title: string, pass: CavePass, count: string][] = [
  ["Regions at first", "regions", "regions"],
  ["Cells filled in", "filling", "filled"],
  ["Tunnels", "tunnels", "tunnels"],
  ["Cells of tunnel", "tunnels", "dug"],
  ["Dead ends", "finished", "dead ends"],
  ["Steps to the goal", "finished", "steps to the goal"],
];

/** The cave on show, the same by each method, and each preset. */
function rivalsOf(shown: Shown): Map<string, Draft> {
  const [own, size] = [shown.recipe as Draft, `${shown.width}x${shown.height}`];
  const { params, presets } = generatorOf(own.generator);
  const methods = params.find(({ name }) => name === "method")?.choices ?? [];
  return new Map([
    [OWN, own],
    ...methods.map(
      ({ name }) =>
        [`${capitalised(name)} (method)`, changed(own, { method: name, size })] as const,
    ),
    ...presets.map(
      ({ name, params }) =>
        [`${capitalised(name)} (preset)`, { ...own, params: { ...params, size } }] as const,
    ),
  ]);
}

export default function Compare({ shown }: ViewProps): JSX.Element {
  const rivals = useMemo(() => rivalsOf(shown), [shown]);
  const camera = useMemo(() => new Camera(), []);
  const [overlays, setOverlays] = useState({ regions: false, tunnels: false });
  const method = valueOf(shown.recipe as Draft, "method");
  const other = `${method === "diggers" ? "Automaton" : "Diggers"} (method)`;
  return (
    <div class="caves-pair">
      <Side name="Left" first={OWN} {...{ shown, rivals, camera, overlays }} />
      <Side name="Right" first={other} {...{ shown, rivals, camera, overlays }} />
      <Panel>
        <Section title="Both sides">
          <p class="hint">
            Both have this seed and {shown.width}×{shown.height} tiles, and move together. A method
            keeps the other settings that apply to it, and a preset brings its own.
          </p>
        </Section>
        <OverlaySection overlays={overlays} onChange={setOverlays} />
      </Panel>
    </div>
  );
}

interface SideProps {
  name: string;
  first: string;
  shown: Shown;
  rivals: Map<string, Draft>;
  camera: Camera;
  overlays: Overlays;
}

function Side({ name, first, shown, rivals, camera, overlays }: SideProps): JSX.Element {
  const [chosen, choose] = useState(first);
  const recipe = rivals.get(chosen) as Draft;
  const { value, error, busy } = useJob(useLane(), "frame", [recipe, LAST]);
  const frame = error ? undefined : value;
  return (
    <section class="caves-column" aria-label={name} aria-busy={busy}>
      <div class="caves-bar">
        <Select
          label={`${name} cave`}
          value={chosen}
          options={[...rivals.keys()].map((title) => ({ title, value: title }))}
          onChange={choose}
        />
        <Button
          label={`Use the ${name.toLowerCase()} cave`}
          disabled={chosen === OWN || !frame}
          onClick={() => tryRecipe(recipe)}
        >
          Use
        </Button>
      </div>
      <FrameCanvas
        label={`${name} cave. Arrows pan both, and plus and minus zoom.`}
        bounds={{ x: 0, y: 0, width: shown.width, height: shown.height }}
        {...{ frame, camera, overlays }}
      >
        {busy && <Waiting />}
        {error && (
          <div class="caves-over">
            <Notice tone="bad">{error.message}</Notice>
          </div>
        )}
      </FrameCanvas>
      <div class="caves-figures">
        <Stats rows={figuresOf(frame)} />
      </div>
    </section>
  );
}

function figuresOf(frame: Frame | undefined): Record<string, string> {
  const count = (pass: CavePass, name: string): number | undefined =>
    new Map(frame?.stages.find((stage) => stage.pass === pass)?.counts).get(name);
  const floor = frame && percent(count("finished", "floor") ?? 0, frame.width * frame.height);
  const rows = FIGURES.map(([title, pass, name]) => {
    const figure = count(pass, name) ?? (frame && pass !== "finished" ? 0 : undefined);
    return [title, figure === undefined ? "–" : thousands(figure)] as const;
  });
  return { Floor: floor ?? "–", ...Object.fromEntries(rows) };
}
