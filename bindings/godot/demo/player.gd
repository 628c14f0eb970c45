extends "res://pawn.gd"
## Walks from tile to tile, and outruns a guard on open ground.

signal stepped(cell: Vector2i)

const PIXELS_A_SECOND := 210.0
const KEYS := {
	Vector2i.UP: [KEY_UP, KEY_W],
	Vector2i.RIGHT: [KEY_RIGHT, KEY_D],
	Vector2i.DOWN: [KEY_DOWN, KEY_S],
	Vector2i.LEFT: [KEY_LEFT, KEY_A],
}

@export var map: TileMapLayer

var cell: Vector2i
var _level: LevelsmithLevel
var _way := Vector2i.ZERO


func _init() -> void:
	colour = Color("1fc98a")


func enter(level: LevelsmithLevel) -> void:
	_level = level
	cell = level.get_start()
	position = map.map_to_local(cell)
	set_physics_process(true)


func _physics_process(seconds: float) -> void:
	if position == map.map_to_local(cell):
		_choose_a_step()
	var target := map.map_to_local(cell)
	if position != target:
		position = position.move_toward(target, PIXELS_A_SECOND * seconds)
		if position == target:
			stepped.emit(cell)


## With two keys down it turns where it can, which takes it into side passages.
func _choose_a_step() -> void:
	var ways := KEYS.keys().filter(_can_go)
	if ways.size() > 1:
		ways.erase(_way)
	if ways:
		_way = ways[0]
		cell += _way
		look = _way


func _can_go(way: Vector2i) -> bool:
	return KEYS[way].any(Input.is_physical_key_pressed) and _level.is_walkable(cell + way)
