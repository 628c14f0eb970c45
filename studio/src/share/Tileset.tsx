/** The user's own tileset, and which of its terrains each kind of tile is laid in. */

import { Tile } from "levelsmith";
import type { JSX } from "preact";

import { titleOf } from "../store/text";
import { Button, Field, Select } from "../ui/controls";
import { Section } from "../ui/Panel";
import { tileset } from "./opening";

export function TilesetSection(): JSX.Element | null {
  const own = tileset.value;
  if (!own) return null;
  const { terrains = {} } = own.options;
  const options = [
    { value: "", title: "By its name" },
    ...own.names.map((name) => ({ value: name, title: name })),
  ];
  const assign = (tile: string, terrain: string): void => {
    const pairs = Object.entries({ ...terrains, [tile]: terrain }).filter(([, name]) => name);
    tileset.value = { ...own, options: { ...own.options, terrains: Object.fromEntries(pairs) } };
  };
  const remove = (): void => (tileset.value = undefined);
  return (
    <Section
      title="Tileset"
      action={<Button quiet icon="close" label="Remove the tileset" onClick={remove} />}
    >
      <p class="prose">{own.name}</p>
      {Object.keys(Tile).map((tile) => (
        <Field key={tile} label={titleOf(tile)}>
          <Select
            label={`Terrain for ${tile}`}
            value={terrains[tile] ?? ""}
            options={options}
            onChange={(terrain) => assign(tile, terrain)}
          />
        </Field>
      ))}
    </Section>
  );
}
