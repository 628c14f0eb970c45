import type { JSX } from "preact";

export interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** The value in words, if not just the number. */
  text?: string;
  onInput: (value: number) => void;
}

export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, step = 1, text, onInput } = props;
  return (
    <label class="slider">
      <span>{label}</span>
      <span class="figure">{text ?? value}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-label={label}
        aria-valuetext={text}
        style={{ "--to": (value - min) / (max - min || 1) }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
