/** The intruder, the guards and the mission's ends: small bodies, and pins that nothing can hide. */

import {
  BoxGeometry,
  type BufferGeometry,
  type Camera,
  CapsuleGeometry,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from "three";

import { type Pin, Pins } from "./pins";
import { isHidden } from "./sightlines";
import type { Town } from "./town";

/** Of more guards than this, the nearest are shown. */
const MOST = 64;

export interface Actor {
  role: "intruder" | "guard" | "start" | "goal";
  /** The middle of its body on the map, 0.3 above the ground. */
  at: Vector3;
  /** Quarter turns from north, by the east. */
  facing?: number;
  duty?: string;
}

type Limb = [shape: BufferGeometry, colour: string];

/** They face north. */
function limbs(role: Actor["role"]): Limb[] {
  const trunk = new CapsuleGeometry(0.2, 0.2, 3, 10);
  const head = new SphereGeometry(0.17, 10, 8).translate(0, 0.42, 0);
  const visor = new BoxGeometry(0.26, 0.08, 0.16).translate(0, 0.44, -0.11);
  const cap = new CylinderGeometry(0.22, 0.17, 0.12, 10).translate(0, 0.57, 0);
  const pad = new CylinderGeometry(0.42, 0.42, 0.06, 20).translate(0, -0.26, 0);
  const bodies: Record<Actor["role"], Limb[]> = {
    intruder: [
      [trunk, "#2fd566"],
      [head, "#60f082"],
      [visor, "#10151f"],
    ],
    guard: [
      [trunk, "#1e9cf0"],
      [head, "#ffe6cc"],
      [visor, "#ffdb33"],
      [cap, "#12408a"],
    ],
    start: [[pad, "#2fd566"]],
    goal: [[pad, "#f0424f"]],
  };
  return bodies[role];
}

export class Cast extends Group {
  actors: Actor[] = [];
  /** Takes a click on a goal's pin. */
  onGoal?: (at: Vector3) => void;
  readonly #pins: Pins;
  readonly #bodies = new Map<Actor["role"], InstancedMesh[]>();

  constructor(
    private readonly town: Town,
    host: HTMLElement,
  ) {
    super();
    this.#pins = new Pins(host);
    const sun = new DirectionalLight("#ffffff", 1.4);
    sun.position.set(-0.5, 1, 0.8);
    this.add(sun, new HemisphereLight("#ffffff", "#8888aa", 2));
    for (const role of ["intruder", "guard", "start", "goal"] as const) {
      const meshes = limbs(role).map(
        ([shape, color]) => new InstancedMesh(shape, new MeshLambertMaterial({ color }), MOST),
      );
      meshes.forEach((mesh) => (mesh.frustumCulled = false));
      this.#bodies.set(role, meshes);
      this.add(...meshes);
    }
  }

  prepare(camera: Camera): void {
    const { centre } = this.town.curl;
    const pins: Pin[] = [];
    for (const [role, meshes] of this.#bodies) {
      const isShown = role !== "guard" || this.town.hasDetails;
      const actors = this.actors.filter((actor) => isShown && actor.role === role);
      actors.sort((one, other) => one.at.distanceTo(centre) - other.at.distanceTo(centre));
      actors.splice(MOST);
      const stances = actors.map((actor) => this.#stance(actor));
      for (const mesh of meshes) {
        stances.forEach((stance, index) => mesh.setMatrixAt(index, stance));
        [mesh.count, mesh.visible] = [actors.length, actors.length > 0];
        mesh.instanceMatrix.needsUpdate = true;
      }
      pins.push(...actors.flatMap((actor) => this.#pin(actor, camera)));
    }
    this.#pins.show(pins);
  }

  /** The curl keeps angles, so a small body is only moved, turned and scaled by it. */
  #stance({ at, facing = 0 }: Actor): Matrix4 {
    const [{ curl }, nudge] = [this.town, 0.01];
    const place = curl.apply(at);
    const axis = (x: number, y: number, z: number): Vector3 =>
      curl
        .apply(new Vector3(x, y, z).multiplyScalar(nudge).add(at))
        .sub(place)
        .divideScalar(nudge);
    const frame = new Matrix4().makeBasis(axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1));
    return frame.multiply(new Matrix4().makeRotationY((-facing * Math.PI) / 2)).setPosition(place);
  }

  #pin({ role, at, duty }: Actor, camera: Camera): Pin[] {
    const { curl } = this.town;
    const tip = at.clone().setY(at.y + (role === "guard" || role === "intruder" ? 0.7 : -0.2));
    const out = tip.clone().sub(curl.centre).setY(0);
    const horizon = 0.85 / curl.bend;
    if (out.length() > horizon) {
      // A goal beyond a planet's horizon stands on that, to show the way.
      if (role !== "goal") return [];
      tip.addScaledVector(out, horizon / out.length() - 1);
    }
    const { x, y, z } = curl.apply(tip).project(camera);
    const isBehind = role === "guard" && isHidden(this.town, at, camera.position);
    const flip = z > 1 && out.dot(camera.position.clone().sub(curl.centre)) > 0 ? -9 : 1;
    const onClick = role === "goal" ? () => this.onGoal?.(at) : undefined;
    return [{ role, duty, isBehind, onClick, x: (1 + flip * x) / 2, y: (1 - flip * y) / 2 }];
  }
}
