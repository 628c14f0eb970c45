/** A canvas to pan and zoom, which draws only when something has changed. */

import { effect, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { Button } from "../ui/controls";
import { type Area, Camera, type Viewport } from "./camera";
import { type Tool, ZOOM_STEP, listen } from "./gestures";

export type { Tool };

export interface CanvasProps {
  /** What it shows and which keys it takes, for those who cannot see it. */
  label: string;
  /** What "fit" shows. The user may pan beyond it. */
  bounds: Area;
  /** Draws in the units of `bounds`. It runs after each render, and when a signal that it read changes. */
  draw?: (context: CanvasRenderingContext2D, viewport: Viewport) => void;
  tool?: Tool;
  /** To move it from outside, or to have two canvases of one size move together. */
  camera?: Camera;
  /** Laid over it. */
  children?: ComponentChildren;
}

export function Canvas(props: CanvasProps): JSX.Element {
  const camera = useMemo(() => props.camera ?? new Camera(), [props.camera]);
  const element = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  const redraw = useRef<() => void>(undefined);
  latest.current = props;

  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    let frame = 0;
    let unwatch: (() => void) | undefined;
    function schedule(): void {
      frame ||= requestAnimationFrame(paintAndWatch);
    }
    function paintAndWatch(): void {
      cancelAnimationFrame(frame);
      frame = 0;
      unwatch?.();
      let runs = 0;
      unwatch = effect(() => (runs++ ? schedule() : paint(canvas, camera, latest.current)));
    }
    const observer = new ResizeObserver(() => {
      if (canvas.clientWidth === 0) return;
      camera.size.value = { width: canvas.clientWidth, height: canvas.clientHeight };
      paintAndWatch();
    });
    observer.observe(canvas);
    redraw.current = schedule;
    const unlisten = listen(canvas, camera, () => latest.current.tool ?? {});
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      unwatch?.();
      unlisten();
    };
  }, [camera]);

  const { x, y, width, height } = props.bounds;
  useLayoutEffect(() => {
    camera.bounds.value = { x, y, width, height };
  }, [camera, x, y, width, height]);
  useLayoutEffect(() => redraw.current?.());

  return (
    <div class="canvas">
      <canvas
        ref={element}
        tabIndex={0}
        role="application"
        aria-label={props.label}
        style={{ cursor: props.tool?.cursor }}
      />
      <Zoom camera={camera} />
      {props.children}
    </div>
  );
}

function paint(canvas: HTMLCanvasElement, camera: Camera, { draw }: CanvasProps): void {
  const [viewport, size, ratio] = [camera.viewport.value, camera.size.value, devicePixelRatio];
  const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const { scale } = viewport;
  const [left, top] = [-viewport.x * scale, -viewport.y * scale];
  context.clearRect(0, 0, width, height);
  context.save();
  context.setTransform(scale * ratio, 0, 0, scale * ratio, left * ratio, top * ratio);
  draw?.(context, viewport);
  context.restore();
  canvas.dataset.transform = `${scale} ${left} ${top}`;
}

function Zoom({ camera }: { camera: Camera }): JSX.Element {
  const percent = useComputed(() => `${Math.round(camera.zoom.value * 100)}%`);
  return (
    <div class="zoom floating">
      <Button quiet icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <Button quiet label="Fit" onClick={() => camera.fit()}>
        {percent}
      </Button>
      <Button quiet icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
    </div>
  );
}
