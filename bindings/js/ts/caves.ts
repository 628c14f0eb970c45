/** The making of a cave, stage by stage. */

import { type Seed, mistyped, seedOf, whole } from "./arguments.js";
import type { Point } from "./data.js";
import { type Level, adopt } from "./level.js";
import { Plan, rawPlanOf } from "./plan.js";
import type { RawMaking } from "./raw.js";
import { Tenant } from "./tenancy.js";
import { wasm } from "./wasm.js";

/** The passes that make a cave, in their order. No cave has them all. */
export type CavePass =
  | "field"
  | "noise"
  | "voronoi"
  | "smoothing"
  | "digging"
  | "growth"
  | "fitting"
  | "regions"
  | "filling"
  | "tunnels"
  | "loops"
  | "secrets"
  | "finished";

/** A cave at one moment. */
export interface CaveStage {
  pass: CavePass;
  /** What was being done, in a sentence. */
  caption: string;
  /** Its figures, each after its name. The first is `floor`, in cells. */
  counts: [string, number][];
}

/** The numbers that {@link CaveMaking.paint} gives. */
export const CavePaint = {
  rock: 0,
  floor: 1,
  /** Floor that was rock a stage ago. */
  opened: 2,
  /** Rock that was floor a stage ago. */
  closed: 3,
  /** Rock on the border of a Voronoi cell. */
  border: 4,
  /** Rock where a region was filled in. */
  filled: 5,
  tunnel: 6,
  loop: 7,
  secret: 8,
  /** The largest region. Smaller ones have the numbers after it, and past 255 use those again. */
  region: 16,
} as const;

/**
 * How a cave of up to 8192x8192 tiles came to be. It needs no freeing.
 *
 * ```js
 * const making = new CaveMaking(new Plan("cave", { preset: "warren" }), 7);
 * making.stages.forEach(({ caption }, stage) => draw(making.paint(stage), caption));
 * ```
 */
export class CaveMaking {
  /** At most 127, and fewer on a large cave. The last is the level. */
  readonly stages: readonly CaveStage[];
  /** Why each earlier attempt was thrown away. The stages are those of the one that held. */
  readonly discarded: readonly string[];
  /** The level, as the plan gives it. */
  readonly level: Level;
  readonly #tenant: Tenant<RawMaking>;

  constructor(plan: Plan, seed?: Seed) {
    if (!(plan instanceof Plan)) throw mistyped("plan", "a Plan", plan);
    const number = seedOf(seed);
    const make = (): RawMaking => new (wasm().RawMaking)(rawPlanOf(plan), number);
    const raw = make();
    [this.stages, this.discarded] = JSON.parse(raw.contents()) as [CaveStage[], string[]];
    this.#tenant = new Tenant(raw, raw.weight(), make);
    this.level = adopt(() => this.#tenant.handle.level());
  }

  /**
   * The {@link CavePaint} at `x + width * y` in a stage. Regions, tunnels and the rest keep theirs
   * in later stages, so the last one tells how every cell came to be.
   */
  paint(stage: number): Uint8Array<ArrayBuffer> {
    return this.#tenant.handle.paint(this.#index(stage)) as Uint8Array<ArrayBuffer>;
  }

  /** Where diggers stand in a stage. */
  diggers(stage: number): Point[] {
    return JSON.parse(this.#tenant.handle.diggers(this.#index(stage))) as Point[];
  }

  #index(stage: number): number {
    return whole("stage", stage, 0, this.stages.length - 1);
  }
}
