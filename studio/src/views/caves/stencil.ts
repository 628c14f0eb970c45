/** A mask while it is painted, and the parameters that hold it. */

import { type Point, content } from "levelsmith";

import { type Changes, type Draft, type Shown, generatorOf } from "../../kit";

/** A kept cell remembers what it was, so that strokes over different levels add up. */
export const Mark = { free: 0, wall: 1, floor: 2, keptWall: 3, keptFloor: 4 } as const;
export type Brush = "wall" | "floor" | "keep" | "free";

/** What each mark is in the mask, and in the map that it keeps cells from. */
const [MASK_SYMBOLS, KEEP_SYMBOLS] = ["?#.==", "####."];

/** A larger level gets a coarser mask, which is stretched. That keeps strokes quick and links short. */
const MOST_CELLS = 256 * 256;

/** The symbol of `rows` under the middle of each cell of a grid of another size. */
function sampler(rows: unknown, width: number, height: number): (at: Point) => string | undefined {
  const lines = Array.isArray(rows) ? (rows as string[]) : [];
  return ({ x, y }) => {
    const line = lines[Math.floor(((y + 0.5) * lines.length) / height)] ?? "";
    return line[Math.floor(((x + 0.5) * line.length) / width)];
  };
}

export class Stencil {
  readonly width: number;
  readonly height: number;
  readonly marks: Uint8Array;
  /** The parameter that holds it. */
  readonly name: string;
  readonly isCoarse: boolean;
  readonly canKeep: boolean;
  readonly #keepsNothing: Changes;
  #level?: string[];

  /** The mask of `recipe`, as it lies over the level on show. */
  constructor(
    private readonly recipe: Draft,
    private readonly shown: Shown,
  ) {
    const { params } = generatorOf(recipe.generator);
    const declares = (name: string, kind: string): boolean =>
      params.some((param) => param.name === name && param.kind === kind);
    const block = declares("stretch", "switch")
      ? Math.ceil(Math.sqrt((shown.width * shown.height) / MOST_CELLS))
      : 1;
    this.name = params.find(({ kind }) => kind === "stencil")?.name as string;
    this.isCoarse = block > 1;
    this.canKeep = declares("keep", "map") && !this.isCoarse;
    this.#keepsNothing = declares("keep", "map") ? { keep: undefined } : {};
    [this.width, this.height] = [Math.ceil(shown.width / block), Math.ceil(shown.height / block)];

    const mask = sampler(recipe.params[this.name], this.width, this.height);
    const keep = sampler(recipe.params.keep, this.width, this.height);
    this.marks = Uint8Array.from({ length: this.width * this.height }, (_, index) => {
      const at = { x: index % this.width, y: Math.floor(index / this.width) };
      const mark = MASK_SYMBOLS.indexOf(mask(at) ?? "?");
      return mark === Mark.keptWall && keep(at) === "." ? Mark.keptFloor : Math.max(mark, 0);
    });
  }

  count(...marks: number[]): number {
    return this.marks.reduce((sum, mark) => sum + Number(marks.includes(mark)), 0);
  }

  /** Paints along a line, and says whether any cell changed. */
  stroke(from: Point, to: Point, brush: Brush, size: number): boolean {
    const [before, spot] = [this.marks.slice(), spotOf(size)];
    const steps = Math.max(Math.abs(to.x - from.x) + Math.abs(to.y - from.y), 1);
    // One axis moves at a time, so that a thin line of floor can be walked.
    for (let step = 0; step <= steps; step++) {
      const east = Math.round(((to.x - from.x) * step) / steps);
      const south = Math.sign(to.y - from.y) * (step - Math.abs(east));
      for (const { x, y } of spot) this.#paint(from.x + east + x, from.y + south + y, brush);
    }
    return this.marks.some((mark, index) => mark !== before[index]);
  }

  #paint(x: number, y: number, brush: Brush): void {
    // A level's outer wall cannot be floor, and a stroke that brushes it should not be refused.
    const margin = Number(brush === "floor");
    if (x < margin || y < margin || x >= this.width - margin || y >= this.height - margin) return;
    const index = y * this.width + x;
    if (brush !== "keep") this.marks[index] = Mark[brush];
    else if ((this.marks[index] as number) < Mark.keptWall) {
      this.#level ??= content(this.recipe.generator, "keep", this.shown.file);
      this.marks[index] = this.#level[y]?.[x] === "." ? Mark.keptFloor : Mark.keptWall;
    }
  }

  rows(symbols = MASK_SYMBOLS): string[] {
    const bytes = this.marks.map((mark) => symbols.charCodeAt(mark));
    const text = new TextDecoder().decode(bytes);
    return Array.from({ length: this.height }, (_, y) =>
      text.slice(y * this.width, (y + 1) * this.width),
    );
  }

  /** The parameters that say what is painted. */
  changes(): Changes {
    if (this.marks.every((mark) => mark === Mark.free)) return this.cleared();
    const changes: Changes = { [this.name]: this.rows() };
    if (this.count(Mark.keptWall, Mark.keptFloor) === 0) Object.assign(changes, this.#keepsNothing);
    else if (this.canKeep) changes.keep = this.rows(KEEP_SYMBOLS);
    const size = `${this.shown.width}x${this.shown.height}`;
    return this.isCoarse ? { ...changes, size, stretch: true } : changes;
  }

  /** Those of no mask. `stretch` goes too, unless another map needs it. */
  cleared(): Changes {
    const { generator, params } = this.recipe;
    const hasMap = generatorOf(generator).params.some(
      ({ name, kind }) => kind === "map" && name !== "keep" && name in params,
    );
    return {
      [this.name]: undefined,
      ...this.#keepsNothing,
      ...(hasMap ? {} : { stretch: undefined }),
    };
  }
}

/** The cells of a round brush, from the one under the pointer. */
export function spotOf(size: number): Point[] {
  const [middle, reach] = [(size - 1) / 2, size / 2 - 0.1];
  return Array.from({ length: size * size }, (_, at) => ({
    x: at % size,
    y: Math.floor(at / size),
  }))
    .filter(({ x, y }) => Math.hypot(x - middle, y - middle) <= reach)
    .map(({ x, y }) => ({ x: x - Math.floor(middle), y: y - Math.floor(middle) }));
}
