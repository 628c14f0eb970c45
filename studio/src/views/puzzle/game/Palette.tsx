/** The commands to choose from, and the buttons that take them out again. */

import type { Hint } from "levelsmith";
import type { JSX } from "preact";

import { Button } from "../../../ui/controls";
import { Token } from "../Token";
import type { Desk } from "./desk";
import { grab } from "./drag";
import { commandName } from "./words";

export function Palette({ desk, hint }: { desk: Desk; hint?: Hint }): JSX.Element {
  const here = desk.offered[desk.caret.value.procedure] ?? "";
  const offer = (command: string): JSX.Element => (
    <button
      type="button"
      key={command}
      class="pz-offer"
      aria-label={commandName(command)}
      aria-keyshortcuts={command}
      data-barred={!here.includes(command)}
      data-hinted={hint && "command" in hint && hint.command === command}
      // The focus stays on the slots, so that Enter still runs the program.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(press) => grab(press, { command }, (to) => to && desk.drop(command, to))}
      onClick={() => desk.insert(command)}
    >
      <Token command={command} />
      <span>
        {commandName(command).replace(/^Turn (.)/, (_, first: string) => first.toUpperCase())}
      </span>
      <kbd>{command}</kbd>
    </button>
  );
  return (
    <div class="pz-palette">
      <div class="pz-offers" role="group" aria-label="Commands">
        {[...(desk.offered[0] ?? "")].map(offer)}
      </div>
      <div class="pz-edits">
        <Button
          quiet
          icon="M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5"
          label="Take the command out"
          onClick={() => desk.erase()}
        />
        <Button quiet icon="undo" label="Take back the last change" onClick={() => desk.undo()} />
        <Button quiet icon="trash" label="Empty all slots" onClick={() => desk.clear()} />
      </div>
    </div>
  );
}
