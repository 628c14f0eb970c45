/** Where a slider can stop. It covers the useful part of a range; any other value can be typed. */

import type { Declaration, Json } from "levelsmith";

const NOTCHES = 100;

/** The numbers in a value, such as 3 and 8 in `3..8`. */
export function numbersIn(value: Json | undefined): number[] {
  return (String(value ?? "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

/** Where a slider rests while it is not set: at the default, or at what the help says `auto` is. */
export function restingAt(param: Declaration): number[] {
  const told = /auto is (\d+(?:(?:\.\.?|x)\d+)?)/.exec(param.help)?.[1];
  return numbersIn(param.default === "auto" ? told : param.default);
}

/** `examples` are values that it is known to take, such as those of presets. */
export function stopsOf(param: Declaration, examples: Json[] = []): number[] {
  const usual = Math.max(0, ...restingAt(param), ...examples.flatMap(numbersIn));
  const [least, limit] = param.range ?? [Math.max(2, Math.round(usual / 8)), Infinity];
  const reach = usual > 0 ? 4 * usual : limit ** 0.4;
  const most = Math.min(limit, Math.max(least + 24, Math.round(reach)));
  const isWhole = param.kind !== "number";
  // A wide range gets finer steps at its low end, where a step makes most difference.
  const bend =
    most - least > (isWhole ? 64 : 1.5) && least >= 0 ? Math.log((most + 1) / (least + 1)) : 0;
  const stops = Array.from({ length: NOTCHES + 1 }, (_, notch) => {
    const share = notch / NOTCHES;
    const value = bend ? (least + 1) * Math.exp(bend * share) - 1 : least + (most - least) * share;
    const rounded = Number(value.toPrecision(2));
    return isWhole ? Math.round(rounded) : Number(rounded.toFixed(2));
  });
  const within = [least, most, ...stops].filter((stop) => stop >= least && stop <= most);
  return [...new Set(within)].sort((one, other) => one - other);
}

export function nearestStop(stops: number[], value: number): number {
  const away = (index: number): number => Math.abs((stops[index] ?? Infinity) - value);
  return stops.reduce((best, _, index) => (away(index) < away(best) ? index : best), 0);
}
