/** A level from above, with room to draw over it in tile coordinates. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { isHeavy } from "../art/art";
import { planArt } from "../art/plan";
import { type Art, type Sheet, covers, densityOf, lay, scaleFor, within } from "../art/sheet";
import { Lane } from "../jobs/lane";
import type * as Jobs from "../shell/jobs";
import type { Shown } from "../store/shown";
import { Canvas, type CanvasProps } from "./Canvas";

export interface LevelCanvasProps extends Omit<CanvasProps, "bounds"> {
  shown: Shown;
  floor?: number;
  bounds?: CanvasProps["bounds"];
}

const REST_MILLISECONDS = 80;

export function LevelCanvas({ shown, floor = 0, draw, ...rest }: LevelCanvasProps): JSX.Element {
  const lane = useMemo(() => new Lane<typeof Jobs>("shell"), []);
  useEffect(() => () => lane.close(), []);
  const paint = useMemo(() => {
    const storey = Math.min(floor, shown.floors - 1);
    if (isHeavy(shown)) return afar(lane, shown, storey);
    return planArt(shown.level, shown.extent, storey).paint;
  }, [shown, floor]);
  return (
    <Canvas
      {...rest}
      bounds={rest.bounds ?? shown.extent}
      draw={(context, viewport) => {
        paint(context, viewport);
        draw?.(context, viewport);
      }}
    />
  );
}

/** A worker draws what is in sight whenever the camera rests. Meanwhile, an overview stands in. */
function afar(lane: Lane<typeof Jobs>, shown: Shown, floor: number): Art["paint"] {
  const detail = signal<Sheet>();
  let timer: ReturnType<typeof setTimeout>;
  return (context, viewport) => {
    const [needed, scale] = [within(shown.extent, viewport), scaleFor(densityOf(context))];
    const [sheet, overview] = [detail.value, floor === 0 ? shown.overview : undefined];
    const suits = (one?: Sheet): boolean =>
      !needed || (one?.scale === scale && covers(one, needed));
    if (overview && (suits(overview) || !suits(sheet))) lay(context, overview);
    if (sheet && !suits(overview)) lay(context, sheet);
    clearTimeout(timer);
    if (!needed || suits(sheet) || suits(overview)) return;
    timer = setTimeout(async () => {
      const area = within(shown.extent, viewport, 0.3) ?? needed;
      detail.value = await lane.run("sheet", [shown, area, floor, scale]);
    }, REST_MILLISECONDS);
  };
}
