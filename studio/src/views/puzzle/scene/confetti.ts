/** A burst of paper over a robot that has won. */

import { BoxGeometry, Group, MeshBasicMaterial, Object3D, Vector3 } from "three";

import { COLOURS } from "../colours";
import { instances } from "./instances";

const COUNT = 48;
const PAPERS = [COLOURS.lit, COLOURS.flag, COLOURS.robot, "#ffffff", "#b070ff"];

/** Turning by this again and again never points the same way twice. */
const GOLDEN_ANGLE = 2.4;

export class Confetti extends Group {
  readonly #bits = instances(
    new BoxGeometry(0.16, 0.02, 0.1),
    Array.from({ length: COUNT }, (_, bit) => ({
      at: new Vector3(),
      colour: PAPERS[bit % PAPERS.length] ?? 0,
    })),
    new MeshBasicMaterial(),
  );

  constructor() {
    super();
    this.#bits.frustumCulled = false;
    this.add(this.#bits);
  }

  /** As it is when the share `t` of its flight from `ground` has passed. */
  scatter(ground: Vector3, t: number): void {
    this.visible = t < 1;
    if (!this.visible) return;
    const bit = new Object3D();
    for (let index = 0; index < COUNT; index++) {
      const [out, up] = [0.6 + (2 * index) / COUNT, 5 + (index % 7) / 2];
      bit.position.setFromCylindricalCoords(
        out * Math.sqrt(t),
        index * GOLDEN_ANGLE,
        1 + up * t - 7 * t * t,
      );
      bit.rotation.set(index + 9 * t, index, 7 * t);
      bit.scale.setScalar(1 - t ** 4);
      bit.updateMatrix();
      this.#bits.setMatrixAt(index, bit.matrix);
    }
    this.position.copy(ground);
    this.#bits.instanceMatrix.needsUpdate = true;
  }
}
