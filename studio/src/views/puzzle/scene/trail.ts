/** The way that the robot has gone, in the colours of the procedures that took it there. */

import type { Beat, Point } from "levelsmith";
import { BoxGeometry, Group, MeshBasicMaterial, Vector3 } from "three";

import { COLOURS, colourOf } from "../colours";
import { ahead, keyOf } from "../compass";
import { type Copy, instances } from "./instances";
import type { Island } from "./island";

const WIDTH = 0.13;

export function trailOf(island: Island, beats: readonly Beat[]): Group {
  // Each step is half a stripe on either cube. A later step covers an earlier one.
  const [across, along] = [new Map<string, Copy>(), new Map<string, Copy>()];
  const stripe = (on: Point, toward: Point, colour: string): void => {
    const shift = new Vector3(toward.x - on.x, 0, toward.y - on.y).multiplyScalar(0.25 - WIDTH / 4);
    const copy = { at: island.top(on).add(shift), colour };
    (on.y === toward.y ? across : along).set(`${keyOf(on)} ${keyOf(toward)}`, copy);
  };
  let from: Point = island.board.start;
  const trail = new Group();
  for (const { effect, at, facing, slot } of beats) {
    const colour = colourOf(slot.procedure);
    if (effect === "walked" || effect === "jumped") {
      stripe(from, at, colour);
      stripe(at, from, colour);
    } else if (effect === "fell") {
      const beyond = ahead(at, facing);
      stripe(at, beyond, colour);
      const cross = [{ at: island.top(at).setX(beyond.x).setZ(beyond.y), colour: COLOURS.flag }];
      for (const turn of [Math.PI / 4, -Math.PI / 4]) {
        trail.add(instances(new BoxGeometry(0.75, 0.06, 0.16).rotateY(turn), cross));
      }
    }
    from = at;
  }
  const length = 0.5 + WIDTH / 2;
  return trail.add(
    instances(new BoxGeometry(length, 0.05, WIDTH), [...across.values()], new MeshBasicMaterial()),
    instances(new BoxGeometry(WIDTH, 0.06, length), [...along.values()], new MeshBasicMaterial()),
  );
}
