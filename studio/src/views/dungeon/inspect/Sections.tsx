/** The side panel: plays to watch, the chosen room, and pins. */

import { type Entity, content } from "levelsmith";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import {
  Button,
  Notice,
  Section,
  Stats,
  Switch,
  capitalised,
  changed,
  setParams,
  tryRecipe,
} from "../../../kit";
import { randomSeed } from "../../../store/recipe";
import { SignIcon, sign } from "../art/signs";
import { spotOf } from "../places";
import type { Tale } from "../tale";
import type { Desk, Sheet } from "./desk";
import { movablesOf } from "./tool";
import { reworded, whereabouts } from "./words";

interface Props {
  desk: Desk;
  sheet: Sheet;
}

export function Plays({ desk, sheet }: Props): JSX.Element {
  const [{ report, trap, win } = {}, { replay }] = [desk.judged.value, desk];
  const isSeeking = desk.seer.busy.value && !desk.carry.value;
  const watch = (tale: Tale | undefined, title: string): JSX.Element | undefined =>
    tale && (
      <Button
        icon="play"
        pressed={replay.tale.value === tale}
        onClick={() => (replay.tale.value === tale ? replay.stop() : replay.start(tale))}
      >
        {title}
      </Button>
    );
  return (
    <Section title="Traps and wins">
      {desk.deed.value && <Notice>{desk.deed.value}</Notice>}
      <div class="row">
        {report?.verdict === "softlock" && watch(trap, "Replay trap")}
        {watch(win, "Replay win")}
        {report?.verdict === "proved" && (
          <Button
            icon={isSeeking ? "stop" : "alert"}
            onClick={() => (isSeeking ? desk.seer.cancel() : desk.makeTrap())}
          >
            {isSeeking ? "Stop looking" : "Make a trap"}
          </Button>
        )}
      </div>
      {report?.verdict === "unbeatable" && (
        <p class="hint">No play wins. Undo, or move it again.</p>
      )}
      <Beats desk={desk} sheet={sheet} />
    </Section>
  );
}

function Beats({ desk: { replay }, sheet }: Props): JSX.Element | null {
  const [tale, now, list] = [replay.tale.value, replay.beat.value, useRef<HTMLOListElement>(null)];
  useEffect(() => {
    const line = list.current?.children[now] as HTMLElement | undefined;
    list.current?.scrollTo({ top: (line?.offsetTop ?? 0) - 64 });
  }, [tale, now]);
  if (!tale) return null;
  return (
    <ol class="dungeon-list dungeon-beats" aria-label="Steps" ref={list}>
      {tale.beats.map(({ says, entity = -1 }, number) => {
        const subject = sheet.level.entities[entity];
        return (
          <li key={number}>
            <button type="button" aria-current={number === now} onClick={() => replay.go(number)}>
              <span class="figure hint">{number}</span>
              <span class="grow">{capitalised(reworded(sheet, says))}</span>
              {subject && <SignIcon level={sheet.level} of={subject} />}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function Chosen({ desk, sheet, onLift }: Props & { onLift: () => void }): JSX.Element {
  const [{ level, chart }, room] = [sheet, desk.room.value];
  const [number, movables] = [room?.area, movablesOf(sheet, room)];
  const area = chart.atlas?.areas[number ?? -1];
  const traits = [area?.role === "plain" ? undefined : area?.role, area?.theme, area?.feature];
  return (
    <Section title={area ? `Area ${number}` : "This part"}>
      {area && (
        <Stats
          rows={{
            Kind: capitalised(traits.filter(Boolean).join(", ") || "plain"),
            Rooms: area.rooms.length,
            Intensity: area.intensity,
          }}
        />
      )}
      {movables.length === 0 && <p class="hint">This room has no key, switch or lock.</p>}
      <ul class="dungeon-list" hidden={movables.length === 0}>
        {movables.map((entity) => {
          const one = level.entities[entity] as Entity;
          const { name } = sign(level, one);
          return (
            <li key={entity} class="row">
              <SignIcon level={level} of={one} />
              <span class="grow">{capitalised(name)}</span>
              <Button
                label={`Move the ${name} ${whereabouts(sheet, spotOf(one))}`}
                onClick={() => (desk.lift(entity), onLift())}
              >
                Move
              </Button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function Pins({ desk, sheet: { shown, chart } }: Props): JSX.Element {
  const [pins, area] = [
    [...desk.pins.value].sort((one, other) => one - other),
    desk.room.value?.area,
  ];
  const isProved = desk.judged.value?.report.verdict === "proved";

  function roll(): Promise<boolean> {
    const params = shown.recipe?.params ?? {};
    const base = { generator: "dungeon", seed: randomSeed(), params };
    const from = content("dungeon", "from", shown.file);
    desk.isPinning.value = false;
    return tryRecipe(changed(base, { from, keep: pins.length ? pins : undefined }));
  }

  return (
    <Section title="Pin and roll">
      <Switch
        label={`Pin area ${area ?? ""}`}
        checked={pins.includes(area ?? -1)}
        onChange={() => desk.togglePin(area)}
      />
      <div class="row">
        <Button
          icon="pin"
          pressed={desk.isPinning.value}
          onClick={() => (desk.isPinning.value = !desk.isPinning.value)}
        >
          Pin by tap
        </Button>
        <Button icon="dice" disabled={!isProved} onClick={roll}>
          Roll the rest
        </Button>
      </div>
      <p class="hint" data-testid="pins">
        {pins.length
          ? `Pinned: ${pins.join(", ")} (${pins.length} of ${chart.atlas?.areas.length}).`
          : "Pinned areas keep their rooms, doors and keys."}
        {desk.judged.value && !isProved && " Only a proved dungeon can be rolled again."}
      </p>
      {shown.recipe?.params.from !== undefined && (
        <Button quiet icon="reset" onClick={() => setParams({ from: undefined, keep: undefined })}>
          Let go of this dungeon
        </Button>
      )}
    </Section>
  );
}
