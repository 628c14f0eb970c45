/** Commands as pictures. */

import "./puzzle.css";

import type { JSX } from "preact";

import { Icon, type IconName } from "../../ui/Icon";
import { colourOf } from "./colours";
import { commandName, procedureName } from "./game/words";

const ICONS: Record<string, IconName> = {
  W: "up",
  L: "M18 20v-6a5 5 0 0 0-5-5H5M10 4L5 9l5 5",
  R: "M6 20v-6a5 5 0 0 1 5-5h8M14 4l5 5-5 5",
  J: "M3 20C4 3 15 0 18 13M13.5 10.5L18 14l3.5-4.5M14 20h7",
  S: "hint",
};

/** A call has the name and the colour of its function. */
export function Token({ command }: { command: string }): JSX.Element {
  const icon = ICONS[command];
  const style = icon ? undefined : { background: colourOf(Number(command)), color: "#fff" };
  return (
    <span class="pz-token" style={style} data-command={command}>
      {icon ? <Icon name={icon} /> : `F${command}`}
    </span>
  );
}

/** A program to read, not to change. */
export function Listing({ program }: { program: string }): JSX.Element {
  const row = (body: string, procedure: number): JSX.Element => (
    <div class="pz-procedure" key={procedure} style={{ "--own": colourOf(procedure) }}>
      <span class="pz-name">{procedureName(procedure)}</span>
      <div class="pz-slots" role="img" aria-label={[...body].map(commandName).join(", ")}>
        {[...body].map((command, index) => (
          <Token key={index} command={command} />
        ))}
      </div>
    </div>
  );
  return (
    <div class="pz-listing" data-testid="listing" data-program={program}>
      {program.split("|").map((body, procedure) => body && row(body, procedure))}
    </div>
  );
}
