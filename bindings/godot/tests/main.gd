extends SceneTree
## Runs each `test_` function of the suites that the command line names. Godot's status says
## nothing, so `cargo xtask bindings` judges what is printed.


func _initialize() -> void:
	await process_frame
	for name in OS.get_cmdline_user_args():
		var suite: Node = load("res://tests/%s.gd" % name).new()
		root.add_child(suite)
		for method in suite.get_method_list():
			if method.name.begins_with("test_"):
				await suite.call(method.name)
		suite.free()
		print("ran ", name)
	quit()
