import ast
import copy
import inspect
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import levelsmith

GENERATORS = [one["name"] for one in levelsmith.describe()["generators"]]
SMALL = {"cave": 20, "rooms": (30, 20), "dungeon": (5, 4), "city": 32}


def small(name):
    return levelsmith.Plan(name, **({"size": SMALL[name]} if name in SMALL else {}))


def test_the_catalog_of_seeds_gives_the_same_fingerprints():
    lines = (ROOT / "crates/levelsmith/tests/catalog.tsv").read_text().splitlines()
    assert {line.split("\t")[0] for line in lines} == set(GENERATORS)
    for line in lines:
        name, revision, preset, params, seed, fingerprint = line.split("\t")
        preset = None if preset == "-" else preset
        level = getattr(levelsmith, name)(
            int(seed) if seed.isdigit() else seed, preset=preset, **json.loads(params)
        )
        assert (level.fingerprint, level.recipe["revision"]) == (fingerprint, int(revision)), line


def test_signatures_agree_with_the_stubs_and_with_what_is_made():
    stubs = ast.parse(Path(levelsmith.__file__).with_name("_declared.pyi").read_text())
    stubs = {one.name: one.args for one in stubs.body if isinstance(one, ast.FunctionDef)}
    assert list(stubs) == GENERATORS
    for name, stub in stubs.items():
        function = getattr(levelsmith, name)
        _, *params = inspect.signature(function).parameters.values()
        stated = zip(stub.kwonlyargs, stub.kw_defaults, strict=True)
        defaults = {param.name: param.default for param in params}
        assert defaults == {one.arg: ast.literal_eval(default) for one, default in stated}
        assert all(f"{key}: " in function.__doc__ for key in defaults)
        applying = {key: defaults[key] for key in levelsmith.Plan(name).params if key in defaults}
        assert levelsmith.Plan(name, **applying).params == levelsmith.Plan(name).params
        assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("name", GENERATORS)
def test_a_level_is_what_its_file_says_and_survives_copying(name):
    level = small(name).generate(3)
    file = json.loads(level.to_bytes())
    walkable = [
        [file["legend"][sign]["walkable"] for sign in row] for row in file["floors"][0]["tiles"]
    ]
    assert (np.isin(level.tiles, [1, 3]) == walkable).all()
    assert (level.entities, level.recipe, level.seed) == (file["entities"], file["recipe"], 3)
    assert level.heights.shape == level.tiles.shape == (level.height, level.width)
    assert level.to_bytes("fingerprint").decode() == f"3\t{level.fingerprint}\n"
    assert level._repr_png_().startswith(b"\x89PNG")
    twins = pickle.loads(pickle.dumps(level)), copy.deepcopy(level), levelsmith.make(level)
    assert {level, *twins, levelsmith.make(level.recipe)} == {level}
    assert level != small(name).generate(4) and level != level.with_entities(level.entities)
    with pytest.raises(ValueError, match="read-only"):
        level.tiles[0, 0] = 1


@pytest.mark.parametrize("name", GENERATORS)
def test_a_batch_holds_the_levels_of_its_seeds(name):
    plan, first = pickle.loads(pickle.dumps(small(name))), 2**64 - 2
    levels = [plan.generate((first + index) % 2**64) for index in range(4)]
    assert plan.generate_many(4, first) == levels
    for _ in range(2):  # The second knows the shape.
        tiles, heights = plan.batch(4, first, heights=True)
        for level, cells, rises in zip(levels, tiles, heights, strict=True):
            assert (cells[: level.height, : level.width] == level.tiles).all()
            assert (rises[: level.height, : level.width] == level.heights).all()
            assert cells.sum() == level.tiles.sum()
    assert (plan.batch(4, first) == tiles).all()
    assert plan.batch(0).shape == (0, *tiles.shape[1:])


def test_several_floors_get_an_axis():
    plan = levelsmith.Plan("dungeon", size=4, floors=2)
    assert plan.batch(3, 1).shape == (3, 2, *plan.size[::-1])
    assert (plan.batch(1, 1)[0] == plan.generate(1).tiles).all()


