/** The report on the results files so far: the very page that is saved. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Button, FileButton, Lane, Notice, isDark, save, useJob } from "../../../kit";
import type * as Jobs from "../jobs";
import { draft, returns, stem } from "./draft";
import { takeFiles } from "./intake";

const lane = new Lane<typeof Jobs>("playtest");

function AddResults(): JSX.Element {
  return (
    <FileButton label="Add results" onFiles={(files) => takeFiles(files, "results")}>
      Add results
    </FileButton>
  );
}

export function Report(): JSX.Element {
  if (returns.value.length > 0) return <Findings />;
  return (
    <div class="playtest-sheet">
      <div class="playtest-gate">
        <h2>Drop the players’ results files here</h2>
        <p class="hint">If you have closed the study since, drop its file with them.</p>
        <AddResults />
      </div>
    </div>
  );
}

function Findings(): JSX.Element {
  const { value, error, busy } = useJob(lane, "report", [draft.value, returns.value]);
  const report = error ? undefined : value;
  const saving = (ending: string, text: string) => () => save(`${stem()}-report.${ending}`, text);
  const hasStudy = draft.value.levels.length > 0;
  return (
    <div class="playtest-findings" aria-busy={busy}>
      <div class="row">
        <AddResults />
        <Button icon="trash" onClick={() => (returns.value = [])}>
          Clear results
        </Button>
        <span class="grow" />
        {report && (
          <>
            <Button icon="download" onClick={saving("html", report.html)}>
              Save report
            </Button>
            <Button icon="download" onClick={saving("json", JSON.stringify(report.data, null, 2))}>
              Save data
            </Button>
          </>
        )}
      </div>
      {error && (
        <Notice tone="bad">
          {hasStudy ? error.message : "These results need their study. Drop its file here too."}
        </Notice>
      )}
      {report && <Framed html={report.html} />}
    </div>
  );
}

/** The frame takes the studio's theme, and passes on what is dropped on it. */
function Framed({ html }: { html: string }): JSX.Element {
  const [frame, scheme] = [useRef<HTMLIFrameElement>(null), isDark.value ? "dark" : "light"];
  function adopt(): void {
    const root = frame.current?.contentDocument?.documentElement;
    if (!root) return;
    root.style.colorScheme = scheme;
    root.ondragover = (event) => event.preventDefault();
    root.ondrop = (event) => {
      event.preventDefault();
      const { dataTransfer } = event;
      frame.current?.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
    };
  }
  useLayoutEffect(adopt, [scheme]);
  return <iframe ref={frame} title="Report" srcdoc={html} onLoad={adopt} />;
}
