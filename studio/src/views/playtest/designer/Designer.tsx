/** The designer's side of a playtest: levels, then links, then the report. */

import "../playtest.css";

import type { JSX } from "preact";

import { Button, Choice, Panel, type ViewProps, onDrop } from "../../../kit";
import { step } from "./draft";
import { cancel, isBusy, takeFiles } from "./intake";
import { Links } from "./Links";
import { Report } from "./Report";
import { Settings } from "./Settings";
import { Shelf } from "./Shelf";

const STEPS = [
  { value: "levels", title: "1. Levels" },
  { value: "links", title: "2. Links" },
  { value: "report", title: "3. Report" },
] as const;

export default function Designer({ shown }: ViewProps): JSX.Element {
  const take = (files: File[]) => takeFiles(files, step.peek() === "report" ? "results" : "levels");
  return (
    <div class="playtest-designer" aria-busy={isBusy.value} {...onDrop(take)}>
      <header class="row">
        <Choice
          label="Step"
          value={step.value}
          options={STEPS}
          onChange={(next) => (step.value = next)}
        />
        <span class="grow" />
        {isBusy.value && (
          <>
            <span class="hint" role="status">
              Working…
            </span>
            <Button onClick={cancel}>Cancel</Button>
          </>
        )}
      </header>
      {step.value === "levels" && (
        <div class="playtest-sheet">
          <Shelf list="levels" shown={shown} />
          <Shelf list="tutorials" shown={shown} />
        </div>
      )}
      {step.value === "links" && <Links />}
      {step.value === "report" && <Report />}
      <Panel>
        <Settings />
      </Panel>
    </div>
  );
}
