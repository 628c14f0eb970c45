/** A board in 3D, with the buttons of its camera. */

import "./puzzle.css";

import type { Beat, Board } from "levelsmith";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { Canvas } from "../../canvas/Canvas";
import { useStage } from "../../scene/use-stage";
import { Button } from "../../ui/controls";
import type { Progress } from "./game/runner";
import { areaOf, paintPlan } from "./plan";
import { Theatre } from "./scene/theatre";

const NO_ROUTE: readonly Beat[] = [];
const LABEL = "The board. Drag or use the arrow keys to turn it, and + or - to zoom";

export interface SceneProps {
  board: Board;
  progress?: Progress;
  /** A way to draw while nothing runs. */
  route?: readonly Beat[];
  isNorthUp?: boolean;
}

export function Scene(props: SceneProps): JSX.Element {
  const { board, progress, route = NO_ROUTE, isNorthUp = false } = props;
  const { host, stage, failure } = useStage(LABEL);
  const theatre = useMemo(() => stage && new Theatre(stage), [stage]);
  useLayoutEffect(() => theatre?.mount(board, isNorthUp), [theatre, board]);
  useLayoutEffect(() => theatre?.show(progress, route), [theatre, progress, route]);

  if (failure) {
    const beats = progress?.beats.slice(0, progress.count) ?? route;
    return (
      <Canvas
        label="The board from above, since this browser has no WebGL 2"
        bounds={areaOf(board, 1)}
        draw={(context) => paintPlan(context, board, beats, progress !== undefined)}
      />
    );
  }
  return (
    <div class="pz-scene" ref={host}>
      <div class="pz-camera floating">
        <Button quiet icon="redo" label="Turn the board" onClick={() => theatre?.turn()} />
        <Button
          quiet
          icon="grid"
          label="Look from above, or from the side"
          onClick={() => theatre?.tilt()}
        />
        <Button
          quiet
          icon="M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5"
          label="Show the whole board"
          onClick={() => theatre?.fit()}
        />
      </div>
    </div>
  );
}
