/** How the robot acts out a beat. */

import type { Beat, Board } from "levelsmith";
import { MathUtils } from "three";

import { ahead, bearing } from "../compass";
import type { Island } from "./island";
import type { Posture } from "./robot";

const { lerp, smoothstep } = MathUtils;

/** From 0 up to 1 and back, while `t` goes from `from` to `to`. */
function swell(t: number, from = 0, to = 1): number {
  return t <= from || t >= to ? 0 : Math.sin((Math.PI * (t - from)) / (to - from));
}

export function standing(island: Island, start: Board["start"]): Posture {
  return { ground: island.top(start), bearing: bearing(start.facing) };
}

/** The posture when the share `t` of `beat` has passed, which began in the posture `before`. */
export function acting(island: Island, before: Posture, beat: Beat, t: number): Posture {
  const after = standing(island, { ...beat.at, facing: beat.facing });
  const { x, y } = ahead(beat.at, beat.facing);
  const beyond = after.ground.clone().setX(x).setZ(y);
  const stride = 0.8 * Math.sin(2 * Math.PI * t);
  switch (beat.effect) {
    case "walked": {
      const ground = before.ground.clone().lerp(after.ground, lerp(t, smoothstep(t, 0, 1), 0.5));
      return { ...after, ground, stride, lift: 0.05 * Math.abs(stride), lean: 0.1 * swell(t) };
    }
    case "jumped":
      return {
        ...after,
        ground: before.ground.clone().lerp(after.ground, smoothstep(t, 0.15, 0.85)),
        lift: 0.7 * swell(t, 0.15, 0.85),
        arms: 2 * swell(t, 0.1, 0.9),
        stretch: 1 - 0.25 * (swell(t, 0, 0.2) + swell(t, 0.8, 1)),
      };
    case "turned": {
      const quarter = ((beat.command === "R" ? 1 : -1) * Math.PI) / 2;
      return {
        ...after,
        bearing: after.bearing - quarter * (1 - smoothstep(t, 0, 1)),
        shake: -0.3 * quarter * swell(t, 0, 0.7),
        stride: stride / 2,
      };
    }
    case "fell": {
      const drop = Math.max(t - 0.45, 0) / 0.55;
      return {
        ...after,
        ground: after.ground.lerp(beyond, smoothstep(t, 0, 0.3)),
        lift: -0.01 - 5 * drop ** 2,
        stride: Math.sin(9 * Math.PI * t),
        arms: 2.4 * smoothstep(t, 0.25, 0.4),
        lean: 2.5 * drop,
        size: 1 - drop ** 3,
      };
    }
    case "called":
      return { ...after, thinks: t < 1, stretch: 1 + 0.06 * swell(t) };
    case "lit":
    case "dimmed":
      return { ...after, stretch: 1 - 0.25 * swell(t), arms: 1.4 * swell(t), thinks: t < 1 };
    case "no-light":
      return { ...after, arms: swell(t), shake: 0.7 * stride };
    default:
      return {
        ...after,
        ground: after.ground.lerp(beyond, 0.22 * swell(t, 0, 0.5)),
        lift: beat.command === "J" ? 0.35 * swell(t, 0, 0.5) : 0,
        lean: -0.25 * swell(t, 0.2, 0.7),
        shake: t > 0.5 ? 0.5 * Math.sin(4 * Math.PI * t) : 0,
      };
  }
}

/** It turns to the player, who is at the bearing `toward`, and hops three times. */
export function cheering(before: Posture, toward: number, t: number): Posture {
  const turn = MathUtils.euclideanModulo(toward - before.bearing + Math.PI, 2 * Math.PI) - Math.PI;
  return {
    ground: before.ground,
    bearing: before.bearing + turn * smoothstep(t, 0, 0.25),
    lift: 0.4 * swell((3 * t) % 1),
    arms: 2.3 * smoothstep(t, 0, 0.15),
    mood: "glad",
  };
}
