"""Prints a line of JSON for each map: what blocks on each floor, and the entities."""

import json
import sys

import pytmx


def survey(path: str) -> dict[str, object]:
    level = pytmx.TiledMap(path)
    width, side = level.width, level.tilewidth
    tiles: list[list[str]] = []
    for layer in level.visible_layers:
        if not isinstance(layer, pytmx.TiledTileLayer):
            continue
        # pytmx forgets groups, but each floor begins with the same layer.
        if not tiles:
            lowest = layer.name
        if layer.name == lowest:
            tiles.append(["#"] * (width * level.height))
        for x, y, gid in layer.iter_data():
            if gid:
                tiles[-1][y * width + x] = "." if level.tile_properties[gid]["walkable"] else "#"

    collision, entities = [], []
    for layer in level.objectgroups:
        if layer.name == "collision":
            cells = ["."] * (width * level.height)
            for box in layer:
                left, across = int(box.x) // side, int(box.width) // side
                for y in range(int(box.y) // side, int(box.y + box.height) // side):
                    cells[y * width + left : y * width + left + across] = "#" * across
            collision.append("".join(cells))
        else:
            entities += [thing for thing in layer if thing.type]
    entities.sort(key=lambda thing: thing.id)
    return {
        "tiles": ["".join(floor) for floor in tiles],
        "collision": collision,
        "entities": [[e.type, int(e.x) // side, int(e.y) // side] for e in entities],
    }


for argument in sys.argv[1:]:
    print(json.dumps(survey(argument)))
