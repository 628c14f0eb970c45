/** Draws a puzzle, and finds its par meanwhile. */

import "./draw.css";

import { playback } from "levelsmith";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import {
  Button,
  Choice,
  Keys,
  Notice,
  Panel,
  Section,
  Switch,
  type ViewProps,
  openView,
} from "../../../kit";
import { ParClaim, ParFacts } from "../Par";
import { Listing } from "../Token";
import { useDraft } from "./draft";
import { Easel } from "./Easel";
import { Terms } from "./Terms";
import { BLANK, type DrawingTool, TOOLS } from "./tools";

const KEYS = {
  "Choose a tool": TOOLS.map((tool) => tool.key),
  "Move the cursor": ["←", "↑", "↓", "→"],
  "Use the tool": ["Space"],
  "Do both": ["Shift", "←", "↑", "↓", "→"],
};

export default function Draw({ shown }: ViewProps): JSX.Element {
  const { board, level, fault, solving, arrivals, change } = useDraft(shown);
  const [tool, setTool] = useState<DrawingTool>(TOOLS[0]);
  const [showsSolution, setShowsSolution] = useState(true);
  const [blanks, setBlanks] = useState(0);
  const solution = showsSolution ? solving.found?.solution : undefined;

  const route = useMemo(() => {
    if (!level || !solution) return [];
    // The level is cut to its cubes, so its tiles are not the canvas's.
    const { x, y } = level.start ?? board.start;
    const [right, down] = [board.start.x - x, board.start.y - y];
    const { beats } = playback(level, solution);
    return beats.map((beat) => ({ ...beat, at: { x: beat.at.x + right, y: beat.at.y + down } }));
  }, [level, solution]);

  const options = TOOLS.map((one) => ({
    value: one as DrawingTool,
    about: `${one.about} (${one.key})`,
    ...(one.title === "Goal" && board.rules === "lights"
      ? { title: "Lamp", icon: "hint" as const }
      : { title: one.title, icon: one.icon }),
  }));

  function startAfresh(): void {
    change({ ...board, cubes: BLANK.cubes, start: BLANK.start });
    setBlanks(blanks + 1);
  }

  return (
    <div class="pz-column">
      <div class="pz-tools">
        <Choice label="Tool" value={tool} options={options} onChange={setTool} />
        <p class="hint">{tool.about}</p>
      </div>
      <Easel
        key={arrivals + blanks}
        {...{ board, route, tool }}
        onTool={setTool}
        onChange={change}
      />
      <div class="pz-tray pz-verdict">
        {fault ? <Notice tone="warn">{fault}</Notice> : <ParClaim solving={solving} />}
        <Button primary icon="play" disabled={!level} onClick={() => openView("play")}>
          Play it
        </Button>
      </div>
      <Panel>
        <Terms board={board} onChange={change} />
        <Section title="Solution">
          <Switch label="Show it" checked={showsSolution} onChange={setShowsSolution} />
          {solution && <Listing program={solution} />}
          <ParFacts solving={solving} />
        </Section>
        <Section title="Board">
          <Button icon="plus" onClick={startAfresh}>
            Start a new board
          </Button>
        </Section>
        <Keys rows={KEYS} />
      </Panel>
    </div>
  );
}
