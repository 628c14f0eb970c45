/** Paints the mask of any generator that takes one, while its level follows. */

import "./caves.css";

import type { Point } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import {
  Button,
  type Draft,
  Keys,
  LevelCanvas,
  Notice,
  Panel,
  Section,
  Slider,
  Stats,
  type ViewProps,
  type Viewport,
  capitalised,
  randomSeed,
  recipe,
  refusal,
  save,
  setParams,
  token,
  tryRecipe,
} from "../../kit";
import { Palette, drawCells } from "./cells";
import { Chip } from "./Legend";
import { BRUSHES, MOST_SIZE, Painter } from "./painter";
import { type Brush, Mark, Stencil, spotOf } from "./stencil";
import type { Swatch } from "./swatch";
import { thousands } from "./words";

const LOOKS: Record<Brush, { about: string; swatch: Swatch }> = {
  wall: {
    about: "Stays wall",
    swatch: { colour: "#4d7fe055", pattern: "rising", ink: "#6f9cf5c0" },
  },
  floor: {
    about: "Stays floor",
    swatch: { colour: "#1fa86450", pattern: "dots", ink: "#0e7a45d0" },
  },
  keep: {
    about: "Stays as it is now",
    swatch: { colour: "#f0503c30", pattern: "grid", ink: "#f0503cb0" },
  },
  free: { about: "Is left to the generator", swatch: { colour: "#00000000" } },
};

const KEYS = {
  "Move the brush": ["Arrows"],
  "Paint a line": ["Shift+arrows"],
  "Paint a spot": ["Space"],
  "Choose a brush": ["1", "2", "3", "4"],
  "Smaller or larger": ["[", "]"],
};

const palette = new Palette((mark) => {
  const brush = (["free", "wall", "floor", "keep", "keep"] as const)[mark];
  return brush && LOOKS[brush].swatch;
});

export default function MaskView({ shown }: ViewProps): JSX.Element {
  const painter = useMemo(() => new Painter(), []);
  const own = shown.recipe as Draft;
  // The controls' recipe has the last stroke in it, even while that is refused.
  const draft = recipe.value.generator === own.generator ? recipe.value : own;
  const stencil = useMemo(() => new Stencil(draft, shown), [draft, shown]);
  Object.assign(painter, { stencil, shown });
  const isBlank = !(stencil.name in draft.params);

  function draw(context: CanvasRenderingContext2D, viewport: Viewport): void {
    const { width, height, marks: bytes } = stencil;
    const [across, down] = [shown.width / width, shown.height / height];
    drawCells(context, viewport, { x: 0, y: 0, width, height, bytes }, palette, [across, down]);
    context.scale(across, down);
    const at = painter.at.value;
    if (at) drawBrush(context, at, painter.size.value, viewport.scale * across);
  }

  return (
    <div class="caves-column">
      <div class="caves-bar caves-brushes" role="group" aria-label="Brush">
        {BRUSHES.map((brush) => (
          <Button
            key={brush}
            pressed={brush === painter.brush}
            disabled={brush === "keep" && !stencil.canKeep}
            onClick={() => painter.choose(brush)}
          >
            <Chip swatch={LOOKS[brush].swatch} />
            {capitalised(brush)}
          </Button>
        ))}
        <span class="hint">What you paint {LOOKS[painter.brush].about.toLowerCase()}.</span>
      </div>
      <LevelCanvas
        label="The mask. Arrows move the brush, Shift and an arrow or Space paints, and 1 to 4 choose a brush."
        {...{ shown, draw, tool: painter, camera: painter.camera }}
        bounds={{ x: 0, y: 0, width: shown.width, height: shown.height }}
      />
      <Panel>
        <Section title="Mask">
          {refusal.value && <Notice tone="bad">{refusal.value.message}</Notice>}
          <Slider
            label="Brush size"
            {...{ min: 1, max: MOST_SIZE, value: painter.size.value }}
            onInput={(size) => (painter.size.value = size)}
          />
          <div class="row">
            <Button primary icon="dice" onClick={() => tryRecipe({ ...draft, seed: randomSeed() })}>
              Roll the rest
            </Button>
            <Button icon="trash" disabled={isBlank} onClick={() => setParams(stencil.cleared())}>
              Clear
            </Button>
            <Button
              icon="download"
              label="Save the mask as text"
              disabled={isBlank}
              onClick={() => save(`${shown.name}-mask.txt`, `${stencil.rows().join("\n")}\n`)}
            />
          </div>
          <Stats
            rows={{
              "Cells of wall": thousands(stencil.count(Mark.wall)),
              "Cells of floor": thousands(stencil.count(Mark.floor)),
              "Cells kept": thousands(stencil.count(Mark.keptWall, Mark.keptFloor)),
            }}
          />
          {stencil.isCoarse && (
            <Notice>{`A level this large gets a mask of ${stencil.width}×${stencil.height}, stretched over it, which is too coarse to keep cells.`}</Notice>
          )}
          <p class="hint">Two fingers or the middle button move the map.</p>
        </Section>
        <Keys rows={KEYS} />
      </Panel>
    </div>
  );
}

/** Outlines the cells that the brush would paint, in two tones so that it shows on any ground. */
function drawBrush(
  context: CanvasRenderingContext2D,
  at: Point,
  size: number,
  scale: number,
): void {
  const spot = spotOf(size);
  const lacks = (x: number, y: number): boolean =>
    !spot.some((cell) => cell.x === x && cell.y === y);
  context.translate(at.x, at.y);
  context.beginPath();
  for (const { x, y } of spot) {
    for (const side of [0, 1]) {
      if (lacks(x + 2 * side - 1, y)) context.rect(x + side, y, 0, 1);
      if (lacks(x, y + 2 * side - 1)) context.rect(x, y + side, 1, 0);
    }
  }
  for (const [strokeStyle, pixels] of [
    [token("rock"), 3.5],
    ["#fff", 1.5],
  ] as const) {
    Object.assign(context, { strokeStyle, lineWidth: pixels / scale, lineJoin: "round" }).stroke();
  }
}
