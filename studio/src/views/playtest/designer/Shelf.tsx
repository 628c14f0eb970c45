/** One list of levels, with its empty places and the ways to fill them. */

import type { JSX } from "preact";

import { Badge, Button, Choice, FileButton, type Shown, onDrop, recipe } from "../../../kit";
import type { Entry, List } from "../jobs";
import { Thumbnail } from "../Thumbnail";
import { MOST_IN_LIST, counts, draft, revise } from "./draft";
import { addShown, generateRest, takeFiles } from "./intake";

const WORDS = {
  levels: {
    title: "Test levels",
    about:
      "Players rank these, and guess which were generated. Each gets them in another order, and as you see them here: without names, recipes, pars or looks.",
  },
  tutorials: { title: "Tutorials", about: "They come first, in this order, and are only timed." },
};

const ORIGINS = [
  { value: "generated", title: "Generated" },
  { value: "drawn", title: "Drawn" },
] as const;

export function Shelf({ list, shown }: { list: List; shown: Shown }): JSX.Element {
  const [entries, { title, about }] = [draft.value[list], WORDS[list]];
  const [empty, take] = [
    counts.value[list] - entries.length,
    (files: File[]) => takeFiles(files, list),
  ];
  return (
    <section class="stack" aria-label={title} {...onDrop(take)}>
      <header class="row">
        <h2>
          {title}{" "}
          <span class="hint figure">
            {entries.length} of {counts.value[list]}
          </span>
        </h2>
        <Button
          icon="plus"
          disabled={entries.length >= MOST_IN_LIST}
          onClick={() => addShown(list, shown)}
        >
          Add the current level
        </Button>
        <FileButton label="Add files" onFiles={take}>
          Add files
        </FileButton>
        <Button
          primary={list === "levels" && entries.length === 0}
          icon="dice"
          disabled={empty === 0}
          onClick={() => generateRest(list)}
        >
          Generate the rest
        </Button>
      </header>
      <p class="hint">{about}</p>
      <ul class="playtest-cards">
        {entries.map((entry, index) => (
          <Card key={index} list={list} entry={entry} index={index} />
        ))}
        {Array.from({ length: empty }, (_, index) => (
          <li key={`empty ${index}`} class="playtest-empty hint" aria-hidden={index > 0}>
            {index === 0 &&
              `Drop a level here, or generate ${recipe.value.generator} levels as the controls are set`}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Card({ list, entry, index }: { list: List; entry: Entry; index: number }): JSX.Element {
  const { verdict, message } = entry.check;
  function splice(at: number, count: number, ...fresh: Entry[]): void {
    const entries = [...draft.peek()[list]];
    entries.splice(at, count, ...fresh);
    revise({ [list]: entries });
  }
  const edit = (changes: Partial<Entry>) => splice(index, 1, { ...entry, ...changes });
  const before = list === "tutorials" ? draft.value[list][index - 1] : undefined;
  return (
    <li class="playtest-card" aria-label={entry.name}>
      <Thumbnail png={entry.png} />
      <div class="playtest-corner">
        {before && (
          <Button
            icon="left"
            label={`Play ${entry.name} earlier`}
            onClick={() => splice(index - 1, 2, entry, before)}
          />
        )}
        <Button icon="trash" label={`Remove ${entry.name}`} onClick={() => splice(index, 1)} />
      </div>
      <input
        type="text"
        aria-label="Name"
        value={entry.name}
        onInput={(event) => edit({ name: event.currentTarget.value })}
      />
      {list === "levels" ? (
        <Choice
          label="Origin"
          value={entry.origin}
          options={ORIGINS}
          onChange={(origin) => edit({ origin })}
        />
      ) : (
        <textarea
          aria-label="Advice"
          placeholder="Advice for the player"
          rows={3}
          value={entry.advice}
          onInput={(event) => edit({ advice: event.currentTarget.value })}
        />
      )}
      {verdict !== "proved" && (
        <p class="hint">
          <Badge tone="warn">{verdict}</Badge> {message}
        </p>
      )}
    </li>
  );
}
