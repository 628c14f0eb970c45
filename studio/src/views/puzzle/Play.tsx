/** Plays the level on show. */

import type { JSX } from "preact";

import { Panel, type ViewProps } from "../../kit";
import { Coached, KeysSection } from "./Coached";
import { ParSection } from "./Par";
import { useSolving } from "./solving";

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
        <KeysSection />
      </Panel>
    </>
  );
}
