/** The strip under the map: what to do, what a drop would bring, or the words of a replay. */

import type { Entity, Verdict } from "levelsmith";
import type { JSX } from "preact";

import { Badge, Button, capitalised } from "../../../kit";
import { Inventory, SignIcon, sign } from "../art/signs";
import type { Desk, Sheet } from "./desk";
import { reworded } from "./words";

const TONES = { proved: "good", softlock: "warn" } as const;

const MEANINGS: Record<string, string | undefined> = {
  proved: "Whatever the player does, they can still win.",
  softlock: "A trap: it can be won, but a player can get stuck for good.",
  unbeatable: "No way of playing reaches the goal.",
  undecided: "There are too many ways to play to search them all.",
};

function VerdictBadge({ verdict }: { verdict: Verdict }): JSX.Element {
  return <Badge tone={TONES[verdict as keyof typeof TONES] ?? "bad"}>{capitalised(verdict)}</Badge>;
}

export function Narration({ desk, sheet }: { desk: Desk; sheet: Sheet }): JSX.Element {
  const [{ level }, { replay }, carry] = [sheet, desk, desk.carry.value];
  const [tale, number] = [replay.tale.value, replay.beat.value];
  const beat = tale?.beats[number];

  function strip(words: JSX.Element, controls?: JSX.Element): JSX.Element {
    return (
      <div class="dungeon-strip">
        <div class="dungeon-words" role="status" data-testid="narration">
          {words}
        </div>
        {controls}
      </div>
    );
  }

  if (carry) {
    const moved = level.entities[carry.entity] as Entity;
    const verdict = carry.drop && desk.foresight.value.get(carry.drop.outcome);
    const target = moved.type === "door" ? "another door" : "another room";
    const how = carry.grip
      ? `Drop it on ${target}.`
      : `Tap ${target}, or use the arrows and Enter.`;
    return strip(
      <>
        <SignIcon level={level} of={moved} />
        {verdict && <VerdictBadge verdict={verdict} />}
        <span>
          {(verdict && MEANINGS[verdict]) ?? `${capitalised(sign(level, moved).name)}. ${how}`}
        </span>
      </>,
      <Button quiet icon="close" label="Put it back" onClick={() => desk.putBack()} />,
    );
  }
  if (tale && beat) {
    const isPlaying = replay.isPlaying.value;
    return strip(
      <>
        <span class="figure hint">{`${number}/${tale.beats.length - 1}`}</span>
        {tale.isTrap && replay.isOver.value && <Badge tone="bad">Stuck</Badge>}
        <span>{capitalised(reworded(sheet, beat.says))}</span>
      </>,
      <>
        <Inventory level={level} held={beat.progress.held} />
        <div class="row">
          <Button icon="back" label="Step back" onClick={() => replay.go(number - 1)} />
          <Button
            icon={isPlaying ? "pause" : "play"}
            label={isPlaying ? "Pause" : "Play on"}
            onClick={() => (isPlaying ? replay.pause() : replay.play())}
          />
          <Button icon="step" label="Next step" onClick={() => replay.go(number + 1)} />
          <Button quiet icon="close" label="End the replay" onClick={() => replay.stop()} />
        </div>
      </>,
    );
  }
  if (desk.isPinning.value)
    return strip(<span>Tap the areas to keep, and then roll the rest.</span>);
  const { report, trap } = desk.judged.value ?? {};
  if (!report) return strip(<span class="hint">Checking…</span>);
  return strip(
    <>
      <VerdictBadge verdict={report.verdict} />
      <span>
        {MEANINGS[report.verdict] ?? report.message}
        {report.verdict === "proved" && (
          <span class="hint"> Drag a key or a lock to test that.</span>
        )}
      </span>
    </>,
    trap && (
      <Button icon="play" onClick={() => replay.start(trap)}>
        {report.verdict === "softlock" ? "See how" : "See why"}
      </Button>
    ),
  );
}
