/** What a player is asked after the levels: two rankings, and a guess at each level's maker. */

import { type StudyPlay, blindThumbnail } from "levelsmith";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Button, Choice } from "../../../ui/controls";
import { Thumbnail } from "../Thumbnail";
import type { Progress, Question, State } from "./progress";
import { Sheet } from "./Sheet";
import { ending } from "./words";

/** A test level, as the player may remember it. */
interface Memory {
  id: string;
  name: string;
  png: Uint8Array<ArrayBuffer>;
  play: StudyPlay;
}

interface Props {
  progress: Progress;
  memories: Memory[];
}

const RANKINGS = {
  challenge: {
    title: "Which level was the most challenging?",
    quality: "challenging",
    next: "fun",
  },
  fun: { title: "Which level was the most fun?", quality: "fun", next: "guesses" },
} as const;

const MAKERS = [
  { value: false, title: "A person" },
  { value: true, title: "A program" },
];

export function Questions({
  progress,
  page,
}: {
  progress: Progress;
  page: Question | "guesses";
}): JSX.Element {
  const memories = useMemo(() => {
    const plays = progress.results().levels;
    return progress.invitation.levels.map(({ id, level }, index) => ({
      id,
      name: `Level ${index + 1}`,
      png: blindThumbnail(level),
      play: plays[index] as StudyPlay,
    }));
  }, []);
  const props = { progress, memories };
  return page === "guesses" ? <Guesses {...props} /> : <Ranking {...props} question={page} />;
}

function Reminder({ memory: { name, png, play } }: { memory: Memory }): JSX.Element {
  return (
    <>
      <Thumbnail png={png} />
      <span class="playtest-caption">
        <b>{name}</b> <span class="hint">{ending(play)}</span>
      </span>
    </>
  );
}

/** The cards stay where they are and start unranked, so no order is suggested and no focus is lost. */
function Ranking({ progress, memories, question }: Props & { question: Question }): JSX.Element {
  const [{ title, quality, next }, ranked] = [RANKINGS[question], progress.state.value[question]];
  const set = (changes: Partial<State>) => () => progress.change(() => changes);
  const toggled = (id: string) =>
    ranked.includes(id) ? ranked.filter((other) => other !== id) : [...ranked, id];
  const left = memories.length - ranked.length;
  return (
    <Sheet wide title={title}>
      <p>
        Pick them one by one, from the most {quality} to the least. Pick one again to take it back.
      </p>
      <div class="playtest-cards">
        {memories.map((memory) => {
          const rank = ranked.indexOf(memory.id) + 1;
          return (
            <button
              key={memory.id}
              type="button"
              class="playtest-card"
              aria-pressed={rank > 0}
              onClick={set({ [question]: toggled(memory.id) })}
            >
              <Reminder memory={memory} />
              {rank > 0 && (
                <span class="playtest-rank" role="img" aria-label={`Rank ${rank}`}>
                  {rank}
                </span>
              )}
            </button>
          );
        })}
      </div>
      <footer class="row">
        <Button primary disabled={left > 0} onClick={set({ page: next })}>
          Continue
        </Button>
        <Button onClick={set({ [question]: [], page: next })}>Skip this question</Button>
        {question === "fun" && (
          <Button quiet onClick={set({ page: "challenge" })}>
            Back
          </Button>
        )}
        <span class="hint" role="status">
          {left > 0 ? `${left} more to pick` : "All are ranked"}
        </span>
      </footer>
    </Sheet>
  );
}

function Guesses({ progress, memories }: Props): JSX.Element {
  const { guesses } = progress.state.value;
  const left = memories.filter(({ id }) => !(id in guesses)).length;
  const turn = (page: State["page"]) => () => progress.change(() => ({ page }));
  return (
    <Sheet wide title="Who made each level?">
      <p>Any number of them may be a program’s. If you cannot tell, guess.</p>
      <div class="playtest-cards">
        {memories.map((memory) => (
          <div key={memory.id} class="playtest-card">
            <Reminder memory={memory} />
            <Choice
              label={`Who made ${memory.name}`}
              value={guesses[memory.id]}
              options={MAKERS}
              onChange={(guess) =>
                progress.change(() => ({ guesses: { ...guesses, [memory.id]: guess } }))
              }
            />
          </div>
        ))}
      </div>
      <footer class="row">
        <Button primary disabled={left > 0} onClick={turn("end")}>
          Finish
        </Button>
        <Button quiet onClick={turn("fun")}>
          Back
        </Button>
        <span class="hint" role="status">
          {left > 0 ? `${left} more to guess` : "Answers are final once you finish"}
        </span>
      </footer>
    </Sheet>
  );
}