def test_seeds_are_numbers_or_text_and_a_drawn_one_is_kept():
    cave = small("cave").generate
    assert cave(7) == cave("7") == cave(np.uint64(7)) == cave(np.array(7)) != cave("seven")
    drawn = cave()
    assert cave(drawn.seed) == drawn and drawn.seed not in (cave().seed, cave().seed)


@pytest.mark.parametrize(
    ("name", "key", "text", "values"),
    [
        ("cave", "size", "30x20", [(30, 20), [np.int8(30), 20], np.array([30, 20])]),
        ("cave", "fill", "0.45", [0.45, np.float32(0.45), np.array(0.45)]),
        ("cave", "fill", "auto", [None]),
        ("cave", "loops", "2", [2, np.int64(2), 2.0]),
        ("rooms", "room_size", "4..6", [(4, 6), range(4, 7)]),
        ("rooms", "list_rooms", "true", [True, np.True_]),
        ("puzzle", "slots", "10,4,4", [(10, 4, 4), np.array([10, 4, 4])]),
    ],
)
def test_a_value_means_what_its_text_does(name, key, text, values):
    meant = levelsmith.Plan(name, **{key: text}).params
    assert [levelsmith.Plan(name, **{key: value}).params for value in values] == [meant] * len(
        values
    )


def test_maps_and_masks_come_from_anything_that_holds_them(scratch):
    path = Path("examples/sketch.txt")
    level, text = levelsmith.load(path), path.read_text()
    columns = np.asfortranarray(level.tiles, float)
    rows = str(level).splitlines()
    for given in (path, str(path), text, text.encode(), level, level.tiles > 0, columns, rows):
        assert levelsmith.Plan("cave", from_=given).params["from"] == rows

    def mask(given):
        return levelsmith.Plan("cave", mask=given, stretch=True, size=30).params["mask"]

    assert mask([[0, 2, 2], [2, 1, 2], [2, 2, 2]]) == mask("#??\n?.?\n???") == ["#??", "?.?", "???"]
    assert mask(np.array([["#", "?", "?"]])) == mask(np.array([[False, True, True]])) == ["#??"]
    path.write_text("?#?\n???")
    assert mask(path) == ["?#?", "???"]


def test_parameters_that_were_seen_before_are_judged_as_the_first_time(tmp_path):
    levelsmith.cave(1, size=(9, 9), loops=0), levelsmith.puzzle(1, par=(1, 6))
    with pytest.raises(TypeError):
        levelsmith.cave(1, size=(9, 9), loops=False)
    with pytest.raises(TypeError):
        levelsmith.puzzle(1, par=(True, 6))
    for row in ("?" * 9, "#" + "?" * 8):
        (tmp_path / "mask.txt").write_text(f"{row}\n" * 9)
        level = levelsmith.cave(1, mask=str(tmp_path / "mask.txt"))
        assert level.recipe["params"]["mask"][0] == row


def test_a_dungeon_is_rolled_again_from_a_level():
    first = levelsmith.dungeon(1, size=(6, 5))
    second = levelsmith.dungeon(2, from_=first, keep={0})
    areas = first.blocks["dungeon"]["areas"], second.blocks["dungeon"]["areas"]
    assert areas[0][0]["rooms"] == areas[1][0]["rooms"] and first != second


def test_recipes_name_files_beside_them_and_keep_their_revision(scratch):
    path = Path("examples/mine.toml")
    path.write_text('generator = "cave"\nseed = 5\n[params]\nmask = "arena-mask.txt"\n')
    level = levelsmith.make(path)
    assert level == levelsmith.cave(5, mask="examples/arena-mask.txt")
    assert levelsmith.make(path, seed=0).seed == 0
    with pytest.raises(ValueError, match="`mask`: expected a list of rows"):
        levelsmith.make({"generator": "cave", "params": {"mask": "examples/arena-mask.txt"}})
    old = {**level.recipe, "revision": 0}
    with pytest.raises(ValueError, match="the recipe is for revision 0"):
        levelsmith.make(old)
    assert levelsmith.make(old, any_revision=True) == level
