@tool
extends RefCounted
## What each shape is made of, as meshes that a [MultiMesh] can draw.


## One part of a built-in shape. Any other is a diamond.
static func make_built_in(shape: String, part: int) -> ArrayMesh:
	var primitive: PrimitiveMesh
	var turn := Basis.IDENTITY
	match shape:
		"cube":
			primitive = BoxMesh.new()
		"sphere":
			primitive = _make_sphere(0.5, 16, 9)
		"capsule", "capsule_cross":
			var capsule := CapsuleMesh.new()
			capsule.radial_segments = 16
			capsule.rings = 3
			primitive = capsule
			turn = [turn, Basis(Vector3.RIGHT, PI / 2), Basis(Vector3.BACK, PI / 2)][part]
		"cube_sphere":
			primitive = [BoxMesh.new(), _make_sphere(0.675, 16, 9)][part]
		"cube_cluster":
			primitive = BoxMesh.new()
			turn = Basis(turn[part], PI / 4)
		"quad":
			primitive = QuadMesh.new()
		"cylinder", "cone":
			var cylinder := CylinderMesh.new()
			cylinder.height = 1
			cylinder.radial_segments = 20
			cylinder.rings = 0
			cylinder.top_radius = 0.0 if shape == "cone" else 0.5
			primitive = cylinder
		_:
			primitive = _make_sphere(0.65, 4, 1)

	var mesh := ArrayMesh.new()
	add_surfaces(mesh, primitive, Transform3D(turn))
	return mesh


## A model's meshes in their rest pose, each with its node's transform worked in.
static func flatten(scene: PackedScene, scale: float) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	var root := scene.instantiate()
	_add_node(mesh, root, Transform3D.IDENTITY.scaled(Vector3.ONE * scale))
	root.free()
	return mesh


## Adds a copy of each surface of triangles, with its material.
static func add_surfaces(target: ArrayMesh, source: Mesh, transform: Transform3D) -> void:
	if transform.basis.determinant() == 0:
		return
	for surface in source.get_surface_count():
		var array_mesh := source as ArrayMesh
		if array_mesh and array_mesh.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays := _transform(source.surface_get_arrays(surface), transform)
		target.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		target.surface_set_material(target.get_surface_count() - 1, source.surface_get_material(surface))


static func _add_node(target: ArrayMesh, node: Node, transform: Transform3D) -> void:
	if node is Node3D:
		transform *= (node as Node3D).transform
	if node is MeshInstance3D:
		add_surfaces(target, (node as MeshInstance3D).mesh, transform)
	for child in node.get_children():
		_add_node(target, child, transform)


static func _transform(source: Array, transform: Transform3D) -> Array:
	var arrays := []
	var vertices: PackedVector3Array = source[Mesh.ARRAY_VERTEX]
	var is_mirrored := transform.basis.determinant() < 0
	arrays.resize(Mesh.ARRAY_MAX)
	for kept: int in [Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2, Mesh.ARRAY_COLOR, Mesh.ARRAY_INDEX]:
		arrays[kept] = source[kept]
	arrays[Mesh.ARRAY_VERTEX] = transform * vertices

	if source[Mesh.ARRAY_NORMAL] != null:
		var turn := Transform3D(transform.basis.inverse().transposed())
		arrays[Mesh.ARRAY_NORMAL] = turn * source[Mesh.ARRAY_NORMAL]
	if source[Mesh.ARRAY_TANGENT] != null:
		var tangents: PackedFloat32Array = source[Mesh.ARRAY_TANGENT]
		for first in range(0, tangents.size(), 4):
			var along := transform.basis * Vector3(tangents[first], tangents[first + 1], tangents[first + 2])
			for axis in 3:
				tangents[first + axis] = along.normalized()[axis]
			tangents[first + 3] *= -1 if is_mirrored else 1
		arrays[Mesh.ARRAY_TANGENT] = tangents
	if is_mirrored:
		var indices: PackedInt32Array = range(vertices.size())
		if source[Mesh.ARRAY_INDEX] != null:
			indices = source[Mesh.ARRAY_INDEX]
		indices.reverse()
		arrays[Mesh.ARRAY_INDEX] = indices
	return arrays


static func _make_sphere(radius: float, segments: int, rings: int) -> SphereMesh:
	var sphere := SphereMesh.new()
	sphere.radius = radius
	sphere.height = 2 * radius
	sphere.radial_segments = segments
	sphere.rings = rings
	return sphere
