/** Puts a board on the stage, and has the robot act out a run on it. */

import type { Beat, Board } from "levelsmith";
import { DirectionalLight, Group, HemisphereLight } from "three";

import { type Stage, discard } from "../../../scene/stage";
import { litAfter, type Progress } from "../game/runner";
import { acting, cheering, standing } from "./acting";
import { Confetti } from "./confetti";
import { LENS, PITCH, PLAN_YAW, bestYaw, framing } from "./framing";
import { keepers } from "./instances";
import { Island } from "./island";
import { type Posture, Robot } from "./robot";
import { trailOf } from "./trail";

const CHEER_MILLISECONDS = 1300;
const OVERHEAD = 1.5;

export class Theatre {
  readonly #robot = new Robot();
  readonly #confetti = new Confetti();
  #island?: Island;
  #trail = new Group();
  #progress?: Progress;
  #route: readonly Beat[] = [];
  /** The beats that the lamps and the trail show. */
  #shown?: number;
  #lit = new Set<string>();

  constructor(private readonly stage: Stage) {
    const sun = new DirectionalLight("#fff6e8", 1.3);
    stage.scene.add(
      new HemisphereLight("#ffffff", "#9aa4c4", 2.25),
      sun,
      this.#robot,
      this.#confetti,
      keepers(),
    );
    stage.orbit.camera.fov = LENS;
    stage.orbit.limits = { pitch: [0.2, 1.55], reach: [1.5, 20_000] };
    // The light goes round with the camera, so that the two sides in view always differ.
    stage.onDraw = () => sun.position.setFromSphericalCoords(1, 0.8, stage.orbit.now.yaw - 0.9);
    stage.onFrame(() => this.#act());
    const sizes = new ResizeObserver(() => this.fit());
    sizes.observe(stage.canvas);
    stage.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** With `isNorthUp`, boards that follow each other are seen from one side, as their plans are. */
  mount(board: Board, isNorthUp: boolean): void {
    const [{ orbit, scene }, before] = [this.stage, this.#island];
    if (before) discard(before);
    const island = (this.#island = new Island(board));
    scene.add(island);
    this.#shown = undefined;
    if (before && isNorthUp) return this.fit();
    const yaw = isNorthUp ? PLAN_YAW : bestYaw(island, orbit.camera.aspect);
    orbit.jump(framing(island, yaw, PITCH, orbit.camera.aspect));
  }

  /** `route` is drawn while no run is. */
  show(progress: Progress | undefined, route: readonly Beat[]): void {
    [this.#progress, this.#route, this.#shown] = [progress, route, undefined];
    this.stage.invalidate();
  }

  fit(yaw = this.stage.orbit.aim.yaw, pitch = this.stage.orbit.aim.pitch): void {
    const { orbit } = this.stage;
    if (this.#island) orbit.glide(framing(this.#island, yaw, pitch, orbit.camera.aspect));
  }

  turn(): void {
    this.fit(this.stage.orbit.aim.yaw + Math.PI / 2);
  }

  /** From straight above, or back from there. */
  tilt(): void {
    const { yaw, pitch } = this.stage.orbit.aim;
    const square = (Math.round(yaw / (Math.PI / 2)) * Math.PI) / 2;
    if (pitch < 1.3) this.fit(square, OVERHEAD);
    else this.fit(square + PLAN_YAW, PITCH);
  }

  #act(): boolean {
    const [island, progress] = [this.#island, this.#progress];
    if (!island) return false;
    const { beats = [], count = 0, since = 0, lasts = 0, ending } = progress ?? {};
    const share = (milliseconds: number): number =>
      this.stage.isCalm || milliseconds === 0
        ? 1
        : Math.min((performance.now() - since) / milliseconds, 1);
    const t = share(ending === "won" ? CHEER_MILLISECONDS : ending ? 0 : lasts);
    const [earlier, beat] = [beats[count - 2], beats[count - 1]];
    const before = standing(
      island,
      earlier ? { ...earlier.at, facing: earlier.facing } : island.board.start,
    );
    let posture: Posture = beat ? acting(island, before, beat, ending ? 1 : t) : before;
    if (ending === "won") posture = cheering(posture, Math.PI - this.stage.orbit.now.yaw, t);
    else if (ending) posture.mood = "glum";
    this.#robot.assume(posture);

    const shown = ending || t > 0.55 ? count : Math.max(count - 1, 0);
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.#lit = litAfter(beats, shown);
      discard(this.#trail);
      this.#trail = trailOf(island, progress ? beats.slice(0, shown) : this.#route);
      this.stage.scene.add(this.#trail);
    }
    island.dress(this.#lit, this.stage.orbit.aim.yaw);
    this.#confetti.scatter(posture.ground, ending === "won" ? t : 1);
    return t < 1;
  }
}
