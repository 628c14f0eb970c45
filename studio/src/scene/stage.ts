/** A three.js canvas that fills an element, and draws only when something has changed. */

import {
  Color,
  type Material,
  type Mesh,
  type Object3D,
  Raycaster,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";

import { steer } from "./gestures";
import { Orbit } from "./orbit";

/** More pixels than this cost a phone more than they show. */
const MOST_PIXELS = 3_000_000;

/** After so many frames in a row that each take so long, a moving picture gets fewer pixels. */
const SLOW = { frames: 6, milliseconds: 55 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** Runs before a drawing, with the milliseconds since the last. True asks for another frame. */
export type Animation = (milliseconds: number) => boolean;

/** Left to ask for the context itself, three.js would log an error where there is none to be had. */
function openRenderer(): WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
  if (!context) throw new Error("3D needs WebGL 2, which this browser lacks or has switched off.");
  return new WebGLRenderer({ canvas, context, alpha: true });
}

export class Stage {
  readonly scene = new Scene();
  readonly orbit = new Orbit(() => this.invalidate());
  /** It is clear where nothing is drawn, so the element's own background shows. */
  readonly renderer = openRenderer();
  readonly canvas = this.renderer.domElement;
  /** Whether plain arrow keys turn the camera. A game that needs them leaves it Shift + arrows. */
  hasArrows = true;
  /** Takes a click or tap that was no drag. */
  onTap?: (event: PointerEvent) => void;
  /** Runs when the camera is in place for a drawing. */
  onDraw?: () => void;

  readonly #animations = new Set<Animation>();
  readonly #painters = new Set<() => void>();
  readonly #ending = new AbortController();
  #request = 0;
  #slowFrames = 0;
  #sharpness = 1;
  #lastFrame: number | undefined;

  /** It throws if the browser has no WebGL 2. `label` tells a screen reader what is shown. */
  constructor(host: HTMLElement, label: string) {
    const { canvas, orbit, signal } = this;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", label);
    canvas.style.cssText =
      "position:absolute;inset:0;width:100%;height:100%;touch-action:none;outline-offset:-2px";
    host.prepend(canvas);
    const onTap = (event: PointerEvent): void => this.onTap?.(event);
    steer(canvas, { orbit, signal, onTap, hasArrows: () => this.hasArrows });
    canvas.addEventListener("webglcontextrestored", () => this.invalidate(), { signal });

    const repaint = (): void => {
      this.#painters.forEach((paint) => paint());
      this.invalidate();
    };
    const [sizes, themes] = [new ResizeObserver(() => this.#fit()), new MutationObserver(repaint)];
    sizes.observe(canvas);
    themes.observe(document.documentElement, { attributes: true });
    darkScheme.addEventListener("change", repaint, { signal });
    signal.addEventListener("abort", () => [sizes, themes].forEach((one) => one.disconnect()));
    this.#fit();
  }

  /** Aborted when the stage is disposed of: give it to your own listeners. */
  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  get isDark(): boolean {
    const scheme = getComputedStyle(this.canvas).colorScheme;
    return scheme.includes("dark") && (darkScheme.matches || !scheme.includes("light"));
  }

  /** Whether the user prefers reduced motion. */
  get isCalm(): boolean {
    return reducedMotion.matches;
  }

  /** The colour of a design token, such as `--accent`, in the theme of the moment. */
  colour(token: string): Color {
    this.canvas.style.color = `var(${token})`;
    return new Color(getComputedStyle(this.canvas).color);
  }

  /** Runs `paint` now and whenever the theme changes, until the result is called. */
  onTheme(paint: () => void): () => void {
    paint();
    this.#painters.add(paint);
    return () => this.#painters.delete(paint);
  }

  /** Runs `animation` before each drawing, until the result is called. */
  onFrame(animation: Animation): () => void {
    this.#animations.add(animation);
    this.invalidate();
    return () => this.#animations.delete(animation);
  }

  /** Asks for a drawing. Call it after any change to the scene. */
  invalidate(): void {
    if (this.signal.aborted) return;
    this.#request ||= requestAnimationFrame((time) => this.#draw(time));
    this.canvas.dataset.drawing = "true";
  }

  /** The ray under a pointer. */
  rayAt({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): Raycaster {
    const [{ left, top, width, height }, ray] = [
      this.canvas.getBoundingClientRect(),
      new Raycaster(),
    ];
    const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    ray.setFromCamera(at, this.orbit.camera);
    return ray;
  }

  dispose(): void {
    this.#ending.abort();
    cancelAnimationFrame(this.#request);
    discard(this.scene);
    this.renderer.dispose();
    // A browser keeps only a few contexts, and would warn as it dropped the oldest.
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width * height === 0) return;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height)));
    this.renderer.setDrawingBufferSize(width, height, ratio * this.#sharpness);
    this.orbit.camera.aspect = width / height;
    this.invalidate();
  }

  /** The picture at rest is always sharp. */
  #keepPace(passed: number, goesOn: boolean): void {
    this.#slowFrames = passed > SLOW.milliseconds ? this.#slowFrames + 1 : 0;
    const isSlow = this.#slowFrames >= SLOW.frames;
    const sharpness = goesOn ? Math.max(this.#sharpness - (isSlow ? 0.25 : 0), 0.5) : 1;
    if (sharpness === this.#sharpness) return;
    [this.#sharpness, this.#slowFrames] = [sharpness, 0];
    this.#fit();
  }

  #draw(time: number): void {
    const passed = time - (this.#lastFrame ?? time - 16);
    // The request stands meanwhile, so what the animations change asks for no second drawing.
    const wishes = [...this.#animations].map((animation) => animation(passed));
    wishes.push(this.orbit.advance(this.isCalm ? Infinity : passed));
    const goesOn = wishes.includes(true);
    this.#keepPace(passed, goesOn);
    this.onDraw?.();
    this.renderer.render(this.scene, this.orbit.camera);
    [this.#request, this.#lastFrame] = [0, goesOn ? time : undefined];
    if (goesOn) this.invalidate();
    else this.canvas.dataset.drawing = "false";
  }
}

/** Takes `object` out of its scene, and frees the geometries and materials in it. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    const { geometry, material } = part as Partial<Mesh>;
    geometry?.dispose();
    [material ?? []].flat().forEach((one: Material) => one.dispose());
  });
}
