extends SceneTree
## Tests the add-on as a game uses it. tests/bindings/check lays out the project.


class Errors:
	extends Logger
	var messages: PackedStringArray

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


var _errors := Errors.new()


# A test fails on any error or warning that it does not expect.
func _initialize() -> void:
	var failures := 0
	OS.add_logger(_errors)
	await process_frame
	for method in get_method_list():
		var test: String = method.name
		if test.begins_with("test_"):
			await call(test)
			for child in root.get_children():
				child.free()
			print("ok " if _errors.messages.is_empty() else "not ok ", test)
			failures += _errors.messages.size()
			_errors.messages.clear()
	OS.remove_logger(_errors)
	quit(mini(failures, 1))


func test_every_example_gives_its_hash_and_is_drawn() -> void:
	var lines := FileAccess.get_file_as_string("hashes").strip_edges().split("\n")
	expect(lines.size() >= 24, true)
	for line in lines:
		var player := open("levels/" + line.get_slice(" ", 0))
		player.simulation.seek(19)
		while player.simulation.get_time() < 20:
			player.advance(1.0 / 256)
		player.redraw()
		expect(player.simulation.get_hash(), line.get_slice(" ", 1))
		expect(null in player.level.files.values(), false)
		expect(count_instances(player) >= player.simulation.get_population(), true)


func test_instances_stand_where_their_shapes_do() -> void:
	var player := open("sample")
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.rotation_degrees.y = 120
	player.rotation_degrees.y = 30
	var id := player.simulation.spawn("jet")
	player.simulation.seek(1)
	player.redraw()

	var shape := player.simulation.get_shape(id)
	var roll: Quaternion = shape.rotation
	var turn := Basis(Vector3.UP, PI / 2) * Basis(roll)
	var drawn := find_multimeshes(player)
	expect(shape.position, Vector3(1, 4, 3))
	expect(shape.velocity, Vector3(0, 2, 0))
	expect(drawn.size(), 2)
	expect(read_transform(drawn[0]), Transform3D(Basis.IDENTITY, Vector3(1, 2, 3)))
	expect(read_color(drawn[0]), Color("102030").srgb_to_linear())
	expect(read_transform(drawn[1]), Transform3D(turn * Basis.from_scale(Vector3(0.5, 1, 1.5)), Vector3(1, 4, 3)))
	expect(read_color(drawn[1]), Color.RED)
	expect(drawn[1].buffer[16], 0.25)

	# The trail starts at the shape, as wide as its size times its width, and ends half a second behind.
	var strip: Dictionary = player.simulation.get_trails(Vector3(1, 4, 9), true)[0]
	var corners: PackedVector3Array = strip.vertices
	expect(strip.is_additive, true)
	expect(corners[1].lerp(corners[2], 0.5), Vector3(1, 4, 3))
	expect((corners[1] - corners[2]).abs(), Vector3(0.125, 0, 0))
	expect(corners[-1], Vector3(1, 3, 3))

	player.simulation.kill(id)
	player.simulation.set_enabled("lever", false)
	player.redraw()
	expect(count_instances(player), 0)
	expect(player.simulation.get_shape(id), {})


func test_a_game_lends_its_own_meshes() -> void:
	var player := open("sample")
	var paint := StandardMaterial3D.new()
	player.redraw()
	player.meshes = {"cube": TorusMesh.new()}
	player.materials = {"matte": paint}
	player.redraw()
	expect(find_multimeshes(player).size(), 1)
	expect(find_multimeshes(player)[0].mesh.get_aabb().size.x, 2.0)
	expect(find_multimeshes(player)[0].mesh.surface_get_material(0), paint)


