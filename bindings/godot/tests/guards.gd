extends "suite.gd"
## The node of the guards, and the demo.

var hall := Levelsmith.parse(("#".repeat(30) + "\n#" + ".".repeat(28) + "#\n" + "#".repeat(30)).to_utf8_buffer())


func test_signals_follow_the_hunt() -> void:
	var guards := LevelsmithGuards.new()
	var body := Node2D.new()
	var news := []
	add_child(guards)
	guards.add_child(body)
	for name in ["spotted", "caught", "alarm_changed"]:
		guards.connect(name, func(what): news.append([name, what, guards.is_alarmed()]))
	guards.lost.connect(func(): news.append("lost"))
	refused(guards.advance(1), "no guards yet")
	refused(guards.begin(null, 1), "null")
	refused(guards.begin(hall, 1, {"gards": 2}), "`gards`")
	var posted := hall.with_entities([{"type": "guard", "x": 1, "y": 1}])
	same(guards.begin(posted, 1), OK)
	same(body.position, Vector2(48, 48))
	refused(guards.advance(-1), "seconds")
	refused(guards.report(Vector2i.ZERO), "in a wall")

	for x in [28, 6, 7, 28]:
		guards.look_for(Vector2i(x, 1))
	same(news, [["spotted", 0, true], ["alarm_changed", true, true], "lost"])
	same([guards.get_sight()[36], guards.get_field().size()], [1, 90])

	guards.position = Vector2(500, 0)
	guards.intruder = Node2D.new()
	add_child(guards.intruder)
	guards.intruder.position = guards.position + Vector2(8.5, 1.5) * 32
	for step in 150:
		guards.advance(1.0 / 60)
	same(news.slice(3), [["spotted", 0, true], ["caught", 0, true]])
	same([body.position, guards.get_guards()[0].duty], [guards.get_guards()[0].position, "chase"])
	same(body.position.x >= 7.5 * 32, true)
	guards.intruder.free()
	same([guards.advance(1), guards.intruder], [OK, null])
	guards.free()


func test_receivers_may_begin_anew_and_intruders_may_hide() -> void:
	var guards := LevelsmithGuards.new()
	var posted := hall.with_entities([{"type": "guard", "x": 1, "y": 1}])
	var news := []
	add_child(guards)
	guards.spotted.connect(func(_guard): news.append("spotted"))
	guards.lost.connect(func(): news.append("lost"))
	guards.alarm_changed.connect(func(is_alarmed): news.append([is_alarmed, guards.is_alarmed()]))
	guards.caught.connect(func(_guard): guards.begin(posted, 1))
	guards.begin(posted, 1)
	guards.look_for(Vector2i(2, 1))
	same(news, ["spotted"])

	news.clear()
	guards.intruder = Node2D.new()
	add_child(guards.intruder)
	for y in [1.5, 0.5, 1.5]:
		guards.intruder.position = Vector2(6.5, y) * 32
		guards.advance(0.001)
	guards.intruder.free()
	guards.advance(0.001)
	guards.begin(posted, 1)
	same(news, ["spotted", [true, true], "lost", "spotted", "lost", [false, false]])
	guards.free()


func press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
	await get_tree().process_frame


func test_the_demo_is_won_lost_and_rolled_anew() -> void:
	var game: Node = load("res://game.tscn").instantiate()
	add_child(game)
	game.roll(1)
	var goal: Vector2i = game.level.get_goal()
	var way: Vector2i = game.player.KEYS.keys().filter(func(way): return game.level.is_walkable(goal - way))[0]
	game.player.cell = goal - way
	game.player.position = game.map.map_to_local(goal - way)
	press(game.player.KEYS[way][0], true)
	await game.player.stepped
	await press(game.player.KEYS[way][0], false)
	same([game.depth, game.level.get_kind()], [1, "cave"])

	game.roll(1)
	game.guards.set_physics_process(true)
	game.guards.report(game.player.cell)
	await game.guards.caught
	same([game.is_over, game.depth], [true, 0])
	await press(KEY_SPACE, true)
	await press(KEY_SPACE, false)
	same([game.is_over, game.level.get_kind()], [false, "rooms"])
	game.free()
