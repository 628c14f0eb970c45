/** The city in 3D, with its mission. It follows the controls. */

import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Vector3 } from "three";

import { Keys, Panel, Section, Switch, type ViewProps } from "../../kit";
import { discard } from "../../scene/stage";
import type { Mark } from "./jobs";
import { Legend, Projection } from "./panels";
import { useSource } from "./source";
import { Viewport } from "./Viewport";
import { Beads } from "./world/beads";
import type { Actor } from "./world/cast";
import { heightAt } from "./world/sightlines";
import type { World } from "./world/world";

const showsMission = signal(true);

export default function Look({ shown }: ViewProps): JSX.Element {
  return (
    <>
      <Viewport label="The city in 3D. Arrow keys turn it." source={useSource(shown)}>
        {(world) => <Mission world={world} />}
      </Viewport>
      <Panel>
        <Section title="View">
          <Projection />
          <Switch
            label="Mission"
            checked={showsMission.value}
            onChange={(on) => (showsMission.value = on)}
          />
          <Legend entries={["start", "goal", "guard", "behind", "round"]} />
        </Section>
        <Keys
          rows={{
            Turn: ["Drag", "Arrows"],
            Move: ["Right drag", "Shift + arrows"],
            Zoom: ["Wheel", "+ −"],
          }}
        />
      </Panel>
    </>
  );
}

function Mission({ world }: { world: World }): null {
  useLayoutEffect(() => {
    const [rounds, marks] = [new Beads(world.town, "guard"), signal<Mark[]>([])];
    const place = (x: number, y: number): Vector3 => {
      const at = new Vector3(x + 0.5, 0, y + 0.5);
      return at.setY((heightAt(world.town, at) ?? 0) + 0.3);
    };
    world.onBuild = (build) => (marks.value = build.marks);
    const stop = effect(() => {
      const all = showsMission.value ? marks.value : [];
      // Of a large map's guards, only those among the details have a height to stand at.
      const shown = all.filter(
        ({ type, x, y }) => type !== "guard" || heightAt(world.town, place(x, y)) !== undefined,
      );
      world.cast.actors = shown.map(({ type, x, y }) => ({ role: type, at: place(x, y) }) as Actor);
      const legs = shown.flatMap(({ x, y, route }) => {
        const height = place(x, y).y;
        const corners = route.map((corner) => [corner[0] + 0.5, corner[1] + 0.5, height]);
        return corners.flatMap((corner, index) => [...(corners.at(index - 1) ?? []), ...corner]);
      });
      rounds.string(legs);
      world.stage.invalidate();
    });
    return () => {
      stop();
      discard(rounds);
    };
  }, [world]);
  return null;
}
