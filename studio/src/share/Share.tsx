/** The link and the command that give the level on show. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { complain, say } from "../store/messages";
import type { Shown } from "../store/shown";
import { chosenView } from "../store/work";
import { Button, Notice } from "../ui/controls";
import { Section } from "../ui/Panel";
import { addressOf, isTooLargeForLink } from "./address";
import { commandOf, quoted } from "./command";

async function copy(what: string, text: string | undefined): Promise<void> {
  try {
    await navigator.clipboard.writeText(text ?? "");
    say(`The ${what} is copied.`);
  } catch {
    complain(`The browser lets this page copy nothing. Select the ${what}, and copy it yourself.`);
  }
}

export function ShareSection({ shown }: { shown: Shown }): JSX.Element {
  const command = useMemo(
    () =>
      shown.recipe
        ? commandOf(shown.recipe)
        : `levelsmith convert ${quoted(shown.name)}.json --format fingerprint`,
    [shown],
  );
  return (
    <Section title="Share">
      {!shown.recipe && (
        <p class="hint">
          The link holds this level itself, not a recipe. The command reads its download.
        </p>
      )}
      <pre class="command" tabIndex={0} aria-label="The command" data-testid="command">
        {command.includes("\n")
          ? command
          : command.split(/(?<= )(?=--)/).map((part) => <span key={part}>{part}</span>)}
      </pre>
      <div class="row even">
        <Button
          icon="link"
          disabled={isTooLargeForLink.value}
          onClick={async () => copy("link", await addressOf(shown.work, chosenView.peek()))}
        >
          Copy link
        </Button>
        <Button icon="copy" onClick={() => copy("command", command)}>
          Copy command
        </Button>
      </div>
      {isTooLargeForLink.value && (
        <Notice tone="warn">It is too large for a link. Download it to keep it.</Notice>
      )}
    </Section>
  );
}
