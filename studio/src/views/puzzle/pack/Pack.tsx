/** Plays through a pack. */

import "./pack.css";

import { type Playback, load } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { Button, Icon, Panel, Section, onDrop, openView, replaceLevel, save } from "../../../kit";
import { Coached } from "../Coached";
import { STAR } from "../game/Banner";
import type { Leaf } from "../jobs";
import { useSolving } from "../solving";
import { type Pack, bookmarks, forget, note, pack, turnTo } from "./shelf";
import { FIRST_PACK, Source, lane, make, open } from "./Source";

export default function PackView(): JSX.Element {
  useEffect(() => {
    if (!pack.value) make(FIRST_PACK);
    return () => lane.cancel();
  }, []);
  return (
    <div class="pz-column" data-testid="pack" {...onDrop(open)}>
      {pack.value ? (
        <Course pack={pack.value} />
      ) : (
        <>
          <p class="empty">
            {lane.busy.value ? "Making a pack…" : "Make a pack, or drop one here."}
          </p>
          <Panel>
            <Source />
          </Panel>
        </>
      )}
    </div>
  );
}

function Course({ pack }: { pack: Pack }): JSX.Element {
  const [{ leaves, name }, { marks }] = [pack, bookmarks.value];
  const at = Math.min(bookmarks.value.at, leaves.length - 1);
  const leaf = leaves[at] as Leaf;
  const [fresh, setFresh] = useState(0);
  const level = useMemo(() => load(leaf.file), [leaf, fresh]);
  const solving = useSolving(level);
  const lesson = useMemo(() => (level.blocks.pack ?? {}) as Record<string, unknown>, [level]);
  const [teaches, advice] = [lesson.teaches, lesson.advice].map((text) =>
    typeof text === "string" ? text : undefined,
  );
  const mark = marks[leaf.fingerprint];
  const won = leaves.filter((one) => marks[one.fingerprint]?.best);

  function onEnd({ won, length }: Playback): void {
    const best = Math.min(length, mark?.best ?? length);
    if (won) note(leaf, { best, isPar: best <= (solving.found?.par ?? leaf.par ?? 0) });
  }

  function startAgain(): void {
    if (!confirm("Forget your programs and wins in this pack?")) return;
    forget(pack);
    setFresh(fresh + 1);
  }

  const unwon = leaves.findIndex((one) => !won.includes(one));
  const next = at + 1 < leaves.length ? at + 1 : unwon;
  const onward =
    next < 0 ? (
      <strong>The pack is done!</strong>
    ) : (
      <Button icon="right" onClick={() => turnTo(next)}>
        Next
      </Button>
    );
  return (
    <>
      <nav class="pz-place" aria-label="Place in the pack">
        <Button
          quiet
          icon="left"
          label="The puzzle before"
          disabled={at === 0}
          onClick={() => turnTo(at - 1)}
        />
        <span data-testid="place">
          Puzzle {at + 1} of {leaves.length}
          {teaches && `: ${teaches}`}
        </span>
        <Button
          quiet
          icon="right"
          label="The puzzle after"
          disabled={at + 1 === leaves.length}
          onClick={() => turnTo(at + 1)}
        />
      </nav>
      <Coached
        {...{ level, solving, advice, onward, onEnd }}
        saved={mark?.program}
        onSave={(program) => note(leaf, { program })}
      />
      <Panel>
        <Section
          title="Pack"
          action={<span class="hint">{`${won.length} of ${leaves.length} won`}</span>}
        >
          <Shelf leaves={leaves} at={at} />
          <p class="hint">A tick is a win, and a star is a win in par.</p>
          <div class="row">
            <Button
              icon="download"
              label="Download the pack"
              onClick={() => save(`${name}.jsonl`, leaves.map((one) => one.file).join(""))}
            />
            <Button icon="reset" label="Forget my progress" onClick={startAgain} />
            <Button
              icon="pencil"
              onClick={async () =>
                (await replaceLevel(level, `${name}-${at + 1}`)) && openView("draw")
              }
            >
              Edit this puzzle
            </Button>
          </div>
        </Section>
        <Source />
      </Panel>
    </>
  );
}

function Shelf({ leaves, at }: { leaves: Leaf[]; at: number }): JSX.Element {
  const button = (leaf: Leaf, index: number): JSX.Element => {
    const { best, isPar } = bookmarks.value.marks[leaf.fingerprint] ?? {};
    const result = best ? `, won in ${best}${isPar ? ", which is par" : ""}` : "";
    return (
      <button
        type="button"
        key={index}
        aria-label={`Puzzle ${index + 1}${result}`}
        aria-current={index === at}
        data-result={best && (isPar ? "par" : "won")}
        onClick={() => turnTo(index)}
      >
        {index + 1}
        {best && <Icon name={isPar ? STAR : "check"} />}
      </button>
    );
  };
  return <div class="pz-shelf">{leaves.map(button)}</div>;
}
