/** A floor from above, in the library's art. */

import { type Level, lookNames } from "levelsmith";

import type { Area } from "../canvas/camera";
import { type Art, type Sheet, imageOf, keeping, within } from "./sheet";

/** A large map is shrunk in blocks of this many tiles a side, to spare memory. */
const BLOCK = 1024;

export function planArt(level: Level, bounds: Area, floor: number): Art {
  return { bounds, paint: keeping(bounds, (area, scale) => planSheet(level, area, floor, scale)) };
}

export function planSheet(level: Level, area: Area, floor: number, scale: number): Sheet {
  const { x, y, width, height } = area;
  if (scale >= 1) {
    return { ...area, scale, image: imageOf(level.draw({ x, y, width, height, floor, scale })) };
  }
  const image = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = image.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.scale(scale, scale);
  context.imageSmoothingQuality = "high";
  for (let top = 0; top < height; top += BLOCK) {
    for (let left = 0; left < width; left += BLOCK) {
      const size = { width: Math.min(BLOCK, width - left), height: Math.min(BLOCK, height - top) };
      const pixels = level.draw({ ...size, x: x + left, y: y + top, floor, scale: 1 });
      context.drawImage(imageOf(pixels), left, top);
    }
  }
  return { ...area, scale, image };
}

/** The part of the map that is not the void round a dungeon's rooms. */
export function extentOf(level: Level): Area {
  const { width, height } = level;
  const whole = { x: 0, y: 0, width, height };
  if (!("dungeon" in level.blocks)) return whole;
  const [looks, empty] = [level.looks, lookNames().indexOf("void")];
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let row = 0; row * width < looks.length; row++) {
    const start = row * width;
    let [first, last] = [0, width];
    while (first < last && looks[start + first] === empty) first++;
    while (first < last && looks[start + last - 1] === empty) last--;
    if (first === last) continue;
    [left, right] = [Math.min(left, first), Math.max(right, last)];
    [top, bottom] = [Math.min(top, row % height), Math.max(bottom, (row % height) + 1)];
  }
  // The art has a rim of one tile.
  const rimmed = { x: left - 1, y: top - 1, width: right - left + 2, height: bottom - top + 2 };
  return (left < right && within(whole, rimmed)) || whole;
}
