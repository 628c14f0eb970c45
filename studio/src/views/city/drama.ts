/** Plays a run out in a world: its clock, figures and overlays, and the hole that shows the intruder. */

import { effect } from "@preact/signals";
import { DUTIES } from "levelsmith";
import { MathUtils, Vector3 } from "three";

import { discard } from "../../scene/stage";
import type { Run } from "./run";
import { type Overlays, isByTurns, speed } from "./settings";
import { Beads } from "./world/beads";
import type { Actor } from "./world/cast";
import { isHidden } from "./world/sightlines";
import type { World } from "./world/world";

/** A slow frame slows the game, rather than letting the guards leap. */
const LONGEST_FRAME = 200;

/** The radius of the hole, and the milliseconds in which it opens. */
const HOLE = 2.3;
const OPENING = 180;

/** It goes on until the result is called. `reach` is how many tiles show round the intruder. */
export function perform(
  world: World,
  run: Run,
  { reach, overlays }: { reach: number; overlays: () => Overlays },
): () => void {
  const { stage, town, cast } = world;
  const [plans, way] = [new Beads(town, "guard"), new Beads(town, "intruder")];
  const goals = run.heist.goals.map(({ x, y, z }): Actor => {
    return { role: "goal", at: new Vector3(x + 0.5, z + 0.3, y + 0.5) };
  });
  let [isStale, followed] = [true, -1];

  function refresh(): void {
    const [{ heist }, shown] = [run, overlays()];
    const actors = actorsOf(heist.figures());
    cast.actors = [...actors, ...goals];
    town.uniforms.uHero.value.copy((actors[0] as Actor).at);
    plans.string(shown.plans ? heist.plans() : []);
    way.string(heist.way());
    town.uniforms.uOverlays.value.set(Number(shown.sight), Number(shown.field));
    if (town.model && (shown.sight || shown.field)) {
      const { quarter, ceiling } = town.model;
      const storeys = Math.min(Math.floor(ceiling) + 1, 65);
      town.overlay(heist.cubes(quarter, storeys), [quarter.width, quarter.height, storeys]);
    }
    // While time stands still, the user may look around.
    const { elapsed } = run.state.peek();
    if (elapsed !== followed) world.follow(town.uniforms.uHero.value, reach);
    [isStale, followed] = [false, elapsed];
  }

  function widenHole(milliseconds: number): boolean {
    const { uHole, uHero } = town.uniforms;
    // The camera may have jumped since the last drawing.
    stage.orbit.advance(stage.isCalm ? Infinity : 0);
    const aim = isHidden(town, uHero.value, stage.orbit.camera.position) ? HOLE : 0;
    const most = stage.isCalm ? HOLE : (HOLE * milliseconds) / OPENING;
    const before = uHole.value;
    uHole.value += MathUtils.clamp(aim - before, -most, most);
    return uHole.value !== before;
  }

  const invalidate = (): void => {
    isStale = true;
    stage.invalidate();
  };
  const endings = [
    effect(() => {
      run.isByTurns = run.isPlayed && isByTurns.value;
      void [run.isMoving, overlays()];
      invalidate();
    }),
    stage.onFrame((milliseconds) => {
      const isAtOnce = run.isByTurns && stage.isCalm;
      const passed = isAtOnce ? 60_000 : Math.min(milliseconds, LONGEST_FRAME) * speed.peek();
      if (run.isMoving && town.model) run.advance(passed);
      if (isStale) refresh();
      return widenHole(milliseconds) || run.isMoving;
    }),
  ];
  world.onBuild = invalidate;
  refresh();
  return () => {
    endings.forEach((end) => end());
    [plans, way].forEach(discard);
  };
}

function actorsOf(figures: Float32Array): Actor[] {
  return Array.from({ length: figures.length / 5 }, (_, index) => {
    const [x, y, z, facing, duty = -1] = figures.subarray(5 * index);
    const role = index === 0 ? "intruder" : "guard";
    return { role, at: new Vector3(x, z, y), facing, duty: DUTIES[duty] };
  });
}