func test_a_mirrored_model_keeps_its_outside() -> void:
	var mesh := ArrayMesh.new()
	var mirror := Transform3D(Basis.from_scale(Vector3(1, 1, -2)))
	preload("res://addons/mayfly/shapes.gd").add_surfaces(mesh, QuadMesh.new(), mirror)
	var corners := mesh.get_faces()
	var normal: Vector3 = mesh.surface_get_arrays(0)[Mesh.ARRAY_NORMAL][0]
	expect(Plane(corners[0], corners[1], corners[2]).normal, Vector3.FORWARD)
	expect(normal.snappedf(0.01), Vector3.FORWARD)


func test_events_become_signals() -> void:
	var player := open("sample")
	var heard: Array[Dictionary]
	for source: Signal in [player.emitted, player.shape_born, player.shape_hit]:
		source.connect(heard.append)
	player.simulation.kill(player.simulation.spawn())
	player.simulation.emit("pull")
	for frame in 120:
		player.advance(1.0 / 60)

	var of_kind := func(kind: int) -> Array: return heard.filter(func(e: Dictionary) -> bool: return e.kind == kind)
	expect(of_kind.call(MayflySimulation.EVENT_BORN).size(), 4)
	expect(of_kind.call(MayflySimulation.EVENT_BORN)[0].position, Vector3(1, 2, 3))
	expect(of_kind.call(MayflySimulation.EVENT_EMIT)[0].name, "ding")
	expect(of_kind.call(MayflySimulation.EVENT_HIT)[0].by, "roof")
	expect(heard.size(), 8)
	expect(player.simulation.get_flag("pulled"), true)
	expect(player.simulation.get_population("jet"), 3)


func test_sounds_play_at_their_nodes() -> void:
	var player := open("levels/lever-and-gate")
	for frame in 70:
		player.advance(1.0 / 60)
	var sources := player.get_children(true).filter(func(node: Node) -> bool: return node is AudioStreamPlayer3D)
	expect(sources.size(), 1)
	expect(sources[0].position, Vector3(3, 0.5, 2.6))
	expect(sources[0].volume_linear, 0.6)
	expect(sources[0].playing, true)


func test_nodes_move_as_godots_do() -> void:
	var simulation := open("sample").simulation
	var twin := Node3D.new()
	root.add_child(twin)
	twin.position = Vector3(4, 5, 6)
	twin.rotation_degrees = Vector3(10, 70, -40)
	twin.scale = Vector3(1, 2, 3)
	simulation.move_node("lever", twin.position)
	simulation.turn_node("lever", twin.rotation_degrees)
	simulation.scale_node("lever", twin.scale)
	expect(simulation.get_node_state("lever").transform, twin.transform)


func test_inputs_change_the_game() -> void:
	var simulation := open("sample").simulation
	var id := simulation.spawn()
	expect(simulation.set_tag(id, -7), true)
	expect(simulation.get_shape(id).tag, -7)
	expect(simulation.start_dying(id, 0.5), true)
	expect(simulation.get_shape(id).phase, "dying")
	simulation.set_rate("jet", 10)
	simulation.veto("lever", true)
	simulation.use("lever")
	simulation.seek(1)
	expect(simulation.get_flag("pulled"), false)
	expect(simulation.get_counts().died.destroyed, 1)
	expect(simulation.get_population(), 10)
	simulation.restart(9)
	expect([simulation.get_seed(), simulation.get_tick(), simulation.get_population()], [9, 0, 0])


