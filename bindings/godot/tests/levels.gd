extends "suite.gd"
## Levels, their files, and slips.

var cave := Levelsmith.generate("cave", 3, {"size": Vector2i(24, 16)})


func test_values_of_every_spelling() -> void:
	for size in ["24x16", &"24x16", [24, 16.0], Vector2(24, 16), PackedInt32Array([24, 16])]:
		same(Levelsmith.generate("cave", "3", {size = size}).get_fingerprint(), cave.get_fingerprint())
	same(Levelsmith.describe().generators[0].name, cave.get_kind())
	same(Levelsmith.get_error(), {})


func test_parts() -> void:
	var start := cave.get_start()
	same(cave.get_entities()[0], {"type": "start", "x": start.x, "y": start.y})
	same(cave.get_tiles()[start.y * 24 + start.x], LevelsmithLevel.FLOOR)
	same([cave.is_walkable(start), cave.is_walkable(Vector2i(-1, 99))], [true, false])
	same(cave.get_heights().count(0), 24 * 16)
	var split := Levelsmith.from_tiles(Vector2i(3, 1), [1, 0, 1], [2, 0, 5])
	same([split.check().verdict, split.get_goal()], ["disconnected", Vector2i(-1, -1)])
	same(split.get_heights(), PackedInt32Array([2, 0, 5]))
	same(cave.with_entities(cave.get_entities()).get_fingerprint(), cave.get_fingerprint())
	same(cave.simulate(1, {"games": 2, "guards": 2, "seconds": 2}).games, 2)


func test_files() -> void:
	for name in ["cave.json", "cave.tmx"]:
		same(cave.save("user://" + name), OK)
		same(Levelsmith.load_level("user://" + name).get_fingerprint(), cave.get_fingerprint())
	same(FileAccess.file_exists("user://levelsmith-cave.png"), true)
	same(Levelsmith.load_levels("user://cave.json").size(), 1)
	same(Levelsmith.make("user://cave.json", null).get_fingerprint(), cave.get_fingerprint())
	same(Levelsmith.make("user://cave.json", 4).get_recipe().seed, "4")
	same(Levelsmith.parse(cave.export("text")).get_tiles(), cave.get_tiles())
	cave.save("user://cave.txt")
	same(Levelsmith.load_param("cave", "mask", "user://cave.txt").size(), 16)
	var fitted := Levelsmith.generate("cave", 5, {outline = Levelsmith.load_param("cave", "outline", "user://cave.txt")})
	FileAccess.open("user://fitted.toml", FileAccess.WRITE).store_string("generator = 'cave'\n[params]\noutline = 'cave.txt'")
	same(Levelsmith.make("user://fitted.toml", 5).get_fingerprint(), fitted.get_fingerprint())
	same(Levelsmith.make("user://cave.tmx", null).get_fingerprint(), cave.get_fingerprint())


func test_slips() -> void:
	var loop := []
	loop.append(loop)
	refused(Levelsmith.generate("cave", 1, {"fill": loop}), "nested")
	loop.clear()
	refused(Levelsmith.generate("cove", 1), "unknown generator `cove`")
	refused(Levelsmith.generate("cave", 1, {"fil": 0.4}), "`fil`")
	same(Levelsmith.get_error().help, "did you mean `fill`?")
	refused(Levelsmith.generate("cave", 1, {"fill": true}), "expected a number")
	same(Levelsmith.get_error().param, "fill")
	refused(Levelsmith.generate("cave", 1, {"fill": self}), "Object")
	refused(Levelsmith.generate("cave", 1, {"fill": NAN}), "finite")
	refused(Levelsmith.generate("cave", 1, {3: 4}), "as a key")
	for bad in [null, -1, 0.5, [1]]:
		refused(Levelsmith.generate("cave", bad), "`seed`")
	refused(Levelsmith.generate("cave", 1, {"size": 12, "loops": 30}), "no cave")
	same(Levelsmith.get_error().kind, "budget")
	refused(Levelsmith.load_level("res://nothing.json"), "cannot read")
	refused(Levelsmith.parse([]), "no map")
	refused(Levelsmith.from_tiles(Vector2i(-2, 2), [1]), "no size")
	refused(Levelsmith.from_tiles(Vector2i(2, 2), [1]), "needs 4")
	refused(cave.with_entities(null), "array of dictionaries")
	refused(cave.solve({"second": 1}), "`second`")
	refused(cave.export("tmy"), "unknown format")
	refused(cave.save("user://no/folder.json"), "cannot write")
	refused(cave.save("user://cave.json", {"scale": 2}), "for pictures")
	same(Levelsmith.get_error().help, "leave it out, or use the format `png`")
	refused(cave.fill(null), "TileMapLayer")
	refused(cave.fill(self), "TileMapLayer")
	refused(cave.fill(new_layer(), 1), "no floor 1")
	refused(cave.fill(new_layer(TileSet.new())), "no terrain")
