/**
 * Stereographic projection, by the inversion of space that wraps the ground round a sphere. It keeps
 * angles, so buildings stay square. With no bend it changes nothing, so the change can be smooth.
 */

import { Vector3 } from "three";

export const CURL_GLSL = /* glsl */ `
  uniform vec3 uCentre;
  uniform float uBend;

  /** A place after the curl, and how many times smaller things are there. */
  vec4 curl(vec3 place) {
    vec3 from = place - uCentre;
    float square = dot(from, from);
    float shrink = 1.0 - 2.0 * uBend * from.y + uBend * uBend * square;
    return vec4(uCentre + (from - vec3(0.0, uBend * square, 0.0)) / shrink, shrink);
  }
`;

export class Curl {
  /** The point of the ground that stays in place, and one over the planet's diameter. */
  readonly uniforms = { uCentre: { value: new Vector3() }, uBend: { value: 0 } };

  get centre(): Vector3 {
    return this.uniforms.uCentre.value;
  }

  get bend(): number {
    return this.uniforms.uBend.value;
  }

  /** Where a place of the map is drawn. */
  apply(place: Vector3): Vector3 {
    return invert(place, this.centre, this.bend);
  }

  /** The place of the map that is drawn at `point`. */
  undo(point: Vector3): Vector3 {
    return invert(point, this.centre, -this.bend);
  }
}

function invert(place: Vector3, centre: Vector3, bend: number): Vector3 {
  const from = place.clone().sub(centre);
  const square = from.lengthSq();
  const shrink = 1 - 2 * bend * from.y + bend * bend * square;
  from.y -= bend * square;
  return from.divideScalar(shrink).add(centre);
}
