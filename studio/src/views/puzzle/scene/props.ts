/** What stands on cubes. Each is made as seen from the south, on the given tops. */

import {
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  type InstancedMesh,
  type Material,
  MeshBasicMaterial,
  RingGeometry,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
  type Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

import { COLOURS } from "../colours";
import { instances } from "./instances";

/** Where a pole stands on its cube: behind the robot, and out of its way. */
const CORNER = [0.36, 0, -0.36] as const;
const POLE = "#7a83a3";

function on(
  tops: Vector3[],
  shape: BufferGeometry,
  colour: string,
  material?: Material,
): InstancedMesh {
  return instances(
    shape,
    tops.map((at) => ({ at, colour })),
    material,
  );
}

function flat(shape: BufferGeometry): BufferGeometry {
  return shape.rotateX(-Math.PI / 2).translate(0, 0.015, 0);
}

function ring(inner: number, outer: number): BufferGeometry {
  return flat(new RingGeometry(inner, outer, 24));
}

function pole(height: number): BufferGeometry {
  return new CylinderGeometry(0.03, 0.03, height, 6)
    .translate(0, height / 2, 0)
    .translate(...CORNER);
}

export function startRing(top: Vector3): InstancedMesh {
  return on([top], ring(0.36, 0.41), COLOURS.robot);
}

export function flags(tops: Vector3[]): InstancedMesh[] {
  const cloth = new Shape([new Vector2(0, 1), new Vector2(0.75, 1.27), new Vector2(0, 1.54)]);
  const flag = new ExtrudeGeometry(cloth, { depth: 0.04, bevelEnabled: false });
  return [
    on(tops, pole(1.58), POLE),
    on(tops, flag.translate(...CORNER), COLOURS.flag, new MeshBasicMaterial()),
    on(tops, ring(0.24, 0.33), COLOURS.flag),
    on(tops, ring(0, 0.13), COLOURS.flag),
  ];
}

/** A lamp that is off has a ring on its cube, and one that is on a sun and a halo. */
export function lamps(lit: Vector3[], dark: Vector3[]): InstancedMesh[] {
  const bright = (): Material => new MeshBasicMaterial();
  const haze = new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false });
  const plate = (): BufferGeometry =>
    new RoundedBoxGeometry(0.98, 0.16, 0.98, 1, 0.06).translate(0, -0.074, 0);
  const bulb = (radius: number): BufferGeometry =>
    new SphereGeometry(radius, 14, 10).translate(0, 0.74, 0).translate(...CORNER);
  const ray = (_: unknown, index: number): Vector2 =>
    new Vector2(index % 2 ? 0.29 : 0.4, 0).rotateAround(new Vector2(), (index * Math.PI) / 12);
  const sun = flat(new ShapeGeometry(new Shape(Array.from({ length: 24 }, ray))));
  return [
    on([...lit, ...dark], pole(0.66), POLE),
    on(dark, plate(), COLOURS.unlit),
    on(dark, ring(0.17, 0.25), "#dfe9ff"),
    on(dark, bulb(0.12), COLOURS.unlit),
    on(lit, plate(), "#ffc21a", bright()),
    on(lit, sun, "#fff3b8", bright()),
    on(lit, bulb(0.14), "#fff8cf", bright()),
    on(lit, bulb(0.25), COLOURS.lit, haze),
  ];
}
