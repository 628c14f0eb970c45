/** What part of a plane a canvas shows. Its units are tiles, or whatever the canvas draws in. */

import { computed, signal } from "@preact/signals";
import type { Point } from "levelsmith";

export interface Area extends Point {
  width: number;
  height: number;
}

/** The area on show. */
export interface Viewport extends Area {
  /** CSS pixels a unit. Divide by it for lines and text of a fixed size. */
  scale: number;
}

const MARGIN = 28;
const MOST_SCALE = 160;

export class Camera {
  /** The canvas sets these two. */
  readonly size = signal({ width: 1, height: 1 });
  readonly bounds = signal<Area>({ x: 0, y: 0, width: 1, height: 1 });
  /** Until the user moves it, it follows the bounds. */
  readonly #moved = signal<Point & { scale: number }>();

  readonly #fitted = computed(() => {
    const [size, { x, y, width, height }] = [this.size.value, this.bounds.value];
    const margin = Math.min(MARGIN, size.width / 40, size.height / 20) * 2;
    const scale = Math.min((size.width - margin) / width, (size.height - margin) / height, 96);
    return { x: x + width / 2, y: y + height / 2, scale: Math.max(scale, 1e-4) };
  });

  readonly viewport = computed((): Viewport => {
    const { x, y, scale } = this.#moved.value ?? this.#fitted.value;
    const [width, height] = [this.size.value.width / scale, this.size.value.height / scale];
    return { x: x - width / 2, y: y - height / 2, width, height, scale };
  });

  /** How much nearer it is than when all is in sight. */
  readonly zoom = computed(() => this.viewport.value.scale / this.#fitted.value.scale);

  fit(): void {
    this.#moved.value = undefined;
  }

  lookAt({ x, y }: Point, scale = this.viewport.peek().scale): void {
    this.#moved.value = { x, y, scale };
  }

  /** Moves no more than is needed to bring a tile into sight. */
  reveal(tile: Point): void {
    const { x, y, width, height, scale } = this.viewport.peek();
    const beyond = (at: number, length: number): number =>
      Math.min(at, 0) + Math.max(at + 1 - length, 0);
    const [right, down] = [beyond(tile.x - x, width), beyond(tile.y - y, height)];
    if (right || down) this.pan(-right * scale, -down * scale);
  }

  /** Moves the picture by so many pixels. */
  pan(right: number, down: number): void {
    const { x, y, scale } = this.#moved.peek() ?? this.#fitted.peek();
    this.lookAt({ x: x - right / scale, y: y - down / scale });
  }

  /** Zooms, leaving the point `about` where it is. */
  zoomBy(factor: number, about?: Point): void {
    const now = this.#moved.peek() ?? this.#fitted.peek();
    const scale = Math.max(this.#fitted.peek().scale / 4, Math.min(now.scale * factor, MOST_SCALE));
    const [{ x, y }, share] = [about ?? now, now.scale / scale];
    this.lookAt({ x: x + (now.x - x) * share, y: y + (now.y - y) * share }, scale);
  }

  /** The point under a pixel of the canvas. */
  at(pixel: Point): Point {
    const { x, y, scale } = this.viewport.peek();
    return { x: x + pixel.x / scale, y: y + pixel.y / scale };
  }
}
