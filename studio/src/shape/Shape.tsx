/** The panel that shapes a recipe: presets, the seed, and a control for each parameter. */

import { signal } from "@preact/signals";
import { type Declaration, LevelsmithError } from "levelsmith";
import type { JSX } from "preact";

import { gather, reader } from "../share/opening";
import { offered } from "../shell/Stage";
import { complain } from "../store/messages";
import { applies, areRivals, generatorOf, isSame, randomSeed, seedAfter } from "../store/recipe";
import { isContent, titleOf } from "../store/text";
import { openView, recipe, refusal, setParams, setRecipe, shown } from "../store/work";
import { Button, Notice, Prose } from "../ui/controls";
import { Section } from "../ui/Panel";
import { Control, explained } from "./Control";
import { grouped } from "./groups";
import { Presets } from "./Presets";
import { TextBox } from "./TextBox";

/** The control that was used last. */
const touched = signal<string>();

/** The control that a refusal belongs beside. Without one, it goes beside the seed. */
function culprit(error: Error, visible: Declaration[]): string | undefined {
  const [now, before] = [recipe.value.params, shown.value?.work.recipe.params ?? {}];
  const blamed = error instanceof LevelsmithError ? error.param : undefined;
  const isNew = (name?: string): boolean => !!name && !isSame(now[name], before[name]);
  const suspects = [...[touched.value, blamed].filter(isNew), blamed];
  return suspects.find((name) => visible.some((param) => param.name === name));
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

async function takeFiles(param: string, list: File[]): Promise<void> {
  try {
    const [, file, files] = await gather(list);
    const lines = await reader.run("lines", [recipe.peek().generator, param, file, files]);
    touched.value = param;
    // Some files make sense only with another setting, so a refusal keeps the file.
    setParams({ [param]: lines });
  } catch (error) {
    complain(error, `${list[0]?.name} cannot be used`);
  }
}

export function Shape(): JSX.Element {
  const [draft, error] = [recipe.value, refusal.value];
  const { params, presets } = generatorOf(draft.generator);
  const visible = params.filter((param) => applies(draft, param));
  const groups = grouped(generatorOf(draft.generator))
    .map(([title, members]) => [title, members.filter((one) => visible.includes(one))] as const)
    .filter(([, members]) => members.length > 0);
  const atFault = error && culprit(error, visible);
  const notice = error && (
    <div class="refusal" ref={reveal}>
      <Notice tone="bad">{error.message}</Notice>
    </div>
  );
  const isPlain = Object.keys(draft.params).length === 0;
  const reset = (): void => setRecipe({ ...recipe.peek(), params: {} });

  const control = (param: Declaration): JSX.Element => (
    <Control
      key={`${draft.generator} ${param.name}`}
      param={param}
      value={draft.params[param.name]}
      examples={presets.flatMap((preset) => preset.params[param.name] ?? [])}
      rival={params.find((other) => other.name in draft.params && areRivals(param, other))?.name}
      invalid={param.name === atFault}
      onChange={(value, gesture) => {
        touched.value = param.name;
        setParams({ [param.name]: value }, gesture);
      }}
      onEdit={
        offered.value.some(({ id }) => id === param.name) ? () => openView(param.name) : undefined
      }
      onFiles={isContent(param) ? (files) => takeFiles(param.name, files) : undefined}
    >
      {param.name === atFault && notice}
    </Control>
  );

  return (
    <>
      <div class="scroll">
        {shown.value?.work.saved && (
          <div class="section">
            <Notice>
              The level on show was opened or edited. Any change here makes a new one.
            </Notice>
          </div>
        )}
        <Presets key={draft.generator} />
        <Section title="Seed">
          <Seed />
          {!atFault && notice}
        </Section>
        {groups.map(([title, members], index) => (
          <Section
            key={title}
            title={title}
            action={
              index === 0 &&
              !isPlain && <Button quiet icon="reset" label="Reset all" onClick={reset} />
            }
          >
            <div class="controls">{members.map(control)}</div>
          </Section>
        ))}
      </div>
      <Explanation />
    </>
  );
}

function Seed(): JSX.Element {
  const { seed } = recipe.value;
  const set = (next: string): void => setRecipe({ ...recipe.peek(), seed: next });
  const step = (places: number): void => set(seedAfter(recipe.peek().seed, places));
  const isFirst = !/^\d*[1-9]\d*$/.test(seed);
  return (
    <div class="row seed">
      <TextBox label="Seed" text={seed} placeholder="A number or any text" onCommit={set} />
      <Button icon="minus" label="Previous seed" disabled={isFirst} onClick={() => step(-1)} />
      <Button icon="plus" label="Next seed" onClick={() => step(1)} />
      <Button primary icon="dice" onClick={() => set(randomSeed())}>
        Roll
      </Button>
    </div>
  );
}

function Explanation(): JSX.Element {
  const { about, params } = generatorOf(recipe.value.generator);
  const { param, rival } = explained.value ?? {};
  if (!param || !params.includes(param)) return <p class="explanation hint">{about}.</p>;
  return (
    <p class="explanation hint">
      <b>{titleOf(param.name)}. </b>
      <Prose text={param.help} />
      {param.range && ` From ${param.range.map((end) => end.toLocaleString("en")).join(" to ")}.`}
      {rival && ` ${titleOf(rival)} is set in its place.`}
    </p>
  );
}