func test_queries_find_shapes() -> void:
	var simulation := open("sample").simulation
	var old := simulation.spawn()
	simulation.seek(1)
	var all := PackedInt64Array([old])
	for count in 300:
		all.append(simulation.spawn())

	expect(simulation.find_in_sphere(Vector3(1, 4, 3), 1), PackedInt64Array([old]))
	expect(simulation.find_in_sphere(Vector3.ZERO, INF, 1), all)
	expect(simulation.find_in_sphere(Vector3.ZERO, INF, 2), PackedInt64Array())
	expect(simulation.call("find_in_box", Vector3.ZERO, Vector3(2, 3, 4)), all.slice(1))
	expect(simulation.find_nearest(Vector3.ZERO, INF), all[1])
	expect(simulation.find_nearest(Vector3.ZERO, 1), 0)
	expect(simulation.find_along_ray(Vector3(1, 4, 3), Vector3.UP, 1), {"shape": old, "distance": 0.0})
	expect(simulation.find_along_ray(Vector3(1, 9, 3), Vector3.DOWN, INF).shape, old)
	expect(simulation.find_along_ray(Vector3(1, 9, 3), Vector3.UP, INF), {})
	expect(simulation.find_layer("none"), -1)
	expect_error("radius is from 0", simulation.find_in_sphere.bind(Vector3.ZERO, NAN))


func test_a_game_goes_on_in_an_edited_level() -> void:
	var player := open("sample")
	var simulation := player.simulation
	var id := simulation.spawn()
	var moved := MayflyLevel.new()
	var emptied := MayflyLevel.new()
	var json: Dictionary = JSON.parse_string(player.level.text.get_string_from_utf8())
	var nodes: Array = json.nodes
	nodes.push_front({"id": "post", "type": "prop", "shape": "sphere"})
	moved.text = JSON.stringify(json).to_utf8_buffer()
	json.nodes = []
	emptied.text = JSON.stringify(json).to_utf8_buffer()
	simulation.seek(1)
	player.redraw()
	var saved := simulation.save_lasting()

	expect(player.reload(moved), OK)
	player.redraw()
	expect([player.level, count_instances(player), simulation.get_losses()], [moved, 3, []])
	expect(simulation.get_shape(id).position, Vector3(1, 4, 3))
	simulation.seek(2)
	expect(simulation.restore(saved), ERR_INVALID_DATA)
	expect(simulation.adapt(saved), OK)
	expect(simulation.get_shape(id).position, Vector3(1, 4, 3))
	expect(simulation.adapt([]), ERR_INVALID_DATA)
	expect(player.reload(MayflyLevel.new()), ERR_INVALID_DATA)
	expect(player.reload(emptied), OK)
	player.redraw()
	expect([count_instances(player), simulation.get_losses().is_empty()], [0, false])


func test_a_save_and_a_seek_back_give_the_same_game() -> void:
	var simulation := open("fountain").simulation
	simulation.seek(5)
	var saved := simulation.save()
	var expected := simulation.get_hash()
	simulation.seek(9)
	expect(simulation.restore(saved), OK)
	expect(simulation.get_hash(), expected)
	expect(simulation.restore(saved.slice(0, -1)), ERR_INVALID_DATA)
	expect(simulation.get_failure().is_empty(), false)
	simulation.seek(9)
	simulation.seek(5)
	expect(simulation.get_hash(), expected)


func test_a_bad_level_has_its_place_and_leaves_the_game() -> void:
	var simulation := open("sample").simulation
	expect(simulation.load('{"format": "mayfly-level", "version": 1,\n "seed": true}'.to_utf8_buffer()), ERR_INVALID_DATA)
	var problem: Dictionary = simulation.get_problems()[0]
	expect([problem.pointer, problem.line, problem.column], ["/seed", 2, 10])
	expect(simulation.load([]), ERR_INVALID_DATA)
	expect(simulation.describe_level().name, "Sample </script><img src=x onerror=alert(1)> é")


func test_mistakes_are_errors_and_change_nothing() -> void:
	var simulation := open("sample").simulation
	var expected := simulation.get_hash()
	expect_error("no level is loaded", MayflySimulation.new().get_hash)
	expect_error('no node "é"', simulation.use.bind("é"))
	expect_error('no node ""', simulation.use.bind(""))
	expect_error('"lever" is not a spawn zone', simulation.spawn.bind(&"lever"))
	expect_error("position is not finite", simulation.move_node.bind("jet", Vector3(0, NAN, 0)))
	expect_error("a time is from 0", simulation.seek.bind(-1))
	expect_error("a seed is from 0", simulation.restart.bind(1 << 32))
	expect_error("PART_SOUND", simulation.hold.bind("lever", 64))
	expect_error("argument 1", simulation.callv.bind("seek", ["soon"]))
	expect_error("argument", simulation.callv.bind("seek", []))
	expect(simulation.get_hash(), expected)


