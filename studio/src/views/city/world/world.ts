/** A level on a stage: it fetches the right part, and keeps the camera and the projection. */

import type { Foothold, Point } from "levelsmith";
import { MathUtils, Vector3 } from "three";

import type { Viewpoint } from "../../../scene/orbit";
import type { Stage } from "../../../scene/stage";
import type { Build } from "../jobs";
import { Cast } from "./cast";
import { Curl } from "./curl";
import { strike } from "./sightlines";
import { Surroundings } from "./surroundings";
import { Town } from "./town";

/** Builds one level. It gives nothing if a newer request overtook it. */
export type Source = (centre: Point | undefined, withFar: boolean) => Promise<Build | undefined>;

/** The milliseconds of the change between the projections. */
const CURLING = 900;

/** The details are built again when the camera is this many tiles off their middle. */
const DRIFT = 14;

/** With more than this in reach, a large map's details are too small to see. */
const CLOSE = 110;

export class World {
  readonly town = new Town(new Curl());
  readonly cast: Cast;
  /** Runs when there is a new model. */
  onBuild?: (build: Build) => void;
  #build?: Build;
  readonly #surroundings = new Surroundings(this.town);
  #source?: Source;
  #isFetching = false;
  #isPlanet = false;
  #curling = 0;
  /** The place that the camera follows, and how much it shows round that. */
  #subject?: { at: Vector3; reach: number };

  constructor(readonly stage: Stage) {
    this.cast = new Cast(this.town, stage.canvas.parentElement as HTMLElement);
    stage.scene.add(this.town, this.cast);
    stage.onTheme(() => (this.town.uniforms.uNight.value = Number(stage.isDark)));
    stage.onFrame((milliseconds) => this.#curlUp(milliseconds));
    stage.onDraw = () => this.#prepare();
    stage.orbit.confine = (target) => {
      if (!this.#build) return;
      target.x = MathUtils.clamp(target.x, 0, this.#build.width);
      target.z = MathUtils.clamp(target.z, 0, this.#build.height);
    };
  }

  /** Shows another level. The camera stays, unless the size differs. */
  show(source: Source): void {
    this.#source = source;
    const at = this.#subject?.at ?? (this.#build && this.stage.orbit.aim.target);
    void this.#fetch(source, at, true);
  }

  set isPlanet(isPlanet: boolean) {
    if (isPlanet === this.#isPlanet) return;
    this.#isPlanet = isPlanet;
    if (this.#build) this.stage.orbit.glide(this.#framing());
    else this.#curling = Number(isPlanet);
  }

  /** Keeps a place of the map in the middle. */
  follow(at: Vector3, reach: number): void {
    const isFirst = !this.#subject;
    this.#subject = { at, reach };
    if (isFirst) this.stage.orbit.jump({ ...this.#framing(), yaw: 0.3 });
    else this.stage.orbit.glide({ target: this.#framing().target });
  }

  /** Brings the camera back to where it began. */
  reframe(): void {
    this.stage.orbit.glide(this.#framing());
  }

  /** The tile under a pointer. */
  pick(event: PointerEvent): Foothold | undefined {
    const { camera, now } = this.stage.orbit;
    const [distance, span] = [camera.position.distanceTo(now.target), 100];
    const range: [number, number] = [Math.max(distance - span, 0), distance + span];
    return strike(this.town, this.stage.rayAt(event).ray, range);
  }

  /** A planet's: small enough to see its horizon, and large enough that towers do not fan out. */
  get #radius(): number {
    const { width = 0, height = 0, near } = this.#build ?? {};
    return Math.max(Math.min(width / 3.6, height / 3.6, 16), 1.6 * (near?.ceiling ?? 0), 4);
  }

  #framing(): Omit<Viewpoint, "yaw"> {
    const { width = 1, height = 1, near, far } = this.#build ?? {};
    const [radius, subject, ceiling] = [this.#radius, this.#subject, near?.ceiling ?? 1];
    const target = subject?.at.clone() ?? new Vector3(width / 2, 0, height / 2);
    if (this.#isPlanet) {
      const reach = (2.14 * radius ** 2) / (2 * radius - ceiling - 1);
      if (subject) return { target: target.setY(0), pitch: 1.42, reach: 0.8 * reach };
      return { target: target.setY(-0.78 * radius), pitch: 1.2, reach };
    }
    // On a phone, a tile stays large enough to tap.
    const closest = Math.max(this.stage.canvas.clientWidth / 42, 8);
    if (subject) return { target, pitch: 1.08, reach: Math.min(subject.reach, closest) };
    // A diamond is wider than it is high, so a wide picture shows it larger.
    const fit = Math.max(0.78, 1.03 / Math.max(this.stage.orbit.camera.aspect, 1));
    const reach = fit * (0.354 * (width + height) + (far ? 0 : 0.2 * ceiling));
    return { target: target.setY(-0.04 * reach), pitch: 0.68, reach };
  }

  async #fetch(source: Source, at: Vector3 | undefined, withFar: boolean): Promise<void> {
    this.#isFetching = true;
    const build = await source(at && { x: at.x, y: at.z }, withFar);
    if (source === this.#source) this.#isFetching = !build;
    if (!build || this.stage.signal.aborted) return;
    const isResized = build.width !== this.#build?.width || build.height !== this.#build.height;
    this.#build = build;
    this.town.show(build);
    if (isResized) {
      this.stage.orbit.limits.reach = [2.5, Math.max(build.width, build.height, 40)];
      this.stage.orbit.jump(this.#framing());
    }
    this.onBuild?.(build);
    this.stage.invalidate();
  }

  #curlUp(milliseconds: number): boolean {
    const change = this.stage.isCalm ? 1 : milliseconds / CURLING;
    const aim = Number(this.#isPlanet);
    this.#curling = MathUtils.clamp(this.#curling + (aim ? change : -change), 0, 1);
    return this.#curling !== aim;
  }

  #prepare(): void {
    const { town, stage } = this;
    const { camera, now } = stage.orbit;
    const round = MathUtils.smootherstep(this.#curling, 0, 1);
    town.uniforms.uRound.value = round;
    town.curl.uniforms.uBend.value = round / (2 * this.#radius);
    town.curl.centre.copy(now.target).setY(0);
    town.uniforms.uToEye.value.copy(camera.position).sub(now.target).normalize();
    town.uniforms.uPixel.value = 2 / camera.projectionMatrix.elements[5] / stage.canvas.height;
    town.visible = this.cast.visible = this.#build !== undefined;
    town.prepare(now.reach < CLOSE);
    this.#surroundings.prepare(this.#radius);
    if (!this.#build) return;
    this.cast.prepare(camera);
    stage.canvas.dataset.projection = ["ordinary", "stereographic"][this.#curling] ?? "changing";
    if (now.reach < CLOSE) this.#keepUp(this.#build);
  }

  #keepUp({ width, height, near: { quarter } }: Build): void {
    const { target } = this.stage.orbit.aim;
    const isOff = (at: number, first: number, count: number, length: number): boolean =>
      Math.abs(MathUtils.clamp(at - count / 2, 0, length - count) - first) > DRIFT;
    const hasDrifted =
      isOff(target.x, quarter.x, quarter.width, width) ||
      isOff(target.z, quarter.y, quarter.height, height);
    if (hasDrifted && !this.#isFetching && this.#source)
      void this.#fetch(this.#source, target, false);
  }
}
