import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import samples from "virtual:presets";

import { Lane } from "../jobs/lane";
import type * as Jobs from "../shell/jobs";
import { changed, generatorOf, presetOf } from "../store/recipe";
import { titleOf } from "../store/text";
import { recipe, setRecipe, shown } from "../store/work";
import { Section } from "../ui/Panel";
import { Thumbnail } from "./Thumbnail";

const lane = new Lane<typeof Jobs>("shell");

/** By generator. */
const pictures = signal<Record<string, (ImageBitmap | string)[]>>({});

export function Presets(): JSX.Element {
  const { name: generator, presets } = generatorOf(recipe.value.generator);
  const chosen = shown.value?.work.saved ? undefined : presetOf(recipe.value);
  useEffect(() => {
    const done = pictures.peek()[generator] ?? [];
    const wanted = samples[generator]?.slice(done.length) ?? [];
    if (wanted.length === 0) return;
    void lane.run("thumbnails", [wanted, 180, 108], (picture) => {
      done.push(picture);
      pictures.value = { ...pictures.peek(), [generator]: done };
    });
    return () => lane.cancel();
  }, []);
  return (
    <Section title="Presets">
      <div class={`presets ${presets.length > 6 ? "many" : ""}`}>
        {presets.map(({ name, about, params }, index) => (
          <Thumbnail
            key={name}
            title={titleOf(name)}
            about={about}
            picture={pictures.value[generator]?.[index]}
            chosen={name === chosen}
            onClick={() => setRecipe(changed({ ...recipe.peek(), params: {} }, params))}
          />
        ))}
      </div>
    </Section>
  );
}
