/** A board's cubes, with its flags or lamps. A tile's middle is at its own x and y, as X and Z. */

import type { Board, Cube, Point } from "levelsmith";
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  MeshBasicMaterial,
  RingGeometry,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

import { discard } from "../../../scene/stage";
import { COLOURS } from "../colours";
import { extent, keyOf } from "../compass";
import { type Copy, instances } from "./instances";

/** One unit of height, in tiles. */
export const RISE = 0.5;

/** Past these, columns are cut off below, and edges are left sharp. */
const MOST_SLABS = 40_000;
const MOST_ROUNDED = 1500;

/** Where a pole stands on its cube, out of the robot's way. */
const CORNER = [0.34, 0, -0.34] as const;

function flat(shape: BufferGeometry): BufferGeometry {
  return shape.rotateX(-Math.PI / 2).translate(0, 0.012, 0);
}

function pole(height: number): BufferGeometry {
  return new CylinderGeometry(0.028, 0.028, height, 6).translate(0, height / 2, 0);
}

function sun(): BufferGeometry {
  const point = (_: unknown, index: number): Vector2 =>
    new Vector2(index % 2 ? 0.25 : 0.43, 0).rotateAround(new Vector2(), (index * Math.PI) / 8);
  return flat(new ShapeGeometry(new Shape(Array.from({ length: 16 }, point))));
}

export class Island extends Group {
  readonly #heights: Map<string, number>;
  readonly #base: number;
  readonly #targets: Cube[];
  #lamps = new Group();
  #lit: string | undefined;

  constructor(readonly board: Board) {
    super();
    const { cubes, rules, start } = board;
    const [base, peak] = extent(cubes.map((cube) => cube.height));
    this.#base = base;
    this.#heights = new Map(cubes.map((cube) => [keyOf(cube), cube.height]));
    this.#targets = cubes.filter((cube) => cube.target);

    // A column is a stack of slabs, so that heights can be counted; tiles alternate for the same reason.
    const slabs = cubes.flatMap((cube) => {
      const count = Math.min(cube.height - base + 1, Math.floor(MOST_SLABS / cubes.length), 64);
      return Array.from({ length: count }, (_, depth): Copy => {
        const share = (cube.height - depth - base) / Math.max(peak - base, 2);
        const colour = new Color(COLOURS.low).lerp(new Color(COLOURS.high), share);
        colour.multiplyScalar((cube.x + cube.y) % 2 ? 0.84 : 1);
        if (cube.target && depth === 0 && rules === "reach") colour.set(COLOURS.goal);
        return { at: this.top(cube).addScaledVector(this.up, -RISE * (depth + 0.5)), colour };
      });
    });
    const slab =
      slabs.length > MOST_ROUNDED
        ? new BoxGeometry(0.94, RISE * 0.94, 0.94)
        : new RoundedBoxGeometry(0.96, RISE, 0.96, 1, 0.06);
    this.add(
      instances(slab, slabs),
      instances(flat(new RingGeometry(0.36, 0.41, 24)), this.#on([start], COLOURS.robot)),
    );
    if (rules === "reach") this.#raiseFlags();
    else this.light(new Set());
  }

  /** The middle of a cube's top. */
  top(at: Point): Vector3 {
    const height = this.#heights.get(keyOf(at)) ?? -Infinity;
    return new Vector3(at.x, (height - this.#base) * RISE, at.y);
  }

  /** Shows the lamps on these tiles as on, and the others as off. */
  light(tiles: ReadonlySet<string>): void {
    const state = [...tiles].join(" ");
    if (this.board.rules !== "lights" || state === this.#lit) return;
    this.#lit = state;
    const [on, off] = [true, false].map((isOn) =>
      this.#targets.filter((cube) => tiles.has(keyOf(cube)) === isOn),
    ) as [Cube[], Cube[]];
    const bright = (): MeshBasicMaterial => new MeshBasicMaterial();
    const haze = new MeshBasicMaterial({ transparent: true, opacity: 0.3, depthWrite: false });
    const plate = (): BufferGeometry => new RoundedBoxGeometry(0.98, 0.16, 0.98, 1, 0.06);
    const bulb = (radius: number): BufferGeometry =>
      new SphereGeometry(radius, 12, 8).translate(0, 0.72, 0).translate(...CORNER);
    discard(this.#lamps);
    this.#lamps = new Group().add(
      instances(pole(0.66).translate(...CORNER), this.#on(this.#targets, COLOURS.ink)),
      instances(plate().translate(0, -0.074, 0), this.#on(off, COLOURS.unlit)),
      instances(flat(new RingGeometry(0.17, 0.25, 20)), this.#on(off, "#dfe9ff")),
      instances(bulb(0.11), this.#on(off, COLOURS.unlit)),
      instances(plate().translate(0, -0.074, 0), this.#on(on, "#ffc21a"), bright()),
      instances(sun(), this.#on(on, "#fff8d6"), bright()),
      instances(bulb(0.13), this.#on(on, "#fff3a6"), bright()),
      instances(bulb(0.26), this.#on(on, COLOURS.lit), haze),
    );
    this.add(this.#lamps);
  }

  #raiseFlags(): void {
    const cloth = new Shape([new Vector2(0, 0.9), new Vector2(-0.66, 1.14), new Vector2(0, 1.38)]);
    const flag = new ExtrudeGeometry(cloth, { depth: 0.04, bevelEnabled: false });
    const on = (colour: string): Copy[] => this.#on(this.#targets, colour);
    this.add(
      instances(pole(1.42).translate(...CORNER), on("#6b7390")),
      instances(flag.translate(...CORNER), on(COLOURS.flag), new MeshBasicMaterial()),
      instances(flat(new RingGeometry(0.24, 0.33, 24)), on(COLOURS.flag)),
      instances(flat(new RingGeometry(0, 0.13, 16)), on(COLOURS.flag)),
    );
  }

  #on(tiles: readonly Point[], colour: string): Copy[] {
    return tiles.map((tile) => ({ at: this.top(tile), colour }));
  }
}
