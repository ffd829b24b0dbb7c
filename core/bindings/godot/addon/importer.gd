@tool
extends EditorImportPlugin
## Imports NAME.level.json as a scene of one [MayflyPlayer].


func _get_importer_name() -> String:
	return "mayfly.level"


func _get_visible_name() -> String:
	return "Mayfly Level"


func _get_recognized_extensions() -> PackedStringArray:
	return ["level.json"]


func _get_resource_type() -> String:
	return "PackedScene"


func _get_save_extension() -> String:
	return "scn"


# After the models that a level names.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _can_import_threaded() -> bool:
	return false


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(
	source: String, target: String, _options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	var level := MayflyLevel.read(source)
	if level == null:
		return ERR_PARSE_ERROR

	var player := MayflyPlayer.new()
	var scene := PackedScene.new()
	player.name = source.get_file().get_basename().get_basename().to_pascal_case()
	player.level = level
	var error := scene.pack(player)
	player.free()
	return error if error != OK else ResourceSaver.save(scene, target + ".scn")
