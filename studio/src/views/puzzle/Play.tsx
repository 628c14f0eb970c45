/** Plays the level on show. */

import type { JSX } from "preact";

import { Keys, Panel, type ViewProps } from "../../kit";
import { Coached } from "./Coached";
import { ParSection } from "./Par";
import { useSolving } from "./solving";

const KEYS = {
  "Add a command": ["W", "L", "R", "J", "S", "1", "2"],
  "Choose a slot": ["←", "↑", "↓", "→"],
  "Move its command": ["Shift", "←", "→"],
  "Take it out": ["Delete"],
  "Run, or pause": ["Enter"],
  "Step on, or back": [".", ","],
  "Back to the start": ["Esc"],
  Hint: ["H"],
};

/** By fingerprint, so that a program outlasts a look at another tab. */
const programs = new Map<string, string>();

export default function Play({ shown }: ViewProps): JSX.Element {
  const { level, fingerprint } = shown;
  const solving = useSolving(level);
  return (
    <>
      <Coached
        level={level}
        solving={solving}
        saved={programs.get(fingerprint)}
        onSave={(program) => programs.set(fingerprint, program)}
      />
      <Panel>
        <ParSection solving={solving} />
        <Keys rows={KEYS} />
      </Panel>
    </>
  );
}
