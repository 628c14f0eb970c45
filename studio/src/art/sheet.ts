/** What all pictures are made of. */

import type { Pixels } from "levelsmith";

import type { Area, Viewport } from "../canvas/camera";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Art {
  bounds: Area;
  paint: (context: Context, viewport: Viewport) => void;
}

/** Pixels that cover an area, `scale` of them to a unit. */
export interface Sheet extends Viewport {
  image: OffscreenCanvas | ImageBitmap;
}

export function imageOf({ data, width, height }: Pixels): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  const bytes = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
  return canvas;
}

export function lay(context: Context, { image, x, y, width, height }: Sheet): void {
  context.drawImage(image, x, y, width, height);
}

/** The context's own pixels a unit. */
export function densityOf(context: Context): number {
  return context.getTransform().a;
}

/** The whole units of `bounds` that `area` touches, if it is grown by a share of itself on each side. */
export function within(bounds: Area, area: Area, share = 0): Area | undefined {
  const [across, down] = [area.width * share, area.height * share];
  const x = Math.max(bounds.x, Math.floor(area.x - across));
  const y = Math.max(bounds.y, Math.floor(area.y - down));
  const width = Math.min(bounds.x + bounds.width, Math.ceil(area.x + area.width + across)) - x;
  const height = Math.min(bounds.y + bounds.height, Math.ceil(area.y + area.height + down)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function covers(sheet: Area, { x, y, width, height }: Area): boolean {
  const [right, bottom] = [sheet.x + sheet.width, sheet.y + sheet.height];
  return sheet.x <= x && sheet.y <= y && right >= x + width && bottom >= y + height;
}

/** The library keeps sprites for a few scales, so zooming goes by these steps. */
const SCALES = [1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64];

export function scaleFor(density: number): number {
  if (density < 0.5) return 2 ** Math.ceil(Math.log2(density));
  return SCALES.find((scale) => scale >= density) ?? 64;
}

/** Paints the sheet that `render` gave last, for as long as that will do. */
export function keeping(bounds: Area, render: (area: Area, scale: number) => Sheet): Art["paint"] {
  let sheet: Sheet | undefined;
  return (context, viewport) => {
    const [needed, scale] = [within(bounds, viewport), scaleFor(densityOf(context))];
    if (!needed) return;
    if (sheet?.scale !== scale || !covers(sheet, needed)) {
      sheet = render(within(bounds, viewport, 0.15) ?? needed, scale);
    }
    lay(context, sheet);
  };
}
