/** The making of the cave on show, to play and step through. */

import "./caves.css";

import type { CavePass } from "levelsmith";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import {
  Button,
  type Draft,
  Keys,
  Notice,
  Panel,
  Section,
  Stats,
  type ViewProps,
  capitalised,
} from "../../kit";
import { FrameCanvas } from "./FrameCanvas";
import type { Frame } from "./jobs";
import { Legend } from "./Legend";
import { SWATCHES } from "./looks";
import { OverlaySection } from "./OverlaySection";
import { LAST, type Playback, chaptersOf, usePlayback } from "./playback";
import { Waiting } from "./Waiting";
import { percent, thousands } from "./words";

const TITLES: Record<CavePass, string> = {
  field: "Starting field",
  noise: "Noise",
  voronoi: "Voronoi cells",
  smoothing: "Automaton",
  digging: "Diggers",
  growth: "Growth",
  fitting: "Fitting",
  regions: "Regions",
  filling: "Filling in",
  tunnels: "Tunnels",
  loops: "Loops",
  secrets: "Secret rooms",
  finished: "Finished cave",
};

const ALL = { regions: true, tunnels: true };

const KEYS = {
  "Play or pause": ["Space"],
  "A stage back or on": [",", "."],
  "A pass back or on": ["PgUp", "PgDn"],
  "First or last": ["Home", "End"],
};

export default function Stages({ shown }: ViewProps): JSX.Element {
  const playback = usePlayback(shown.recipe as Draft);
  const { frame, error, isBusy, key, seek } = playback;
  const [overlays, setOverlays] = useState(ALL);
  if (error) {
    return (
      <div class="empty">
        <Notice tone="bad">{error.message}</Notice>
      </div>
    );
  }
  const isFinished = frame?.stages[frame.index]?.pass === "finished";
  return (
    <div class="caves-column" aria-busy={isBusy} data-testid="stages">
      <FrameCanvas
        label="The cave at this stage. Space plays, comma and full stop step, and arrows pan."
        bounds={{ x: 0, y: 0, width: shown.width, height: shown.height }}
        frame={frame}
        overlays={isFinished ? overlays : ALL}
        tool={{ key }}
      >
        {isBusy && <Waiting />}
      </FrameCanvas>
      {frame && <Transport {...playback} frame={frame} />}
      {frame && (
        <Panel>
          <Counts frame={frame} />
          <Passes frame={frame} seek={seek} />
          <OverlaySection
            overlays={overlays}
            onChange={(chosen) => {
              setOverlays(chosen);
              seek(LAST);
            }}
          />
          <Keys rows={KEYS} />
        </Panel>
      )}
    </div>
  );
}

function Transport(props: Playback & { frame: Frame }): JSX.Element {
  const { frame, position, isPlaying, seek, toggle, key } = props;
  const [stage, last] = [frame.stages[frame.index], frame.stages.length - 1];
  function onKeyDown(event: KeyboardEvent): void {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!pressesButton && !isShortcut && key(event)) event.preventDefault();
  }
  return (
    <div class="caves-transport" onKeyDown={onKeyDown}>
      <p data-testid="caption" aria-live={isPlaying ? "off" : "polite"}>
        <strong>{stage && TITLES[stage.pass]}</strong> {stage?.caption}
      </p>
      <Button quiet icon="back" label="Previous stage" onClick={() => seek(position - 1)} />
      <Button
        primary
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        onClick={toggle}
      />
      <Button quiet icon="step" label="Next stage" onClick={() => seek(position + 1)} />
      <input
        type="range"
        aria-label="Stage"
        aria-valuetext={`${position + 1} of ${last + 1}`}
        {...{ min: 0, max: last, value: position }}
        style={{ "--to": position / last }}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="figure hint">
        {position + 1} / {last + 1}
      </span>
    </div>
  );
}

function Counts({ frame }: { frame: Frame }): JSX.Element {
  const { stages, index, width, height } = frame;
  const rows = (stages[index]?.counts ?? []).map(([name, count]) => [
    capitalised(name),
    name === "floor" ? `${thousands(count)} (${percent(count, width * height)})` : thousands(count),
  ]);
  const changes = (["opened", "closed"] as const).filter((name) =>
    new Map(stages[index]?.counts).has(name),
  );
  return (
    <Section title="This stage">
      <div class="caves-counts">
        <Stats rows={Object.fromEntries(rows)} />
        <Legend entries={changes.map((name) => [`Just ${name}`, SWATCHES[name]])} />
      </div>
    </Section>
  );
}

function Passes({ frame, seek }: { frame: Frame; seek: Playback["seek"] }): JSX.Element {
  const { stages, index, discarded } = frame;
  return (
    <Section title="Passes">
      <ol class="caves-passes">
        {chaptersOf(stages).map(({ pass, first, last }) => (
          <li key={pass}>
            <button
              type="button"
              aria-current={first <= index && index <= last ? "step" : undefined}
              onClick={() => seek(first)}
            >
              {TITLES[pass]}
              {last > first && <span class="hint figure">{last - first + 1} stages</span>}
            </button>
          </li>
        ))}
      </ol>
      {discarded.length > 0 && (
        <Notice>{`This is attempt ${discarded.length + 1}. In the one before, ${discarded.at(-1)}.`}</Notice>
      )}
    </Section>
  );
}
