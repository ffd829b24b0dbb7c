@tool
class_name MayflyLevel
extends Resource
## A Mayfly level, with the models, pictures and sounds that it names.

## The level's JSON.
@export_storage var text: PackedByteArray
## By the paths that the level gives them.
@export_storage var files: Dictionary[String, Resource]


## Reads a level or an export. Each problem is shown with its place, and an error gives null.
static func read(path: String) -> MayflyLevel:
	var level := MayflyLevel.new()
	var simulation := MayflySimulation.new()

	level.text = FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		push_error("%s: %s" % [path, error_string(FileAccess.get_open_error())])
		return null
	var error := simulation.load(level.text)
	for problem: Dictionary in simulation.get_problems():
		var message := "%s:%d:%d: %s" % [path, problem.line, problem.column, problem.message]
		if problem.is_error:
			push_error(message)
		else:
			push_warning(message)
	if error != OK:
		if simulation.get_problems().is_empty():
			push_error("%s: %s" % [path, simulation.get_failure()])
		return null

	var description := simulation.describe_level()
	var models: Dictionary = description.models
	var materials: Dictionary = description.materials
	for model: Dictionary in models.values():
		level._add_file(path, str(model.file), "PackedScene")
	for material: Dictionary in materials.values():
		level._add_file(path, str(material.texture), "Texture2D")
	level._add_sounds(path, JSON.parse_string(level.text.get_string_from_utf8()))
	return level


func _add_file(path: String, file: String, type: String) -> void:
	if file.is_empty() or file in files:
		return
	var place := path.get_base_dir().path_join(file).simplify_path()
	files[file] = ResourceLoader.load(place, type) if ResourceLoader.exists(place, type) else null
	if files[file] == null:
		push_warning("%s: \"%s\" is not among the project's imported files" % [path, file])


func _add_sounds(path: String, json: Variant) -> void:
	if json is Array:
		for item: Variant in json:
			_add_sounds(path, item)
	elif json is Dictionary:
		var members: Dictionary = json
		if members.get("sound") is Dictionary and "file" in members.sound:
			_add_file(path, str(members.sound.file), "AudioStream")
		for key: String in members:
			if key != "properties" and key != "editor":
				_add_sounds(path, members[key])
