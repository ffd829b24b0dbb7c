@tool
class_name MayflyPlayer
extends Node3D
## Plays a Mayfly level: runs it, draws it through [MultiMesh], sounds it, and tells of its events.
##
## Every event has a [code]tick[/code] and a [code]node[/code]. A signal that nothing is connected
## to costs nothing. Positions are in this node's own space.

## With [code]shape[/code], [code]tag[/code] and [code]position[/code]. The node is its zone.
signal shape_born(event: Dictionary)
## With those, [code]cause[/code] and [code]by[/code].
signal shape_dying(event: Dictionary)
## As [signal shape_dying].
signal shape_gone(event: Dictionary)
## As [signal shape_born]; [code]by[/code] is the barrier.
signal shape_hit(event: Dictionary)
## The node's use entered [code]state[/code].
signal state_entered(event: Dictionary)
## With [code]name[/code], [code]volume[/code], [code]duration[/code] and [code]hold[/code].
signal sound_started(event: Dictionary)
## With [code]name[/code], [code]duration[/code] and [code]hold[/code].
signal animation_started(event: Dictionary)
## With [code]duration[/code] and [code]hold[/code].
signal movement_started(event: Dictionary)
## A trigger emitted [code]name[/code].
signal emitted(event: Dictionary)
## With [code]state[/code], [code]trigger[/code] and [code]duration[/code].
signal trigger_started(event: Dictionary)
## As [signal trigger_started].
signal trigger_finished(event: Dictionary)
## The game's first spawn was dropped for want of room.
signal capacity_reached(event: Dictionary)

const Looks := preload("looks.gd")
const Stage := preload("stage.gd")

const SIGNALS: Dictionary[int, StringName] = {
	MayflySimulation.EVENT_BORN: &"shape_born",
	MayflySimulation.EVENT_DYING: &"shape_dying",
	MayflySimulation.EVENT_GONE: &"shape_gone",
	MayflySimulation.EVENT_HIT: &"shape_hit",
	MayflySimulation.EVENT_STATE: &"state_entered",
	MayflySimulation.EVENT_SOUND: &"sound_started",
	MayflySimulation.EVENT_ANIMATION: &"animation_started",
	MayflySimulation.EVENT_MOVEMENT: &"movement_started",
	MayflySimulation.EVENT_EMIT: &"emitted",
	MayflySimulation.EVENT_TRIGGER_STARTED: &"trigger_started",
	MayflySimulation.EVENT_TRIGGER_FINISHED: &"trigger_finished",
	MayflySimulation.EVENT_CAPACITY: &"capacity_reached",
}
const MOST_SOUNDS := 32

## Setting it starts a new game.
@export var level: MayflyLevel:
	get:
		return _level
	set(value):
		_start_level(value)
## Whether each frame calls [method advance]. It draws either way.
@export var playing := true
@export_range(0, 4, 0.01, "or_greater") var speed := 1.0
## Whether it plays the level's sounds. It never does in the editor.
@export var audible := true
## Your own meshes, by the names of the level's shapes.
@export var meshes: Dictionary[String, Mesh]:
	set(value):
		meshes = value
		_drop_stage()
## Your own materials, by the names of the level's. A shape's colour comes as the vertex colour.
@export var materials: Dictionary[String, Material]:
	set(value):
		materials = value
		_drop_stage()

## The running game, for inputs, queries and snapshots.
var simulation := MayflySimulation.new()

var _level: MayflyLevel
var _stage: Stage
var _sound_count := 0


# Until the first frame it cannot know which signals the scene will connect, so it records all.
func _init() -> void:
	simulation.set_events(-1)


func _process(delta: float) -> void:
	if playing:
		advance(delta * speed)
	elif simulation.is_loaded():
		_listen()
		_send_events()
	if is_visible_in_tree():
		redraw()


func _get_configuration_warnings() -> PackedStringArray:
	if level != null:
		return []
	return ["There is no level. Drag a .level.json file into the scene in place of this node."]


## Runs the ticks that come due in that time, then sends the signals of their events.
func advance(seconds: float) -> void:
	if not simulation.is_loaded():
		return
	_listen()
	simulation.advance(seconds)
	_send_events()


## Carries the running game over to an edited level. [code]simulation.get_losses()[/code] then has
## what could not be kept.
func reload(edited: MayflyLevel) -> Error:
	var error := simulation.reload(edited.text) as Error
	if error == OK:
		_show_level(edited)
	return error


## Shows the simulation as it stands. Each frame calls it.
func redraw() -> void:
	if not simulation.is_loaded():
		return
	if _stage == null:
		_stage = Stage.new(Looks.new(simulation.describe_level(), level, meshes, materials))
		add_child(_stage, false, INTERNAL_MODE_BACK)
	var camera := _find_camera()
	var eye := Transform3D.IDENTITY
	if camera != null and not is_zero_approx(global_basis.determinant()):
		eye = global_transform.affine_inverse() * camera.global_transform
	_stage.show_simulation(simulation, eye)


func _start_level(value: MayflyLevel) -> void:
	if value == null:
		simulation = MayflySimulation.new()
		simulation.set_events(-1)
	elif simulation.load(value.text) != OK:
		push_error(simulation.get_failure())
		return
	_show_level(value)


func _show_level(value: MayflyLevel) -> void:
	_level = value
	_drop_stage()
	update_configuration_warnings()


func _drop_stage() -> void:
	if _stage != null:
		_stage.free()
		_stage = null


func _listen() -> void:
	var kinds := MayflySimulation.EVENT_SOUND if _is_heard() else 0
	for kind in SIGNALS:
		if has_connections(SIGNALS[kind]):
			kinds |= kind
	simulation.set_events(kinds)


func _send_events() -> void:
	for event: Dictionary in simulation.take_events():
		var kind: int = event.kind
		if kind == MayflySimulation.EVENT_SOUND and _is_heard():
			_play(event)
		emit_signal(SIGNALS[kind], event)


func _is_heard() -> bool:
	return audible and level != null and is_inside_tree() and not Engine.is_editor_hint()


func _play(event: Dictionary) -> void:
	var stream: AudioStream = level.files.get(event.name)
	if stream == null or _sound_count >= MOST_SOUNDS:
		return
	var source := AudioStreamPlayer3D.new()
	source.stream = stream
	source.volume_linear = event.volume
	source.position = simulation.get_node_state(str(event.node)).transform.origin
	source.finished.connect(source.queue_free)
	source.tree_exited.connect(func() -> void: _sound_count -= 1)
	source.tree_exited.connect(source.queue_free)
	_sound_count += 1
	add_child(source, false, INTERNAL_MODE_BACK)
	source.play()


func _find_camera() -> Camera3D:
	if not is_inside_tree():
		return null
	var viewport := get_viewport()
	if Engine.is_editor_hint():
		# By name, since an exported game has no such class.
		viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
	return viewport.get_camera_3d()
