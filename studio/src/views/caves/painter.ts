/** Turns pointers and keys into strokes. Each stroke is one step to undo. */

import { signal } from "@preact/signals";
import type { Point } from "levelsmith";

import { Camera, type Shown, type Tool, recipe, setParams } from "../../kit";
import { type Brush, Stencil } from "./stencil";

export const BRUSHES: Brush[] = ["wall", "floor", "keep", "free"];
export const MOST_SIZE = 25;

const ARROWS = new Map<string, Point>([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

export class Painter implements Tool {
  readonly camera = new Camera();
  readonly cursor = "crosshair";
  readonly size = signal(5);
  /** The cell of the mask that the brush is over. */
  readonly at = signal<Point>();
  readonly #chosen = signal<Brush>("floor");
  /** The mask as it is on show. The view keeps these two up to date. */
  stencil!: Stencil;
  shown!: Shown;
  /** The stroke under way. It keeps from the level that was on show when it began. */
  #stroke?: { stencil: Stencil; before: Uint8Array; recipe?: unknown };

  get brush(): Brush {
    return this.#chosen.value === "keep" && !this.stencil.canKeep ? "floor" : this.#chosen.value;
  }

  choose(brush: Brush): void {
    this.#chosen.value = brush;
  }

  down(point: Point, { pointerType }: PointerEvent): boolean {
    this.#stroke = undefined;
    this.at.value = this.#cellAt(point);
    // A finger may be the first of a pinch, so it leaves no mark until it moves or lifts.
    if (pointerType !== "touch") this.drag(point);
    return true;
  }

  drag(point: Point): void {
    this.#paintTo(this.#cellAt(point));
  }

  up(point: Point | undefined): void {
    if (point) this.drag(point);
    else if (this.#stroke) {
      this.#stroke.stencil.marks.set(this.#stroke.before);
      setParams(this.#stroke.stencil.changes(), this.#stroke);
    }
    this.#stroke = undefined;
  }

  hover(point: Point | undefined): void {
    this.at.value = point && this.#cellAt(point);
  }

  key({ key, shiftKey }: KeyboardEvent): boolean {
    const [step, brush] = [ARROWS.get(key), BRUSHES[Number(key) - 1]];
    // An undo or a control may have changed the recipe since the last key.
    if (!step || !shiftKey || this.#stroke?.recipe !== recipe.peek()) this.#stroke = undefined;
    if (step) this.#step(step, shiftKey);
    else if (brush) this.choose(brush);
    else if (key === " " || key === "Enter") this.#step({ x: 0, y: 0 }, true);
    else if (key === "[") this.size.value = Math.max(this.size.peek() - 1, 1);
    else if (key === "]") this.size.value = Math.min(this.size.peek() + 1, MOST_SIZE);
    else return false;
    return true;
  }

  #step(step: Point, isPainting: boolean): void {
    const { width, height } = this.stencil;
    const from = (this.at.value ??= { x: width >> 1, y: height >> 1 });
    const within = (place: number, length: number): number =>
      Math.min(Math.max(place, 0), length - 1);
    const to = { x: within(from.x + step.x, width), y: within(from.y + step.y, height) };
    if (isPainting) this.#paintTo(to);
    this.at.value = to;
    this.camera.reveal({
      x: (to.x * this.shown.width) / width,
      y: (to.y * this.shown.height) / height,
    });
  }

  #cellAt({ x, y }: Point): Point {
    const { stencil, shown } = this;
    return {
      x: Math.floor((x * stencil.width) / shown.width),
      y: Math.floor((y * stencil.height) / shown.height),
    };
  }

  #paintTo(to: Point): void {
    if (recipe.peek().generator !== this.shown.recipe?.generator) return;
    if (!this.#stroke) {
      const stencil = new Stencil(recipe.peek(), this.shown);
      this.#stroke = { stencil, before: stencil.marks.slice() };
    }
    const { stencil } = this.#stroke;
    if (stencil.stroke(this.at.peek() ?? to, to, this.brush, this.size.peek())) {
      setParams(stencil.changes(), this.#stroke);
    }
    this.#stroke.recipe = recipe.peek();
    this.at.value = to;
  }
}
