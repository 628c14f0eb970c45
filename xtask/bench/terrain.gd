# Paints the walls of cave.tscn again with Godot's terrain brush, as often as is said after `--`,
# and prints the seconds that the brush alone took.
extends SceneTree


func _initialize() -> void:
	var level: Node = load("res://cave.tscn").instantiate()
	var walls: TileMapLayer = level.get_node("Floor0/walls")
	var cells := walls.get_used_cells()
	var rock := walls.get_cell_tile_data(cells[0])
	var microseconds := 0
	for round: int in OS.get_cmdline_user_args()[0].to_int():
		var layer := TileMapLayer.new()
		layer.tile_set = walls.tile_set
		var started := Time.get_ticks_usec()
		layer.set_cells_terrain_connect(cells, rock.terrain_set, rock.terrain)
		microseconds += Time.get_ticks_usec() - started
		layer.free()
	level.free()
	print(microseconds / 1e6)
	quit()
