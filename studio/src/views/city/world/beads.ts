/** Ways drawn as strings of beads, which read alike on streets, walls and roofs. */

import {
  BufferAttribute,
  BufferGeometry,
  GreaterDepth,
  Group,
  LessEqualDepth,
  Points,
  ShaderMaterial,
} from "three";

import { CURL_GLSL } from "./curl";
import type { Town } from "./town";

const VERTEX = /* glsl */ `
  ${CURL_GLSL}
  uniform float uPixel;

  void main() {
    vec4 curled = curl(position.xzy);
    gl_Position = projectionMatrix * viewMatrix * vec4(curled.xyz, 1.0);
    // Those on a planet's far side would show through it.
    if (curled.w > 2.0) gl_Position.z = 2.0 * gl_Position.w;
    gl_PointSize = max(SIZE / (uPixel * gl_Position.w * curled.w), 5.0);
  }
`;

const FRAGMENT = /* glsl */ `
  void main() {
    vec2 at = abs(2.0 * gl_PointCoord - 1.0);
    float rim = DIAMOND ? at.x + at.y : length(at);
    if (rim > 1.0) discard;
    gl_FragColor = vec4(mix(COLOUR, vec3(0.05, 0.08, 0.14), 0.8 * smoothstep(0.7, 0.9, rim)), OPACITY);
  }
`;

const SORTS = {
  guard: { COLOUR: "vec3(0.16, 0.75, 1.0)", DIAMOND: "false", SIZE: "0.27" },
  intruder: { COLOUR: "vec3(0.38, 0.94, 0.51)", DIAMOND: "true", SIZE: "0.4" },
};

export class Beads extends Group {
  readonly #geometry = new BufferGeometry();

  constructor(town: Town, sort: keyof typeof SORTS) {
    super();
    // Behind a building they are faint.
    for (const [depthFunc, OPACITY] of [
      [LessEqualDepth, "1.0"],
      [GreaterDepth, "0.4"],
    ] as const) {
      const material = new ShaderMaterial({
        uniforms: { ...town.curl.uniforms, uPixel: town.uniforms.uPixel },
        defines: { ...SORTS[sort], OPACITY },
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        depthWrite: false,
        depthFunc,
      });
      const points = new Points(this.#geometry, material);
      [points.frustumCulled, points.renderOrder] = [false, 2];
      this.add(points);
    }
    this.string([]);
    town.add(this);
  }

  /** Puts beads along straight pieces, each of two points with their height last. */
  string(pieces: ArrayLike<number>): void {
    const beads: number[] = [];
    for (let at = 0; at < pieces.length; at += 6) {
      const from = [0, 1, 2].map((axis) => pieces[at + axis] as number);
      const run = from.map((start, axis) => (pieces[at + 3 + axis] as number) - start);
      const count = Math.round(2 * Math.hypot(...run));
      for (let bead = 1; bead <= count; bead++) {
        beads.push(...from.map((start, axis) => start + ((run[axis] as number) * bead) / count));
      }
    }
    this.#geometry.dispose();
    this.#geometry.setAttribute("position", new BufferAttribute(Float32Array.from(beads), 3));
    this.visible = beads.length > 0;
  }
}
