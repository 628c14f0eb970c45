/** The picture that suits a level. Nothing here touches the page, so workers draw with it too. */

import { type Level, LevelsmithError, boardOf } from "levelsmith";

import { boardArt } from "./board";
import { extentOf, planArt } from "./plan";
import type { Art } from "./sheet";
import { skylineArt } from "./skyline";

/** Beyond this, opening and drawing a level would hold up the page. */
const MOST_LIGHT_TILES = 1 << 20;

export function isHeavy(level: Pick<Level, "width" | "height" | "floors">): boolean {
  return level.width * level.height * level.floors > MOST_LIGHT_TILES;
}

/** A picture in depth, for a level whose heights matter. */
export function reliefOf(level: Level, blocks: string[]): Art | undefined {
  if (level.kind === "city" || blocks.includes("stealth")) return skylineArt(level);
  if (!blocks.includes("puzzle")) return undefined;
  try {
    return boardArt(boardOf(level));
  } catch (error) {
    // Its check says why it is no puzzle.
    if (error instanceof LevelsmithError) return undefined;
    throw error;
  }
}

/** The level as large as fits in so many pixels. */
export function thumbnail(level: Level, width: number, height: number): ImageBitmap {
  const relief = isHeavy(level) ? undefined : reliefOf(level, Object.keys(level.blocks));
  const { bounds, paint } = relief ?? planArt(level, extentOf(level), 0);
  const isWhole = bounds.width === level.width && bounds.height === level.height;
  const scale = Math.min(width / bounds.width, height / bounds.height) * (isWhole ? 1 : 0.92);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.translate(width / 2, height / 2);
  context.scale(scale, scale);
  context.translate(-bounds.x - bounds.width / 2, -bounds.y - bounds.height / 2);
  context.imageSmoothingQuality = "high";
  paint(context, { ...bounds, scale });
  return canvas.transferToImageBitmap();
}
