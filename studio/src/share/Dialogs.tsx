/** What the user must look at before going on. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { PrintCanvas } from "../canvas/PrintCanvas";
import { description, generatorOf } from "../store/recipe";
import { recipe, shown, tryRecipe } from "../store/work";
import { Button, Prose } from "../ui/controls";
import { VerdictBadge } from "./Verdict";
import { graph, question, reader } from "./opening";

function Dialog(props: {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={`floating stack ${props.wide ? "wide" : ""}`}
      aria-label={props.title}
      onClose={props.onClose}
    >
      <h2>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

export function RevisionDialog(): JSX.Element | null {
  if (!question.value) return null;
  const { recipe, source, answer } = question.value;
  const { name, revision } = generatorOf(recipe.generator);
  const text =
    `This ${source} is for revision ${recipe.revision} of \`${name}\`, but this studio has ` +
    `revision ${revision}. The same seed and settings may give another level here.`;
  return (
    <Dialog title="Made with another revision" onClose={() => answer(false)}>
      <Prose text={text} />
      <p class="hint">For the very same level, use the version that made it, or its level file.</p>
      <div class="row end">
        <Button onClick={() => answer(false)}>
          {shown.value ? "Keep my work" : "Start afresh"}
        </Button>
        <Button primary onClick={() => answer(true)}>
          Make it with revision {revision}
        </Button>
      </div>
    </Dialog>
  );
}

export function GraphDialog(): JSX.Element | null {
  if (!graph.value) return null;
  const { name, file, report, picture } = graph.value;
  const close = (): void => (graph.value = undefined);
  const builders = description().generators.flatMap((generator) =>
    generator.params
      .filter((param) => param.holds === "Graphviz")
      .map((param) => [generator.name, param.name] as const),
  );
  async function build(generator: string, param: string): Promise<void> {
    close();
    const params = { [param]: await reader.run("lines", [generator, param, file, {}]) };
    await tryRecipe({ generator, seed: recipe.peek().seed, params });
  }
  return (
    <Dialog wide={picture !== undefined} title={name} onClose={close}>
      <p>
        <VerdictBadge verdict={report.verdict} /> <Prose text={report.message} />
      </p>
      {picture && (
        <div class="stage">
          <PrintCanvas picture={picture} label="The room graph" />
        </div>
      )}
      <div class="row end">
        <Button onClick={close}>Close</Button>
        {report.verdict === "proved" &&
          builders.map(([generator, param]) => (
            <Button primary key={generator} onClick={() => build(generator, param)}>
              Build a {generator} from it
            </Button>
          ))}
      </div>
    </Dialog>
  );
}
