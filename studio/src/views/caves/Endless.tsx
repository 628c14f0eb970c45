/** An endless cave with the settings of the one on show, made as it comes into sight. */

import "./caves.css";

import { effect } from "@preact/signals";
import { type Point, Tile } from "levelsmith";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import {
  type Area,
  Button,
  Camera,
  Canvas,
  Choice,
  type Draft,
  Notice,
  Panel,
  Section,
  Stats,
  Switch,
  type ViewProps,
  type Viewport,
  capitalised,
  changed,
  generatorOf,
  openView,
  setParams,
  token,
  tryRecipe,
  valueOf,
} from "../../kit";
import { Palette, drawCells } from "./cells";
import { SWATCHES } from "./looks";
import { useLane } from "./useLane";
import { Waiting } from "./Waiting";
import { thousands } from "./words";
import { REFUSED, World } from "./world";

/** The sides of chunks on offer. The cave's own size is too, if it is within these limits. */
const SIDES = [32, 64, 128];
const [LEAST_SIDE, MOST_SIDE] = [16, 512];

/** The tiles across the first view. The camera goes out to four times that, which bounds the chunks. */
const SIGHT = 120;

const LOOKS = {
  [Tile.wall]: SWATCHES.rock,
  [Tile.floor]: SWATCHES.floor,
  [REFUSED]: SWATCHES.filled,
};
const palette = new Palette((byte) => LOOKS[byte]);

export default function Endless({ shown }: ViewProps): JSX.Element {
  const own = shown.recipe as Draft;
  const [lane, camera] = [useLane(), useMemo(() => new Camera(), [])];
  const [chosen, choose] = useState<string>();
  const [hasBorders, showBorders] = useState(false);
  const fits = [shown.width, shown.height].every((side) => side >= LEAST_SIDE && side <= MOST_SIDE);
  const sizes = [
    ...new Set([
      ...(fits ? [`${shown.width}x${shown.height}`] : []),
      ...SIDES.map((side) => `${side}x${side}`),
    ]),
  ];
  const size = sizes.find((one) => one === chosen) ?? (sizes[0] as string);

  const latest = useRef<World>(undefined);
  const world = useMemo(() => {
    const [width = 0, height = 0] = size.split("x").map(Number);
    const [x = 0, y = 0] = String(own.params.chunk ?? "0,0")
      .split(",")
      .map(Number);
    const next = new World(lane, changed(own, { size }), width, height, { x, y });
    if (latest.current) next.inherit(latest.current);
    return (latest.current = next);
  }, [own, size]);
  useLayoutEffect(() => effect(() => world.follow(camera.viewport.value)), [world]);

  if (world.error.value) return <Refusal own={own} error={world.error.value} />;
  const [{ held, made, awaited }, { refusal }] = [world.tally.value, world];
  const { x, y, width, height } = camera.viewport.value;
  const middle = world.placeAt({ x: x + width / 2, y: y + height / 2 });
  const chunk = `${middle.x},${middle.y}`;
  const bounds: Area = {
    x: (world.width - SIGHT) / 2,
    y: (world.height - SIGHT) / 2,
    width: SIGHT,
    height: SIGHT,
  };
  async function open(): Promise<void> {
    if (await tryRecipe(changed(own, { size, chunk }))) openView("picture");
  }
  return (
    <div class="caves-column" aria-busy={made === 0 || awaited > 0} data-testid="endless">
      <Canvas
        label="An endless cave. Arrows scroll it, plus and minus zoom, and 0 goes back."
        {...{ bounds, camera }}
        draw={(context, viewport) => {
          drawCells(context, viewport, world.cellsIn(viewport), palette);
          if (hasBorders) drawBorders(context, viewport, world);
        }}
      >
        {awaited > 0 && <Waiting />}
      </Canvas>
      <Panel>
        <Section title="Endless cave">
          <p class="hint">
            Drag it, or use the arrow keys. Each chunk is made as it comes into sight.
          </p>
          <Stats
            rows={{
              "Chunk in the middle": chunk,
              "Made so far": thousands(made),
              "In memory": thousands(held),
            }}
          />
          {refusal && <Notice tone="warn">{refusal}</Notice>}
          <div class="row">
            <Button icon="reset" onClick={() => camera.fit()}>
              Go back
            </Button>
            <Button onClick={open}>Open this chunk</Button>
          </div>
        </Section>
        <Section title="Chunks">
          <Choice
            label="Size of a chunk"
            value={size}
            options={sizes.map((value) => ({ value, title: value.replace("x", "×") }))}
            onChange={choose}
          />
          <Switch label="Show borders" checked={hasBorders} onChange={showBorders} />
        </Section>
      </Panel>
    </div>
  );
}

/** Says why these settings cannot go on for ever, and offers the methods that can. */
function Refusal({ own, error }: { own: Draft; error: Error }): JSX.Element {
  const { when } = generatorOf(own.generator).params.find(({ name }) => name === "chunk") ?? {};
  const isAtFault = when && !when.values.includes(String(valueOf(own, when.param)));
  return (
    <div class="empty caves-refusal">
      <p>This cave cannot go on for ever.{isAtFault && ` Choose a ${when.param} that can:`}</p>
      {isAtFault ? (
        <div class="row">
          {when.values.map((value) => (
            <Button key={value} onClick={() => setParams({ [when.param]: value })}>
              {capitalised(value)}
            </Button>
          ))}
        </div>
      ) : (
        <Notice tone="warn">{error.message}</Notice>
      )}
    </div>
  );
}

function drawBorders(context: CanvasRenderingContext2D, viewport: Viewport, world: World): void {
  const { scale } = viewport;
  const label = ({ x, y }: Point): void => {
    const text = `${x}, ${y}`;
    context.fillStyle = token("accent");
    context.fillRect(0, 0, context.measureText(text).width + 10, 18);
    context.fillStyle = token("on-accent");
    context.fillText(text, 5, 13);
  };
  for (const place of world.placesIn(viewport)) {
    const { x, y } = world.cornerOf(place);
    context.save();
    context.transform(1 / scale, 0, 0, 1 / scale, x, y);
    Object.assign(context, {
      strokeStyle: token("accent"),
      lineWidth: 1.5,
      font: `600 11px ${token("font")}`,
    });
    context.strokeRect(0, 0, world.width * scale, world.height * scale);
    // The label stays in sight for as long as its chunk has room for it there.
    const [left, top] = [Math.max(viewport.x - x, 0), Math.max(viewport.y - y, 0)];
    context.translate(left * scale, top * scale);
    if (Math.min(world.width - left, world.height - top) * scale > 60) label(place);
    context.restore();
  }
}
