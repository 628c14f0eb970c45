/** A camera that circles a point on the ground. X runs east, Y up and Z south. */

import { MathUtils, PerspectiveCamera, Vector3 } from "three";

export interface Viewpoint {
  target: Vector3;
  /** Radians. At 0 the camera is south of the target, and it goes round by the east. */
  yaw: number;
  /** Radians above the horizon. */
  pitch: number;
  /** How much fits from the middle of the picture to its nearer edge, at the target. */
  reach: number;
}

export interface Limits {
  pitch: [number, number];
  reach: [number, number];
}

/** The milliseconds in which a glide covers about two thirds of its way. */
const GLIDE = 130;

export class Orbit {
  readonly camera = new PerspectiveCamera(30);
  /** Where the camera is, and where it is going. */
  readonly now: Viewpoint = { target: new Vector3(), yaw: Math.PI / 4, pitch: 0.65, reach: 8 };
  readonly aim: Viewpoint = { ...this.now, target: new Vector3() };
  limits: Limits = { pitch: [0.15, 1.55], reach: [1.5, 5000] };
  /** Keeps the target within bounds, by changing it. */
  confine: (target: Vector3) => void = () => undefined;

  constructor(private readonly changed: () => void) {}

  /** Goes there smoothly, unless the user prefers reduced motion. */
  glide(to: Partial<Viewpoint>): void {
    const { aim, limits } = this;
    this.confine(aim.target.copy(to.target ?? aim.target));
    aim.yaw = to.yaw ?? aim.yaw;
    aim.pitch = MathUtils.clamp(to.pitch ?? aim.pitch, ...limits.pitch);
    aim.reach = MathUtils.clamp(to.reach ?? aim.reach, ...limits.reach);
    this.changed();
  }

  /** Goes there at once. */
  jump(to: Partial<Viewpoint>): void {
    this.glide(to);
    if (to.target) this.now.target.copy(this.aim.target);
    for (const part of ["yaw", "pitch", "reach"] as const) {
      if (to[part] !== undefined) this.now[part] = this.aim[part];
    }
  }

  /** The target after a move over the ground, in reaches to the right and up the picture. */
  panned(right: number, up: number): Vector3 {
    const { target, yaw, pitch, reach } = this.aim;
    const move = new Vector3(right, 0, -up / Math.max(Math.sin(pitch), 0.4));
    return move.applyAxisAngle(this.camera.up, yaw).multiplyScalar(reach).add(target);
  }

  /** Lets time pass and places the camera. Says whether it is still on its way. */
  advance(milliseconds: number): boolean {
    const { now, aim, camera } = this;
    const left =
      now.target.distanceTo(aim.target) / aim.reach +
      Math.abs(now.yaw - aim.yaw) +
      Math.abs(now.pitch - aim.pitch) +
      Math.abs(now.reach / aim.reach - 1);
    const share = left < 0.002 ? 1 : 1 - Math.exp(-milliseconds / GLIDE);
    now.target.lerp(aim.target, share);
    for (const part of ["yaw", "pitch", "reach"] as const) {
      now[part] = MathUtils.lerp(now[part], aim[part], share);
    }
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(camera.aspect, 1);
    const distance = now.reach / slope;
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - now.pitch, now.yaw);
    camera.position.add(now.target);
    camera.lookAt(now.target);
    [camera.near, camera.far] = [distance / 8, distance * 12];
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return share < 1;
  }
}
