/** Connects a game to the keyboard and the pointer. */

import type { Run } from "./run";
import type { Steering } from "./steering";
import type { World } from "./world/world";

/** These have their own use for arrow keys. */
const STEERED = "input:not([type=checkbox]), select, textarea, [role=tablist], dialog, canvas";

/** It listens until the result is called. */
export function listen(world: World, run: Run, steering: Steering, again: () => void): () => void {
  const [{ stage, cast }, ending] = [world, new AbortController()];
  const [{ canvas }, { signal }] = [stage, ending];

  function take(event: KeyboardEvent): boolean {
    const [target, key] = [event.target as Element, event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return false;
    // After a click on some switch, an arrow brings the player back to the game.
    if (run.isPlayed && key.startsWith("arrow") && !target.closest(STEERED)) {
      canvas.focus({ preventScroll: true });
    }
    if (document.activeElement !== canvas) return false;
    if (run.isPlayed && steering.keyDown(event)) return true;
    if (key === "r") again();
    else if (key === "p" || key === " ") run.isPaused.value = !run.isPaused.peek();
    else return false;
    return true;
  }

  const onKey = (event: KeyboardEvent): void => {
    if (!take(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("keydown", onKey, { signal, capture: true });
  stage.hasArrows = !run.isPlayed;
  if (run.isPlayed) {
    canvas.addEventListener("keyup", (event) => steering.keyUp(event), { signal });
    canvas.addEventListener("blur", () => steering.release(), { signal });
    stage.onTap = (event) => steering.goTo(world.pick(event));
    cast.onGoal = ({ x, y, z }) => {
      steering.goTo({ x: Math.floor(x), y: Math.floor(z), z: Math.floor(y) });
      canvas.focus({ preventScroll: true });
    };
  }
  return () => ending.abort();
}
