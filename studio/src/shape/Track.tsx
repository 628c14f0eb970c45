/** The slider of a number, of a size, or of the two ends of a range. */

import type { Declaration, Json } from "levelsmith";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { titleOf } from "../store/text";
import { nearestStop, numbersIn, restingAt, stopsOf } from "./scale";

export interface TrackProps {
  param: Declaration;
  value: Json | undefined;
  examples?: Json[];
  onChange: (value: Json | undefined, gesture?: unknown) => void;
}

export function Track({ param, value, examples, onChange }: TrackProps): JSX.Element {
  const stops = useMemo(() => stopsOf(param, examples), [param]);
  const given = numbersIn(value);
  const numbers = given.length > 0 ? given : restingAt(param);
  const [first = stops[0] ?? 0, second = first] = numbers;
  const isUnset = given.length === 0 && param.default === param.unset;
  // One drag is one step to undo. It also keeps the proportions that a size had at its start.
  const gesture = useRef<{ proportion: number }>(undefined);

  function move(end: number, stop: number): void {
    const { proportion } = (gesture.current ??= { proportion: second / first || 1 });
    const [least, most] = end ? [Math.min(first, stop), stop] : [stop, Math.max(second, stop)];
    const size = `${stop}x${Math.max(1, Math.round(stop * proportion))}`;
    const span = least === most ? least : `${least}..${most}`;
    onChange(param.kind === "size" ? size : param.kind === "span" ? span : stop, gesture.current);
  }

  const ends = param.kind === "span" ? [first, second] : [first];
  const shares = ends.map((end) => nearestStop(stops, end) / (stops.length - 1));
  const names = ends.length > 1 ? [", least", ", most"] : [""];
  return (
    <div class={`track ${isUnset ? "unset" : ""} ${ends.length > 1 ? "double" : ""}`}>
      {ends.map((end, index) => (
        <input
          key={index}
          type="range"
          min={0}
          max={stops.length - 1}
          value={nearestStop(stops, end)}
          aria-label={titleOf(param.name) + names[index]}
          aria-valuetext={isUnset ? String(param.unset) : String(end)}
          style={{ "--from": ends.length > 1 ? shares[0] : 0, "--to": shares.at(-1) }}
          onInput={({ currentTarget }) => move(index, stops[currentTarget.valueAsNumber] ?? end)}
          onChange={() => (gesture.current = undefined)}
        />
      ))}
    </div>
  );
}
