@tool
extends RefCounted
## Gives each shape and material of a level its mesh and its paint.

const Shapes := preload("shapes.gd")
const PAINT := preload("paint.gdshaderinc")

## A row for each built-in material, as a level's own are described.
const BUILT_IN: Dictionary[String, Dictionary] = {
	"matte": {"blend": "opaque", "lit": true},
	"shiny": {"blend": "opaque", "lit": true, "roughness": 0.25},
	"metallic": {"blend": "opaque", "lit": true, "roughness": 0.35, "metallic": 0.7},
	"unlit": {"blend": "opaque", "lit": false},
	"glow": {"blend": "additive", "lit": false, "soft": true},
	"smoke": {"blend": "alpha", "lit": false, "soft": true},
}

var _models: Dictionary
var _entries: Dictionary
var _files: Dictionary[String, Resource]
var _own_meshes: Dictionary[String, Mesh]
var _own_materials: Dictionary[String, Material]
var _shaders: Dictionary[String, Shader]
var _trail_paints: Dictionary[bool, Material]


func _init(
	description: Dictionary,
	level: MayflyLevel,
	meshes: Dictionary[String, Mesh],
	materials: Dictionary[String, Material]
) -> void:
	_models = description.models
	_entries = description.materials
	if level != null:
		_files = level.files
	_own_meshes = meshes
	_own_materials = materials


## A new mesh, with its materials, for one part of the shapes of a kind.
func make_mesh(shape: String, material: String, part: int, is_faded: bool) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	var model: PackedScene = _files.get(_models[shape].file) if shape in _models else null
	var own_mesh: Mesh = _own_meshes.get(shape)
	var own_material: Material = _own_materials.get(material)
	var entry: Dictionary = _entries.get(material, BUILT_IN.get(material, BUILT_IN.matte))

	if own_mesh != null:
		if part == 0:
			Shapes.add_surfaces(mesh, own_mesh, Transform3D.IDENTITY)
	elif model != null:
		var scale: float = _models[shape].scale
		mesh = Shapes.flatten(model, scale)
	else:
		mesh = Shapes.make_built_in(shape, part)

	for surface in mesh.get_surface_count():
		var coat := mesh.surface_get_material(surface)
		if own_material != null:
			coat = own_material
		elif coat == null or material in _entries:
			coat = _paint(entry, shape == "quad", is_faded)
		elif coat is BaseMaterial3D:
			coat = _tint(coat as BaseMaterial3D, entry, is_faded)
		mesh.surface_set_material(surface, coat)
	return mesh


func paint_trails(is_additive: bool) -> Material:
	if is_additive not in _trail_paints:
		var entry := {"blend": "additive" if is_additive else "alpha", "lit": false}
		_trail_paints[is_additive] = _paint(entry, true, false)
	return _trail_paints[is_additive]


func _paint(entry: Dictionary, is_flat: bool, is_faded: bool) -> Material:
	var modes: PackedStringArray = ["blend_add" if entry.blend == "additive" else "blend_mix"]
	var header := "shader_type spatial;\n"
	if not entry.lit:
		modes.append("unshaded")
	if is_flat:
		modes.append("cull_disabled")
	if entry.blend != "opaque" or is_faded:
		header += "#define BLENDED\n"
	if entry.blend == "opaque" and is_faded:
		modes.append("depth_prepass_alpha")
	if "soft" in entry:
		header += "#define SPOT\n" if is_flat else "#define PUFF\n"
	header += "render_mode %s;\n" % ", ".join(modes)
	if header not in _shaders:
		_shaders[header] = Shader.new()
		_shaders[header].code = header + PAINT.code

	var paint := ShaderMaterial.new()
	paint.shader = _shaders[header]
	paint.render_priority = 1 if entry.blend == "additive" else 0
	paint.set_shader_parameter("picture", _files.get(entry.get("texture", "")))
	for parameter: String in ["frames", "roughness", "metallic"]:
		paint.set_shader_parameter(parameter, entry.get(parameter))
	return paint


## A copy of a model's own material that takes each shape's colour and opacity.
func _tint(coat: BaseMaterial3D, entry: Dictionary, is_faded: bool) -> Material:
	var paint: BaseMaterial3D = coat.duplicate()
	paint.vertex_color_use_as_albedo = true
	if not entry.lit:
		paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	if entry.blend == "additive":
		paint.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	if entry.blend != "opaque":
		paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	elif is_faded and paint.transparency != BaseMaterial3D.TRANSPARENCY_ALPHA:
		paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	return paint
