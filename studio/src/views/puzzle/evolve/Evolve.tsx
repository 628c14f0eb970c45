/** Watches the genetic algorithm breed a puzzle. */

import "./evolve.css";

import { type Board, boardOf, fromBoard, playback } from "levelsmith";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import {
  Badge,
  Button,
  Choice,
  type Draft,
  Notice,
  Panel,
  Section,
  generatorOf,
  isStill,
  openView,
  recipe,
  replaceLevel,
} from "../../../kit";
import { sentence } from "../../../ui/controls";
import type { Bred } from "../jobs";
import { Scene } from "../Scene";
import { Listing } from "../Token";
import { Curve } from "./Curve";
import { Watch } from "./watch";

/** The recipe's own parameters if they breed, and each preset that does. */
function sourcesOf({
  generator,
  params,
}: Draft): { name: string; about: string; params: object }[] {
  const own = { name: "recipe", about: "With the parameters of the recipe", params };
  const all = [...(generator === "puzzle" ? [own] : []), ...generatorOf("puzzle").presets];
  return all.filter((source) => source.params.method === "evolve");
}

export default function Evolve(): JSX.Element {
  const [chosen, setChosen] = useState("recipe");
  const sources = sourcesOf(recipe.value);
  const source = sources.find(({ name }) => name === chosen) ?? sources[0];
  const params = { ...source?.params, seed: recipe.value.seed };
  const watch = useMemo(() => new Watch(params), [JSON.stringify(params)]);
  useLayoutEffect(() => {
    watch.play(!isStill.value);
    return () => watch.pause();
  }, [watch]);

  const [broods, at, isPlaying] = [watch.broods.value, watch.at.value, watch.isPlaying.value];
  const brood = broods[at];
  const board = useMemo(() => brood?.board, [JSON.stringify(brood?.board)]);
  const options = sources.map(({ name, about }) => ({ value: name, title: sentence(name), about }));
  const isOver = watch.isComplete.value && at === broods.length - 1;
  return (
    <div
      class="pz-column"
      data-testid="evolution"
      data-state={isPlaying ? "running" : isOver ? "over" : "paused"}
    >
      {brood && board ? (
        <Champion board={board} program={brood.program} />
      ) : (
        <div class="empty">
          {watch.error.value ? (
            <Notice tone="bad">{watch.error.value.message}</Notice>
          ) : (
            "No genome's program wins yet."
          )}
        </div>
      )}
      <div class="pz-tray">
        <div class="row pz-breeding">
          <Button
            primary
            icon={isPlaying ? "pause" : "play"}
            onClick={() => (isPlaying ? watch.pause() : watch.play(true))}
          >
            {isPlaying ? "Pause" : isOver ? "Again" : "Go on"}
          </Button>
          <Button icon="step" label="Skip to the end" onClick={() => watch.finish()} />
          <strong class="grow figure" data-testid="generation">
            Generation {at}
          </strong>
          <span class="pz-legend figure">
            <span class="pz-best">Best {brood?.best.toFixed(2)}</span>
            <span class="pz-mean">Mean {brood?.mean.toFixed(2)}</span>
          </span>
        </div>
        <Curve broods={broods} at={at} onSeek={(generation) => watch.seek(generation)} />
      </div>
      <Panel>
        <Section title="Algorithm">
          <Choice label="Algorithm" value={source?.name} options={options} onChange={setChosen} />
          <p class="hint">
            {source?.about}. This is the first run of the recipe's seed.
            {sources[0]?.name !== "recipe" && " For your own settings, set the method to evolve."}
          </p>
        </Section>
        {brood && <Genome brood={brood} termNames={watch.termNames.value} />}
      </Panel>
    </div>
  );
}

function Champion({ board, program }: { board: Board; program: string }): JSX.Element {
  // A level is cut to its cubes, which gives the board and its route the same tiles.
  const [cut, route] = useMemo(() => {
    const level = fromBoard(board);
    return [boardOf(level), playback(level, program).beats] as const;
  }, [board, program]);
  return <Scene board={cut} route={route} isNorthUp />;
}

function Genome({ brood, termNames }: { brood: Bred; termNames: string[] }): JSX.Element {
  const { board, program, terms, accepted } = brood;
  async function keep(): Promise<void> {
    if (board && (await replaceLevel(fromBoard({ ...board, solution: program }), "bred-puzzle")))
      openView("play");
  }
  return (
    <>
      <Section
        title="Fitness"
        action={accepted ? <Badge tone="good">Accepted</Badge> : <Badge>Not accepted</Badge>}
      >
        {terms.map((term, index) => (
          <label class="pz-term" key={index}>
            <span>{sentence(termNames[index] ?? "")}</span>
            <progress value={term} />
            <span class="figure">{term.toFixed(2)}</span>
          </label>
        ))}
      </Section>
      <Section title="Best genome">
        <Button icon="play" disabled={!board} onClick={keep}>
          Play this board
        </Button>
        <Listing program={program} />
      </Section>
    </>
  );
}
