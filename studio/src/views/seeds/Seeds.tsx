/** The same settings under many seeds, to pick from. */

import "./seeds.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Button, Lane, Toolbar, type ViewProps, openView } from "../../kit";
import { Thumbnail } from "../../shape/Thumbnail";
import type * as Jobs from "../../shell/jobs";
import { randomSeed, seedAfter } from "../../store/recipe";
import { setRecipe } from "../../store/work";

const COUNT = 12;

const lane = new Lane<typeof Jobs>("shell");

const pageFrom = (first: string): string[] =>
  Array.from({ length: COUNT }, (_, index) => (index ? seedAfter(first, index) : first));

export default function Seeds({ shown }: ViewProps): JSX.Element {
  const { recipe } = shown.work;
  const [seeds, setSeeds] = useState(() => pageFrom(recipe.seed));
  const [pictures, setPictures] = useState<Record<string, ImageBitmap | string>>({});
  const [isStopped, setStopped] = useState(false);
  const first = seeds[0] ?? "1";

  useEffect(() => {
    if (!seeds.includes(recipe.seed)) setSeeds(pageFrom(recipe.seed));
  }, [recipe.seed]);

  // While a control is dragged, each picture stays until the next one for its seed is there.
  useEffect(() => {
    const left = [...seeds];
    setStopped(false);
    const recipes = seeds.map((seed) => ({ ...recipe, seed }));
    const ratio = Math.min(devicePixelRatio, 2);
    void lane.run("thumbnails", [recipes, 340 * ratio, 220 * ratio], (picture) => {
      const seed = left.shift() ?? "";
      setPictures((old) => ({
        ...Object.fromEntries(Object.entries(old).filter(([one]) => seeds.includes(one))),
        [seed]: picture,
      }));
    });
  }, [seeds, recipe.generator, JSON.stringify(recipe.params)]);
  useEffect(() => () => lane.cancel(), []);

  function stop(): void {
    lane.cancel();
    setPictures({});
    setStopped(true);
  }

  const isAtStart = !/^\d+$/.test(first) || BigInt(first) === 0n;
  const turn = (places: number): void => setSeeds(pageFrom(seedAfter(first, places)));
  return (
    <>
      <div class="seeds" aria-busy={lane.busy.value}>
        {seeds.map((seed) => (
          <Thumbnail
            key={seed}
            title={seed}
            about={seed === recipe.seed ? "Look closer" : `Use seed ${seed}`}
            picture={
              isStopped ? "Stopped" : Object.hasOwn(pictures, seed) ? pictures[seed] : undefined
            }
            chosen={seed === recipe.seed}
            onClick={() =>
              seed === recipe.seed ? openView("picture") : setRecipe({ ...recipe, seed })
            }
          />
        ))}
      </div>
      <Toolbar at="bottom">
        <Button
          quiet
          icon="left"
          label="Earlier seeds"
          disabled={isAtStart}
          onClick={() => turn(-Math.min(COUNT, Number(first)))}
        />
        <Button quiet icon="dice" onClick={() => setSeeds(pageFrom(randomSeed()))}>
          Shuffle
        </Button>
        <Button quiet icon="right" label="Later seeds" onClick={() => turn(COUNT)} />
        <Button quiet icon="stop" label="Stop drawing" disabled={!lane.busy.value} onClick={stop} />
      </Toolbar>
    </>
  );
}