func test_ten_thousand_loads_leak_nothing() -> void:
	var text := FileAccess.get_file_as_bytes("sample.level.json")
	var before: Array[int]
	for game in 10100:
		if game == 100:
			before = [OS.get_static_memory_usage(), count_resident_pages()]
		var simulation := MayflySimulation.new()
		simulation.set_events(MayflySimulation.EVENT_BORN)
		simulation.load(text)
		simulation.call("spawn", "jet")
		simulation.call("get_batches", Vector3.ONE, Quaternion.IDENTITY, true)
		simulation.get_trails(Vector3.ONE, true)
		simulation.take_events()
		simulation.describe_level()
		simulation.find_in_sphere(Vector3.ZERO, 9)
		simulation.restore(simulation.save())
		simulation.reload(text)
	expect(OS.get_static_memory_usage() - before[0] < 10000, true)
	expect(count_resident_pages() - before[1] < 60, true)


func test_the_manuals_scene_runs() -> void:
	var script: GDScript = load("gate.gd")
	var scene: Node3D = script.new()
	var player := open("levels/lever-and-gate")
	var key := InputEventAction.new()
	player.audible = false
	player.name = "LeverAndGate"
	player.reparent(scene)
	root.add_child(scene)
	key.action = "ui_accept"
	key.pressed = true
	root.push_input(key)
	player.advance(0.1)
	expect(scene.get("pulls"), 1)


func open(level: String) -> MayflyPlayer:
	var scene: PackedScene = load(level + ".level.json")
	var player: MayflyPlayer = scene.instantiate()
	player.playing = false
	root.add_child(player)
	return player


func find_multimeshes(node: Node) -> Array[MultiMesh]:
	var found: Array[MultiMesh]
	for child in node.get_children(true):
		var instance := child as MultiMeshInstance3D
		if instance != null and instance.visible:
			found.append(instance.multimesh)
		found.append_array(find_multimeshes(child))
	return found


func count_instances(player: MayflyPlayer) -> int:
	var count := 0
	for multimesh in find_multimeshes(player):
		count += multimesh.visible_instance_count
	return count


# Without a display, a MultiMesh keeps its buffer and answers nothing else.
func read_transform(multimesh: MultiMesh) -> Transform3D:
	var buffer := multimesh.buffer
	var columns: Array[Vector3]
	for column in 4:
		columns.append(Vector3(buffer[column], buffer[4 + column], buffer[8 + column]))
	return Transform3D(columns[0], columns[1], columns[2], columns[3])


func read_color(multimesh: MultiMesh) -> Color:
	var buffer := multimesh.buffer
	return Color(buffer[12], buffer[13], buffer[14], buffer[15])


# The runtime's memory is not Godot's to count.
func count_resident_pages() -> int:
	return int(FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().get_slice(" ", 1))


func expect(found: Variant, expected: Variant) -> void:
	var is_near: bool = typeof(found) == typeof(expected) and found == expected
	if typeof(found) == typeof(expected) and not is_near:
		if found is float:
			is_near = abs(found - expected) < 1e-5
		elif found is Vector3 or found is Transform3D or found is Color:
			is_near = found.is_equal_approx(expected)
	if not is_near:
		push_error("Expected %s, found %s" % [expected, found])


func expect_error(words: String, action: Callable) -> void:
	var earlier := _errors.messages.duplicate()
	_errors.messages.clear()
	action.call()
	var found := "\n".join(_errors.messages)
	_errors.messages = earlier
	expect(words if words in found else found, words)
