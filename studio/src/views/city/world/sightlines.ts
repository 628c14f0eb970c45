/** What the camera can see of the columns: for taps, and for figures behind buildings. */

import type { Direction, Foothold } from "levelsmith";
import type { Ray, Vector3 } from "three";

import type { Town } from "./town";

/** The height of the column at a place, if that is drawn in detail. */
export function heightAt({ model }: Town, { x, z }: Pick<Vector3, "x" | "z">): number | undefined {
  if (!model) return undefined;
  const { quarter, heights } = model;
  const [column, row] = [Math.floor(x) - quarter.x, Math.floor(z) - quarter.y];
  return column >= 0 && column < quarter.width ? heights[row * quarter.width + column] : undefined;
}

function isIndoors(town: Town, place: Vector3): boolean {
  return place.y < (heightAt(town, place) ?? -Infinity);
}

/** Whether a building stands between a place of the map and the eye. */
export function isHidden(town: Town, place: Vector3, eye: Vector3): boolean {
  const point = town.curl.apply(place);
  const step = eye.clone().sub(point).setLength(0.2);
  for (let count = 0; count < 200; count++) {
    const passed = town.curl.undo(point.add(step));
    if (isIndoors(town, passed)) return true;
    if (passed.y > (town.model?.ceiling ?? 0)) break;
  }
  return false;
}

/** As the shader's `toHole`. */
function isCut({ uniforms }: Town, place: Vector3): boolean {
  const [hero, toEye] = [uniforms.uHero.value, uniforms.uToEye.value];
  const column = place.clone().floor().addScalar(0.5).sub(hero);
  return (
    place.y > Math.floor(hero.y) &&
    column.dot(toEye.clone().setY(0).normalize()) > 0.25 &&
    place.clone().sub(hero).cross(toEye).length() < uniforms.uHole.value
  );
}

/** The roof, street or unit of wall that `ray` strikes between two distances. */
export function strike(town: Town, ray: Ray, [from, to]: [number, number]): Foothold | undefined {
  const point = ray.origin.clone();
  let before = town.curl.undo(ray.at(from, point));
  for (let distance = from; distance < to; distance += 0.04) {
    const place = town.curl.undo(ray.at(distance, point));
    if (place.y > -1 && isIndoors(town, place) && !isCut(town, place)) {
      const [{ x, y, z }, height] = [place.clone().floor(), heightAt(town, place) ?? 0];
      const isTop = before.y >= height || isIndoors(town, before);
      return isTop
        ? { x, y: z, z: Math.floor(height) }
        : { x, y: z, z: y, wall: side(place, before) };
    }
    before = place;
  }
  return undefined;
}

function side(inside: Vector3, outside: Vector3): Direction {
  const { x, z } = outside.clone().floor().sub(inside.clone().floor());
  return x > 0 ? "east" : x < 0 ? "west" : z > 0 ? "south" : "north";
}
