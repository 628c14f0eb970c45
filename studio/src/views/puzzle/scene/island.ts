/** A board's cubes, with its flags or lamps. A tile's middle is at its own x and y, as X and Z. */

import type { Board, Cube, Point } from "levelsmith";
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

import { discard } from "../../../scene/stage";
import { COLOURS, stratum } from "../colours";
import { extent, keyOf } from "../compass";
import { type Copy, instances } from "./instances";
import { flags, lamps, startRing } from "./props";

/** One unit of height, in tiles. */
export const RISE = 0.5;

/** Past these, columns are cut off below, and edges are left sharp. */
const MOST_SLABS = 40_000;
const MOST_ROUNDED = 1500;

/** Darkens the sides of a slab toward its foot, which sets each top and each seam apart. */
function shaded(slab: BufferGeometry): BufferGeometry {
  const [places, normals] = [slab.getAttribute("position"), slab.getAttribute("normal")];
  const tints = Array.from({ length: places.count }, (_, corner) => {
    const shade = normals.getY(corner) > 0.5 ? 1 : places.getY(corner) > 0 ? 0.72 : 0.42;
    return [shade, shade, Math.sqrt(shade)];
  });
  return slab.setAttribute("color", new Float32BufferAttribute(tints.flat(), 3));
}

export class Island extends Group {
  readonly #heights: Map<string, number>;
  readonly #base: number;
  readonly #targets: Cube[];
  #props = new Group();
  #dressing?: string;

  constructor(readonly board: Board) {
    super();
    const { cubes, rules, start } = board;
    const [base] = extent(cubes.map((cube) => cube.height));
    this.#base = base;
    this.#heights = new Map(cubes.map((cube) => [keyOf(cube), cube.height]));
    this.#targets = cubes.filter((cube) => cube.target);

    // A column is a stack of slabs, so that heights can be counted; tiles alternate for the same reason.
    const slabs = cubes.flatMap((cube) => {
      const count = Math.min(cube.height - base + 1, Math.floor(MOST_SLABS / cubes.length), 64);
      return Array.from({ length: count }, (_, depth): Copy => {
        const colour = new Color(stratum(cube.height - depth - base));
        colour.multiplyScalar((cube.x + cube.y) % 2 ? 0.87 : 1);
        if (cube.target && depth === 0 && rules === "reach") colour.set(COLOURS.goal);
        return { at: this.top(cube).addScaledVector(this.up, -RISE * (depth + 0.5)), colour };
      });
    });
    const slab =
      slabs.length > MOST_ROUNDED
        ? new BoxGeometry(0.94, RISE * 0.94, 0.94)
        : new RoundedBoxGeometry(0.96, RISE, 0.96, 1, 0.06);
    this.add(
      instances(shaded(slab), slabs, new MeshLambertMaterial({ vertexColors: true })),
      startRing(this.top(start)),
    );
  }

  /** The middle of a cube's top. */
  top(at: Point): Vector3 {
    const height = this.#heights.get(keyOf(at)) ?? -Infinity;
    return new Vector3(at.x, (height - this.#base) * RISE, at.y);
  }

  /** Sets up its flags, or its lamps with those on `lit` shining, as seen from the side `yaw`. */
  dress(lit: ReadonlySet<string>, yaw: number): void {
    const side = Math.round(yaw / (Math.PI / 2));
    const dressing = [side, ...lit].join(" ");
    if (dressing === this.#dressing) return;
    const tops = (isLit: boolean): Vector3[] =>
      this.#targets.filter((cube) => lit.has(keyOf(cube)) === isLit).map((cube) => this.top(cube));
    const props =
      this.board.rules === "reach" ? flags(tops(false)) : lamps(tops(true), tops(false));
    props.forEach((prop) => prop.geometry.rotateY((side * Math.PI) / 2));
    discard(this.#props);
    [this.#props, this.#dressing] = [new Group().add(...props), dressing];
    this.add(this.#props);
  }
}
