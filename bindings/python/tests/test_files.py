import warnings
from pathlib import Path

import numpy as np
import pytest

import levelsmith

DUNGEON = levelsmith.dungeon(1, size=(4, 3))


def names():
    return sorted(file.name for file in Path().iterdir() if file.name != "examples")


def test_every_format_is_saved_by_its_extension(scratch):
    lights = levelsmith.puzzle(1, rules="lights", par=(3, 5))
    cave = levelsmith.cave(1, size=(9, 7))  # Small, since some formats hold large pictures.
    for format in levelsmith.describe()["formats"]:
        level = {"lightbot": lights, "dot": DUNGEON}.get(format["name"], cave)
        path = f"a.{format['extension']}"
        with warnings.catch_warnings(action="ignore", category=levelsmith.Note):
            levelsmith.save(level, path)
        assert Path(path).read_bytes() == level.to_bytes(format["name"])
    assert levelsmith.load("a.json") == levelsmith.make("a.toml") == cave
    assert (np.load("a.npy") == cave.tiles).all()


def test_a_read_only_file_is_a_permission_error(tmp_path):
    (tmp_path / "a.json").touch(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        DUNGEON.save(tmp_path / "a.json")


def test_a_map_gets_its_companions_and_your_tileset_is_found_from_it(scratch):
    DUNGEON.save(Path("level.tmx"))
    assert [name[:11] for name in names()] == ["level.tmx", "levelsmith-"]
    tileset = next(Path("examples/tilesets").glob("*.tsx"))
    Path("maps").mkdir()
    with warnings.catch_warnings(action="ignore", category=levelsmith.Note):
        levelsmith.cave(1, size=12).save("maps/own.tmx", tileset=tileset)
    assert f"../{tileset}" in Path("maps/own.tmx").read_text()
    with pytest.raises(ValueError, match="`terrains`"):
        DUNGEON.save("maps/own.tmx", tileset=tileset, terrains={"wall": "No such"})


def test_the_art_of_a_loaded_map_is_not_overwritten(scratch):
    tileset = next(Path("examples/tilesets").glob("*.tsx"))
    with warnings.catch_warnings(action="ignore", category=levelsmith.Note):
        levelsmith.cave(1, size=12).save("own.tmx", tileset=tileset)
    before, level = Path("own.tmx").read_bytes(), levelsmith.load("own.tmx")
    with pytest.raises(OSError, match="the map would lose its art"):
        level.save("own.tmx")
    assert Path("own.tmx").read_bytes() == before
    with pytest.warns(levelsmith.Note, match="the built-in tiles take the place"):
        level.save("other.tmx")


def test_a_failure_spares_the_old_file_and_leaves_no_draft(scratch):
    Path("level.dot").write_text("mine")
    with pytest.raises(ValueError, match="cannot write level.dot"):
        levelsmith.cave(1, size=9).save("level.dot")
    assert (names(), Path("level.dot").read_text()) == (["level.dot"], "mine")
    with pytest.raises(FileNotFoundError, match="cannot write nowhere/level.json"):
        DUNGEON.save("nowhere/level.json")
    for read in (levelsmith.load, levelsmith.check, lambda path: levelsmith.cave(mask=path)):
        with pytest.raises(FileNotFoundError, match="cannot read"):
            read("-")


def test_what_is_left_out_is_a_warning_at_the_callers_line(scratch):
    with pytest.warns(levelsmith.Note, match="the format map does not hold") as notes:
        levelsmith.save(DUNGEON, "level", "map")
    assert notes[0].filename == __file__


def test_a_file_of_several_levels_needs_the_functions_for_all(scratch):
    levels = levelsmith.generate_many("cave", 3, 0, size=9)
    Path("all.jsonl").write_bytes(b"".join(level.to_bytes("jsonl") for level in levels))
    assert levelsmith.load_all("all.jsonl") == levels
    assert levelsmith.check_all("all.jsonl") == [level.check() for level in levels]
    for read in (levelsmith.load, levelsmith.check):
        with pytest.raises(ValueError, match="holds 3 levels, where one is needed"):
            read("all.jsonl")


def test_a_room_graph_is_checked_as_a_file_or_as_text(scratch):
    path = Path("examples/trap.dot")
    report = levelsmith.check(path)
    assert report["verdict"] == "softlock" and report["witness"]["trap"]["steps"]
    assert levelsmith.check(path.read_text()) == report


def test_arrays_come_back_as_they_went_in():
    tiles, heights = np.array([[0, 1, 2], [3, 1, 1]]).T, np.array([[0, -5, 7], [1, 2, 2**31 - 1]]).T
    level = levelsmith.from_tiles(tiles, heights)
    assert (level.tiles == tiles).all() and (level.heights == heights).all()
    moved = level.with_entities([{"type": "start", "x": np.int64(1), "y": 2, "note": "<é>"}])
    assert levelsmith.loads(moved.to_bytes()).entities[0]["note"] == "<é>" and moved.start == (1, 2)
