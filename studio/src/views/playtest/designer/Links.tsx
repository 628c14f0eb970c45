/** A link for each player, once the study is saved. */

import { signal } from "@preact/signals";
import type { Handout } from "levelsmith";
import type { JSX } from "preact";

import { Button, Lane, Notice, complain, save, say, useJob } from "../../../kit";
import type * as Jobs from "../jobs";
import page from "../page";
import { counts, draft, isUnsaved, saveStudy, stem } from "./draft";

/** The most characters in a link that mail and chat programs can be trusted with. */
const SAFE_LENGTH = 2000;

const lane = new Lane<typeof Jobs>("playtest");
const home = signal(location.origin + location.pathname);

export function Links(): JSX.Element {
  const { value, error, busy } = useJob(lane, "handout", [draft.value]);
  const empty =
    counts.value.levels +
    counts.value.tutorials -
    draft.value.levels.length -
    draft.value.tutorials.length;
  return (
    <div class="playtest-sheet" aria-busy={busy}>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {value && !error && (
        <section class="stack" aria-label="Links">
          {empty > 0 && (
            <Notice tone="warn">{`The study has ${empty} empty ${empty > 1 ? "places" : "place"}, which players will not see.`}</Notice>
          )}
          {value.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          {isUnsaved.value ? (
            <div class="playtest-gate">
              <h2>Save the study first</h2>
              <p class="hint">
                The links tell nothing of names or origins, so without the study file the results
                cannot be read.
              </p>
              <Button icon="download" onClick={saveStudy}>
                Save and show the links
              </Button>
            </div>
          ) : (
            !busy && <Table handout={value} />
          )}
        </section>
      )}
    </div>
  );
}

function Table({ handout: { id, orders, codes } }: { handout: Handout }): JSX.Element {
  const door = `${home.value.split("#")[0]?.trim()}#${page.key}`;
  const links = codes.map((code) => `${door}=${code}`);
  const length = links.at(-1)?.length ?? 0;
  const saveAll = () =>
    save(`${stem()}-links.txt`, links.map((link, index) => `${index + 1}\t${link}\n`).join(""));
  return (
    <>
      <header class="row">
        <h2>
          One link for each player <span class="hint">study {id}</span>
        </h2>
        <Button icon="download" onClick={saveAll}>
          Save all links
        </Button>
      </header>
      <p class="hint">
        A link holds the levels, so no server sees them. Hand the links out from the top, which
        keeps the orders balanced. A change of levels or minutes makes another study, with other
        links.
      </p>
      <label class="field">
        <span>Where players find the studio</span>
        <input
          class="grow"
          type="url"
          value={home.value}
          onInput={(event) => (home.value = event.currentTarget.value)}
        />
      </label>
      {/^\w+:\/\/(localhost|127\.)/.test(home.value) && (
        <Notice>
          This address works only on this computer. For others, put `studio/dist` on any static
          host, and type its address above.
        </Notice>
      )}
      {length > SAFE_LENGTH && (
        <Notice tone="warn">
          {`Each link has ${length.toLocaleString("en")} characters, and some mail and chat programs cut links that long. Send each player the file instead: it says how to open it.`}
        </Notice>
      )}
      <ol class="playtest-links">
        {links.map((link, index) => (
          <Row key={index} player={index + 1} link={link} door={door} order={orders[index] ?? []} />
        ))}
      </ol>
    </>
  );
}

function Row(props: { player: number; link: string; door: string; order: number[] }): JSX.Element {
  const { player, link, door, order } = props;
  const names = order.map((level) => draft.value.levels[level]?.name).join(" → ");
  const letter = `To play, go to ${door} and open this file there.\n\n${link}\n`;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      say(`The link of player ${player} is copied.`);
    } catch {
      complain("This browser will not copy it. Save the file instead.");
    }
  }
  return (
    <li class="row">
      <a href={link} target="_blank" rel="noreferrer">
        Player {player}
      </a>
      <span class="grow hint" title={names}>
        {names}
      </span>
      <Button icon="copy" label={`Copy the link of player ${player}`} onClick={copy}>
        Copy
      </Button>
      <Button
        icon="download"
        label={`Save the file of player ${player}`}
        onClick={() => save(`invitation-${player}.txt`, letter)}
      >
        File
      </Button>
    </li>
  );
}
