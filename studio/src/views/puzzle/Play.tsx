/** Plays the level on show. */

import type { JSX } from "preact";

import { Panel, type ViewProps } from "../../kit";
import { Coached } from "./Coached";
import { KeysSection, type Legend } from "./Keys";
import { ParSection } from "./Par";
import { useSolving } from "./solving";

const KEYS: Legend = [
  ["W L R J S 1 2", "Add a command"],
  ["← ↑ ↓ →", "Choose a slot"],
  ["Shift ← →", "Move its command"],
  ["Delete", "Take it out"],
  ["Enter", "Run, or pause"],
  [". ,", "Step on, or back"],
  ["Esc", "Back to the start"],
  ["H", "Hint"],
];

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
        <KeysSection legend={KEYS} />
      </Panel>
    </>
  );
}
