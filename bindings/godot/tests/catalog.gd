extends "suite.gd"
## Prints the fingerprint for each line of generator, parameters and seed, made on a thread.


func test_catalog() -> void:
	var thread := Thread.new()
	thread.start(print_fingerprints)
	thread.wait_to_finish()


func print_fingerprints() -> void:
	for line in FileAccess.get_file_as_string("res://catalog.txt").split("\n", false):
		var words := line.split("\t")
		var level := Levelsmith.generate(words[0], words[2], JSON.parse_string(words[1]))
		print("fingerprint ", level.get_fingerprint())
