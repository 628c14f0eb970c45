/** A player's page. It imports nothing of the shell, so it shows none and starts no worker. */

import "../playtest.css";
import "../../../ui/theme";

import { LevelsmithError, openInvitation, writeResults } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Button, Notice } from "../../../ui/controls";
import { FileButton, onDrop, save } from "../../../ui/files";
import page from "../page";
import { Progress } from "./progress";
import { Questions } from "./Questions";
import { Round } from "./Round";
import { Sheet } from "./Sheet";

export default function Sitting(): JSX.Element {
  const code = new URLSearchParams(location.hash.slice(1)).get(page.key) ?? "";
  const progress = useMemo(() => {
    try {
      return code ? new Progress(openInvitation(code)) : undefined;
    } catch (error) {
      if (error instanceof LevelsmithError) return error;
      throw error;
    }
  }, []);
  if (!(progress instanceof Progress)) return <Door fault={progress} />;

  const { plays, page: shown } = progress.state.value;
  const task = progress.tasks[plays.length];
  return (
    <div class="playtest-sitting">
      {!progress.isKept.value && (
        <Notice tone="warn">
          This browser will not store your progress. Do not reload or close the page until you have
          saved your results.
        </Notice>
      )}
      {task ? (
        <Round key={plays.length} progress={progress} task={task} place={plays.length} />
      ) : shown === "end" ? (
        <End progress={progress} />
      ) : (
        <Questions progress={progress} page={shown} />
      )}
    </div>
  );
}

function End({ progress }: { progress: Progress }): JSX.Element {
  const name = `results-${progress.invitation.player}.json`;
  return (
    <Sheet title="One last step">
      <p>
        Thank you for playing. Nothing has been sent anywhere yet: save your results, and send the
        file to whoever invited you.
      </p>
      <p class="hint">
        It holds your times and your answers, and nothing about you or your computer.
      </p>
      <Button primary icon="download" onClick={() => save(name, writeResults(progress.results()))}>
        Save my results
      </Button>
    </Sheet>
  );
}

/** For a player whose link is broken, or who was sent a file. */
function Door({ fault }: { fault?: Error }): JSX.Element {
  async function take([file]: File[]): Promise<void> {
    const text = (await file?.slice(0, 2 << 20).text()) ?? "";
    const code = text.split(`#${page.key}=`)[1];
    if (code === undefined) throw new LevelsmithError(`${file?.name} is no invitation`, "input");
    openInvitation(code);
    location.hash = `${page.key}=${code.replace(/\s/g, "")}`;
  }
  return (
    <div class="playtest-sitting" {...onDrop(take)}>
      <Sheet title="Open your invitation">
        {fault && <Notice tone="bad">{fault.message}</Notice>}
        <p>If you were sent a file, drop it here or open it.</p>
        <FileButton label="Open the file" onFiles={take}>
          Open the file
        </FileButton>
      </Sheet>
    </div>
  );
}
