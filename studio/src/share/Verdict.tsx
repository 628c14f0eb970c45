/** What the level on show is, and what its check says. */

import type { Verdict } from "levelsmith";
import type { JSX } from "preact";

import { Cancelled } from "../jobs/lane";
import type { Shown } from "../store/shown";
import { titleOf } from "../store/text";
import { cancelCheck, check, report, unchecked } from "../store/verdict";
import { Badge, Button, Notice, Prose, Stats } from "../ui/controls";
import { Section } from "../ui/Panel";
import { Slider } from "../ui/Slider";
import { collection, openCarried, openSaved } from "./opening";

export function VerdictBadge({ verdict }: { verdict: Verdict }): JSX.Element {
  const tone = verdict === "proved" ? "good" : verdict === "undecided" ? "warn" : "bad";
  return <Badge tone={tone}>{titleOf(verdict)}</Badge>;
}

export function StatusBar({ shown, apart }: { shown: Shown; apart?: boolean }): JSX.Element {
  const [result, fault] = [report.value, unchecked.value];
  return (
    <footer class="status">
      {apart && <span class="hint caption">In Picture:</span>}
      <span data-testid="verdict" role="status" aria-busy={!result && !fault}>
        {result ? (
          <VerdictBadge verdict={result.verdict} />
        ) : (
          <Badge tone={fault ? "warn" : "plain"}>{fault ? "Unchecked" : "Checking…"}</Badge>
        )}
      </span>
      <span class="hint grow">
        {shown.width} × {shown.height} tiles{shown.floors > 1 && `, ${shown.floors} floors`}
      </span>
      <span class="hint caption">Fingerprint</span>
      <code data-testid="fingerprint">{shown.fingerprint}</code>
    </footer>
  );
}

function Finding(): JSX.Element {
  const [result, fault] = [report.value, unchecked.value];
  if (result) {
    // What follows the colon of a proof is a way to win, which would spoil the game.
    const [, claim, grounds] = /^(.*?): (.*)$/s.exec(result.message) ?? [];
    if (result.verdict !== "proved" || !claim || !grounds) return <Prose text={result.message} />;
    return (
      <details>
        <summary>
          <Prose text={claim} />
        </summary>
        <Prose text={grounds} />
      </details>
    );
  }
  if (fault && !(fault instanceof Cancelled)) return <Notice tone="bad">{fault.message}</Notice>;
  return (
    <div class={fault ? "field" : "field belated"}>
      <span class="hint">{fault ? "The check was cancelled." : "Checking…"}</span>
      <Button onClick={fault ? check : cancelCheck}>{fault ? "Check" : "Stop the check"}</Button>
    </div>
  );
}

export function LevelSection({ shown }: { shown: Shown }): JSX.Element {
  const [{ saved }, levels] = [shown.work, collection.value];
  const at = saved ? levels.indexOf(saved) : -1;
  const things = Object.entries(shown.counts)
    .filter(([type]) => type !== "start" && type !== "goal")
    .sort(([one], [other]) => one.localeCompare(other))
    .slice(0, 8)
    .map(([type, count]) => [titleOf(type) + (/(s|ch)$/.test(type) ? "es" : "s"), count]);
  return (
    <Section title="Level">
      {at >= 0 && (
        <Slider
          label="Level in the file"
          {...{ value: at, min: 0, max: levels.length - 1, text: `${at + 1} of ${levels.length}` }}
          onInput={(index) => levels[index] && openSaved(levels[index], levels)}
        />
      )}
      <div class="finding">
        <Finding />
      </div>
      <Stats
        rows={{
          ...(saved && { Name: saved.name }),
          "Walkable tiles": report.value?.walkable.toLocaleString("en") ?? "–",
          ...Object.fromEntries(things),
        }}
      />
      {saved && shown.carried && <Button onClick={() => openCarried(shown)}>Use its recipe</Button>}
    </Section>
  );
}
