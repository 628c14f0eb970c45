extends Node2D
## Lights the tiles that the guards see.

@export var guards: LevelsmithGuards

var size := Vector2i.ZERO


func _process(_seconds: float) -> void:
	queue_redraw()


func _draw() -> void:
	var sight := guards.get_sight()
	var light := Color(1, 0.1, 0.1, 0.4) if guards.is_alarmed() else Color(1, 0.55, 0, 0.4)
	for y in size.y:
		for x in size.x:
			if sight[y * size.x + x]:
				draw_rect(Rect2(Vector2(x, y) * guards.tile_size, guards.tile_size), light)
