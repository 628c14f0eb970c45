/** A level with locks: its map, the chosen room, and its graph of locks. */

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { Button, Choice, Notice, Panel, Select, type ViewProps } from "../../../kit";
import { Desk } from "./desk";
import "./inspector.css";
import { LocksPane } from "./LocksPane";
import { MapPane } from "./MapPane";
import { Narration } from "./Narration";
import { RoomPane } from "./RoomPane";
import { Chosen, Pins, Plays } from "./Sections";
import { changeFloor } from "./tool";

/** A phone shows one at a time. */
const PANES = ["Map", "Room", "Locks"].map((title) => ({ title, value: title.toLowerCase() }));

const ENLARGE = "M4 10V4h6M20 14v6h-6M4 4l6 6M20 20l-6-6";

/** More floors go into a list. */
const FLOORS_SIDE_BY_SIDE = 5;

export default function Inspector({ shown }: ViewProps): JSX.Element {
  const desk = useMemo(() => new Desk(), []);
  const [pane, setPane] = useState("map");
  const [isAlone, setAlone] = useState(false);
  const map = useRef<HTMLElement>(null);
  useEffect(() => void desk.open(shown), [shown]);
  useEffect(() => () => desk.close(), []);

  const [sheet, fault] = [desk.sheet.value, desk.fault.value];
  if (fault || !sheet) {
    return (
      <div class="empty" aria-busy={!fault}>
        {fault ? <Notice tone="bad">{fault.message}</Notice> : "Surveying…"}
      </div>
    );
  }

  const enlarger = (name: string): JSX.Element => (
    <Button
      quiet
      icon={ENLARGE}
      label={`Enlarge the ${name}`}
      pressed={isAlone}
      onClick={() => (setPane(name), setAlone(!isAlone))}
    />
  );

  function focusMap(): void {
    setPane("map");
    requestAnimationFrame(() => map.current?.querySelector("canvas")?.focus());
  }

  const [{ x, y, floor }, { floors }, area] = [
    desk.chosen.value,
    sheet.level,
    desk.room.value?.area,
  ];
  const Floors = floors > FLOORS_SIDE_BY_SIDE ? Select<number> : Choice<number>;
  return (
    <div
      class="dungeon-inspector"
      data-pane={pane}
      data-alone={isAlone}
      aria-busy={sheet.shown !== shown || desk.surveyor.busy.value}
    >
      <div class="dungeon-panes">
        <Choice label="Pane" value={pane} options={PANES} onChange={setPane} />
      </div>
      <section class="dungeon-map" ref={map}>
        <header>
          <h2>Map</h2>
          {floors > 1 && (
            <Floors
              label="Floor"
              value={floor}
              options={Array.from({ length: floors }, (_, value) => ({
                value,
                title: `Floor ${value}`,
              }))}
              onChange={(floor) => changeFloor(desk, floor)}
            />
          )}
          {enlarger("map")}
        </header>
        <MapPane desk={desk} sheet={sheet} />
      </section>
      <section class="dungeon-room">
        <header>
          <h2 aria-live="polite" data-testid="room">
            {area === undefined ? "Close up" : `Room ${x},${y} · area ${area}`}
          </h2>
          {enlarger("room")}
        </header>
        <RoomPane desk={desk} sheet={sheet} />
      </section>
      <Narration desk={desk} sheet={sheet} />
      <section class="dungeon-locks">
        <header>
          <h2>Locks</h2>
          <span class="hint">A box is all that can be walked freely. Dashes are second ways.</span>
          {enlarger("locks")}
        </header>
        <LocksPane desk={desk} sheet={sheet} />
      </section>
      <Panel>
        <Plays desk={desk} sheet={sheet} />
        <Chosen desk={desk} sheet={sheet} onLift={focusMap} />
        {sheet.chart.atlas && <Pins desk={desk} sheet={sheet} />}
      </Panel>
    </div>
  );
}
