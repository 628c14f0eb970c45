/** The 3D picture of a level, with the switch between its projections. */

import "./city.css";

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { useStage } from "../../scene/use-stage";
import { Button, Notice } from "../../ui/controls";
import { isPlanet } from "./settings";
import { type Source, World } from "./world/world";

const PLANET =
  "M12 7a6.5 6.5 0 1 0 .01 0M10 7.3V3h4v4.3M17 9.4l2.6-1.8 1.8 3-3 1.7M7 9.4L4.4 7.6l-1.8 3 3 1.7";
const FRAME = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

interface Props {
  label: string;
  source: Source;
  /** What lies over the picture, once there is a world. */
  children: (world: World) => ComponentChildren;
}

export function Viewport({ label, source, children }: Props): JSX.Element {
  const { host, stage, failure } = useStage(label);
  const world = useMemo(() => stage && new World(stage), [stage]);
  const [outcome, setOutcome] = useState<{ source: Source; error?: string }>();
  const planet = isPlanet.value;

  useEffect(() => {
    if (world) world.isPlanet = planet;
  }, [world, planet]);
  useEffect(() => {
    world?.show(async (...wishes) => {
      try {
        const build = await source(...wishes);
        if (build) setOutcome({ source });
        return build;
      } catch (error) {
        setOutcome({ source, error: `This level cannot be shown: ${(error as Error).message}` });
      }
    });
  }, [world, source]);

  const trouble = failure ?? outcome?.error;
  return (
    <div class="city" ref={host} aria-busy={!trouble && outcome?.source !== source}>
      {world && children(world)}
      {world && (
        <div class="city-corner floating">
          <Button
            quiet
            icon={PLANET}
            label="Stereographic"
            pressed={planet}
            onClick={() => (isPlanet.value = !planet)}
          />
          <Button quiet icon={FRAME} label="Reset the camera" onClick={() => world.reframe()} />
        </div>
      )}
      {trouble && (
        <div class="city-trouble empty">
          <Notice tone="bad">{trouble}</Notice>
        </div>
      )}
    </div>
  );
}
