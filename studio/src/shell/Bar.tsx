/** The bar across the top: the generator, undo, files and the theme. */

import type { JSX } from "preact";

import logo from "../icon.svg";
import { openFiles } from "../share/opening";
import { type Params, description } from "../store/recipe";
import { titleOf } from "../store/text";
import { canRedo, canUndo, recipe, redo, setRecipe, shown, undo } from "../store/work";
import { Button, Choice } from "../ui/controls";
import { FileButton } from "../ui/files";
import { isDark, switchTheme } from "../ui/theme";

/** Going back to a generator finds its settings as they were left. */
const left = new Map<string, Params>();

function switchTo(generator: string): void {
  const now = shown.peek()?.work.recipe;
  if (now) left.set(now.generator, now.params);
  const seed = recipe.peek().seed || "1";
  setRecipe({ generator, seed, params: left.get(generator) ?? {} });
}

export function Bar(): JSX.Element {
  const options = description().generators.map(({ name, about }) => ({
    value: name,
    title: titleOf(name),
    about,
  }));
  return (
    <header class="bar">
      <h1>
        <img src={logo} alt="" width={22} height={22} />
        <span>
          levelsmith <span class="hint">studio</span>
        </span>
      </h1>
      <Choice
        label="Generator"
        value={shown.value?.recipe && recipe.value.generator}
        options={options}
        onChange={switchTo}
      />
      <div class="row actions">
        <Button quiet icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <Button quiet icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
        <Button
          quiet
          icon={isDark.value ? "sun" : "moon"}
          label={isDark.value ? "Light theme" : "Dark theme"}
          onClick={switchTheme}
        />
        <FileButton label="Open a level, recipe, map, graph or tileset" onFiles={openFiles}>
          Open
        </FileButton>
      </div>
    </header>
  );
}
