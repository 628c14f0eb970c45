extends Node2D
## Reach the flag without being caught. Every second level has one more guard.

const Pawn := preload("res://pawn.gd")
const SIZE := Vector2i(40, 21)
const RECIPES := [
	["rooms", {"size": SIZE, "loops": 4}],
	["cave", {"size": SIZE, "fill": 0.4, "generations": 2, "rule": "B5678/S45678", "loops": 2}],
]

var level: LevelsmithLevel
var depth := 0
var is_over := false

@onready var map: TileMapLayer = $Map
@onready var player := $Player
@onready var guards: LevelsmithGuards = $Guards


func _ready() -> void:
	roll(randi())


func _process(_seconds: float) -> void:
	var stances := guards.get_guards()
	for number in stances.size():
		guards.get_child(number).look = stances[number].facing


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		roll(randi())


func roll(level_seed: int) -> void:
	var recipe: Array = RECIPES[depth % RECIPES.size()]
	level = Levelsmith.generate(recipe[0], level_seed, recipe[1])
	level.fill(map)
	var goal := level.get_entities().map(func(entity): return entity.type).find("goal")
	$Goal.texture = level.get_icons(map)[goal]
	$Goal.position = map.map_to_local(level.get_goal())
	player.enter(level)
	post_guards(2 + (depth >> 1), level_seed)
	$Sight.size = level.get_size()
	is_over = false
	tell("Reach the flag. The guards wait for your first step.")


func post_guards(count: int, guard_seed: int) -> void:
	for body in guards.get_children():
		body.free()
	for number in count:
		guards.add_child(Pawn.new())
	# Of a few sets of rounds, take the first that does not begin with the player in sight.
	var start := level.get_start()
	for attempt in 20:
		guards.begin(level, guard_seed + attempt, {"guards": count, "patience": 10000})
		if not guards.get_sight()[start.y * level.get_size().x + start.x]:
			break
	guards.set_physics_process(false)


func tell(news: String) -> void:
	$Status.text = "Level %d     %s" % [depth + 1, news]


func _on_player_stepped(cell: Vector2i) -> void:
	guards.set_physics_process(true)
	if cell == level.get_goal():
		depth += 1
		roll(randi())


func _on_guards_spotted(_guard: int) -> void:
	tell("You were seen. Run!")


func _on_guards_lost() -> void:
	tell("They lost sight of you, and are searching.")


func _on_guards_caught(_guard: int) -> void:
	is_over = true
	guards.set_physics_process(false)
	player.set_physics_process(false)
	tell("Caught! Press Space to begin again.")
	depth = 0


func _on_guards_duty_changed(guard: int, duty: String) -> void:
	guards.get_child(guard).mark = {"patrol": "", "return": "", "chase": "!"}.get(duty, "?")
	if duty == "return" and not is_over:
		tell("They gave up.")
