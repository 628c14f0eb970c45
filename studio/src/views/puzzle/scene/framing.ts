/** Where the camera must be for a board to fill the picture, and hide little of itself. */

import type { Cube } from "levelsmith";
import { Box3, Euler, Quaternion, Vector3 } from "three";

import type { Viewpoint } from "../../../scene/orbit";
import { bearing, keyOf } from "../compass";
import type { Island } from "./island";

export const PITCH = 0.72;

/** A little east of south: north is up, as on a plan, and two sides of each cube show. */
export const PLAN_YAW = 0.35;

/** The camera's angle of view, in degrees. A narrow one keeps far cubes as large as near ones. */
export const LENS = 14;
const SLOPE = Math.tan((LENS * Math.PI) / 360);

/** The whole of `island` from that side, in a picture whose width is `aspect` times its height. */
export function framing(island: Island, yaw: number, pitch: number, aspect: number): Viewpoint {
  const turn = new Quaternion().setFromEuler(new Euler(-pitch, yaw, 0, "YXZ"));
  const back = turn.clone().invert();
  // Each column, from its foot to the head of a robot on it, as the camera's axes see it.
  const points = island.board.cubes
    .map((cube) => island.top(cube))
    .flatMap((top) => [top.clone().setY(-0.3), top.setY(top.y + 1.2)])
    .map((point) => point.applyQuaternion(back));
  const middle = new Box3().setFromPoints(points).getCenter(new Vector3());
  const narrow = Math.min(aspect, 1);
  const reach = points.reduce((most, point) => {
    const { x, y, z } = point.sub(middle);
    const need = Math.max((Math.abs(x) + 1) / aspect, Math.abs(y) + 0.95);
    return Math.max(most, narrow * (need + z * SLOPE));
  }, 2.4);
  return { target: middle.applyQuaternion(turn), yaw, pitch, reach };
}

/** The side from which the board is large, no column hides a cube, and the robot's face shows. */
export function bestYaw(island: Island, aspect: number): number {
  const { cubes, start } = island.board;
  const cost = (yaw: number): number => {
    const toCamera = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - PITCH, yaw);
    const isHidden = (top: Vector3): boolean =>
      [0.8, 1.3, 2, 3, 4].some((far) => {
        const { x, y, z } = top.clone().addScaledVector(toCamera, far);
        return island.top({ x: Math.round(x), y: Math.round(z) }).y > y - 0.1;
      });
    const hidden = cubes.filter((cube) => isHidden(island.top(cube)));
    const worth = (cube: Cube): number =>
      keyOf(cube) === keyOf(start) ? 2 : cube.target ? 0.6 : 0.15;
    const loss = hidden.reduce((sum, cube) => sum + worth(cube), 0);
    const turnsAway = Math.cos(yaw + bearing(start.facing)) > 0;
    return framing(island, yaw, PITCH, aspect).reach * (1 + loss + (turnsAway ? 0.25 : 0));
  };
  const yaws = [0, 1, 2, 3].flatMap((side) => [0.5, -0.5].map((off) => (side * Math.PI) / 2 + off));
  const costs = yaws.map(cost);
  return yaws[costs.indexOf(Math.min(...costs))] ?? PLAN_YAW;
}
