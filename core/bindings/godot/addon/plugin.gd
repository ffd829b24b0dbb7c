@tool
extends EditorPlugin
## Gives the editor the importer. The node and the simulation work without it.

const Importer := preload("importer.gd")

var _importer: Importer


func _enter_tree() -> void:
	_importer = Importer.new()
	add_import_plugin(_importer)


func _exit_tree() -> void:
	remove_import_plugin(_importer)
	_importer = null
