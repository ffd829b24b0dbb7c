@tool
extends Node3D
## The nodes that draw a simulation: a [MultiMeshInstance3D] for each batch, and a mesh of trails.

const Looks := preload("looks.gd")

const INSTANCE_FLOATS := 20

var _looks: Looks
var _batches: Dictionary[Array, MultiMeshInstance3D]
var _trails := ArrayMesh.new()
# The Compatibility renderer takes its colours in sRGB.
var _is_linear := RenderingServer.get_current_rendering_method() != "gl_compatibility"


func _init(looks: Looks) -> void:
	var instance := MeshInstance3D.new()
	instance.mesh = _trails
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(instance)
	_looks = looks


func show_simulation(simulation: MayflySimulation, eye: Transform3D) -> void:
	var shown: Dictionary[MultiMeshInstance3D, bool]
	var facing := eye.basis.get_rotation_quaternion()

	for batch: Dictionary in simulation.get_batches(eye.origin, facing, _is_linear):
		var instance := _find_instance(batch)
		var buffer: PackedFloat32Array = batch.buffer
		@warning_ignore("integer_division")
		var room := buffer.size() / INSTANCE_FLOATS
		if instance.multimesh.instance_count != room:
			instance.multimesh.visible_instance_count = 0
			instance.multimesh.instance_count = room
		instance.multimesh.buffer = buffer
		instance.multimesh.visible_instance_count = batch.count
		shown[instance] = true
	for instance: MultiMeshInstance3D in _batches.values():
		instance.visible = instance in shown

	_trails.clear_surfaces()
	for strip: Dictionary in simulation.get_trails(eye.origin, _is_linear):
		var arrays := []
		var is_additive: bool = strip.is_additive
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = strip.vertices
		arrays[Mesh.ARRAY_COLOR] = strip.colors
		_trails.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
		_trails.surface_set_material(_trails.get_surface_count() - 1, _looks.paint_trails(is_additive))


func _find_instance(batch: Dictionary) -> MultiMeshInstance3D:
	var key := [batch.shape, batch.material, batch.part, batch.is_faded, batch.is_props]
	if key not in _batches:
		var instance := MultiMeshInstance3D.new()
		var part: int = batch.part
		var is_faded: bool = batch.is_faded
		instance.multimesh = MultiMesh.new()
		instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		instance.multimesh.use_colors = true
		instance.multimesh.use_custom_data = true
		instance.multimesh.mesh = _looks.make_mesh(str(batch.shape), str(batch.material), part, is_faded)
		# An instance's place in the buffer changes from frame to frame, and the runtime blends already.
		instance.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		add_child(instance)
		_batches[key] = instance
	return _batches[key]
