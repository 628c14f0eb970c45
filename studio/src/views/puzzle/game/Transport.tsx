/** The buttons that run a program, and its length. */

import type { JSX } from "preact";

import { Button } from "../../../ui/controls";
import type { Coach } from "./Banner";
import type { Desk } from "./desk";
import { type Runner, SPEEDS, speed } from "./runner";

interface Props {
  desk: Desk;
  runner: Runner;
  coach?: Coach;
  onHint?: () => void;
}

export function Transport({ desk, runner, coach, onHint }: Props): JSX.Element {
  const [isPlaying, length] = [runner.isPlaying.value, desk.length.value];
  const faster = SPEEDS.find((one) => one > speed.value) ?? SPEEDS[0];
  return (
    <div class="pz-transport">
      <Button primary icon={isPlaying ? "pause" : "play"} onClick={() => runner.toggle()}>
        {isPlaying ? "Pause" : "Run"}
      </Button>
      <Button icon="reset" label="Back to the start" onClick={() => runner.reset()} />
      <span class="pz-roomy">
        <Button icon="back" label="Step back" onClick={() => runner.stepBack()} />
      </span>
      <Button icon="step" label="Step" onClick={() => runner.step()} />
      <Button label={`Speed ${speed.value}×`} onClick={() => (speed.value = faster)}>
        {speed.value}×
      </Button>
      <p class="pz-length grow figure" data-testid="length">
        <span>
          <strong>{length}</strong> used
        </span>{" "}
        {coach?.par !== undefined && (
          <span title="Par is the fewest commands that win">
            par {!coach.isExact && "≤ "}
            <strong>{coach.par}</strong>
          </span>
        )}
      </p>
      {onHint && <Button onClick={onHint}>Hint</Button>}
    </div>
  );
}
