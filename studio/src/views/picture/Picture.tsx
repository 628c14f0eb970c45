/** The level as it is: at once in the picture that suits it, or in one of the library's prints. */

import { signal, useSignalEffect } from "@preact/signals";
import type { ExportOptions } from "levelsmith";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { isHeavy, reliefOf } from "../../art/art";
import { pin } from "../../art/pins";
import { PrintCanvas } from "../../canvas/PrintCanvas";
import { Button, Canvas, Choice, Lane, LevelCanvas, Notice, Select, Toolbar } from "../../kit";
import { type CanvasProps, type Shown, type ViewProps, report, useJob } from "../../kit";
import { tileset } from "../../share/opening";
import type * as Jobs from "../../shell/jobs";

const KEYS = "Arrow keys pan, plus and minus zoom, and 0 shows it all.";
const PIN_PIXELS = 26;

const printer = new Lane<typeof Jobs>("shell");
const wanted = signal<string>();

/** The first is drawn by default. */
function stylesFor(shown: Shown, hasRelief: boolean): string[] {
  const has = (block: string): boolean => shown.blocks.includes(block);
  const witness = report.value?.witness;
  const isPlayed = has("dungeon") || witness?.trap || (witness?.win && shown.counts.door);
  return [
    hasRelief && "Blocks",
    !(hasRelief && has("puzzle")) && "Plan",
    has("dungeon") && "Map",
    shown.kind === "city" && "Planet",
    has("puzzle") && "Solution",
    isPlayed && "Proof",
    tileset.value && "Tileset",
  ].filter((style) => typeof style === "string");
}

const PRINTS: Record<string, ExportOptions | undefined> = {
  Map: { view: "map" },
  Planet: { view: "stereographic" },
  Solution: { solution: true },
};

export default function Picture({ shown }: ViewProps): JSX.Element {
  const relief = useMemo(
    () => (isHeavy(shown) ? undefined : reliefOf(shown.level, shown.blocks)),
    [shown],
  );
  const [floor, setFloor] = useState(0);
  useSignalEffect(() => {
    if (tileset.value) wanted.value = "Tileset";
  });
  const styles = stylesFor(shown, relief !== undefined);
  const style = styles.find((one) => one === wanted.value) ?? styles[0];
  const floors = Array.from({ length: shown.floors }, (_, value) => ({
    value,
    title: `Floor ${value}`,
  }));
  const [label, hasFloors] = [`The level. ${KEYS}`, style === "Plan" && shown.floors > 1];
  const [storey, Floors] = [Math.min(floor, shown.floors - 1), shown.floors > 4 ? Select : Choice];
  const pinEnds: CanvasProps["draw"] = (context, { scale }) => {
    if (scale * 2 > PIN_PIXELS) return;
    for (const { type, x, y, floor = 0 } of shown.ends) {
      if (floor === storey) pin(context, type, x + 0.5, y + 0.5, PIN_PIXELS / scale);
    }
  };
  // Another kind or size of level gets a new camera, and so is seen whole.
  const key = `${shown.kind} ${shown.width} ${shown.height} ${style}`;
  return (
    <>
      {style === "Plan" ? (
        <LevelCanvas key={key} shown={shown} floor={storey} label={label} draw={pinEnds} />
      ) : style === "Blocks" && relief ? (
        <Canvas key={shown.kind} bounds={relief.bounds} draw={relief.paint} label={label} />
      ) : (
        <Print key={key} shown={shown} style={style ?? ""} label={label} />
      )}
      {(styles.length > 1 || hasFloors) && (
        <Toolbar>
          {styles.length > 1 && (
            <Choice
              label="Style"
              value={style}
              options={styles.map((title) => ({ value: title, title }))}
              onChange={(title) => (wanted.value = title)}
            />
          )}
          {hasFloors && (
            <Floors label="Floor" value={storey} options={floors} onChange={setFloor} />
          )}
        </Toolbar>
      )}
    </>
  );
}

function Print(props: ViewProps & { style: string; label: string }): JSX.Element {
  const { shown, style, label } = props;
  const own = tileset.value?.options;
  const options = useMemo(
    (): ExportOptions | undefined =>
      style === "Tileset" ? { ...own, view: "tileset" } : PRINTS[style],
    [style, own],
  );
  const { value, error, busy } = useJob(printer, "print", [shown, options]);
  return (
    <>
      {error ? (
        <div class="empty">
          <Notice tone="bad">{error.message}</Notice>
        </div>
      ) : (
        value && <PrintCanvas picture={value} label={label} />
      )}
      {busy && (
        <div class="toolbar floating bottom waiting belated" aria-busy>
          Drawing…
          <Button onClick={() => (wanted.value = undefined)}>Stop drawing</Button>
        </div>
      )}
    </>
  );
}
