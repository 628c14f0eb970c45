extends Node2D
## A round figure with eyes, and a mark over its head.

var colour := Color("7a3fd1")
var mark := ""
var look := Vector2.DOWN


func _process(_seconds: float) -> void:
	queue_redraw()


func _draw() -> void:
	var ink := Color("16161a")
	draw_circle(Vector2.ZERO, 13, ink, true, -1, true)
	draw_circle(Vector2.ZERO, 11, colour, true, -1, true)
	for side in [-0.8, 0.8]:
		var eye := look.rotated(side) * 6
		draw_circle(eye, 3.5, Color.WHITE, true, -1, true)
		draw_circle(eye + look, 1.8, ink, true, -1, true)
	var font := ThemeDB.fallback_font
	var at := Vector2(-16, -16)
	draw_string_outline(font, at, mark, HORIZONTAL_ALIGNMENT_CENTER, 32, 24, 8, ink)
	draw_string(font, at, mark, HORIZONTAL_ALIGNMENT_CENTER, 32, 24, Color.GOLD)
