"""A running level."""

import json
import math
import os
import threading
from typing import Any, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from .native import ffi, lib, text, words
from .poses import Poses
from .records import Counts, Event, Look, MayflyError, Node, NodeState, Numbers, Problem, Shape, read

NO_NODE = -1
NODE_TYPES = words('MfNodeType')
SPAWN_ZONES = ('sphere_zone', 'box_zone', 'cylinder_zone', 'composite_zone')
EVENT_KINDS = {name: bit for bit, name in words('MfEventKind').items()}
HELD_PARTS = {'movement': lib.MF_PART_MOVEMENT, 'animation': lib.MF_PART_ANIMATION, 'sound': lib.MF_PART_SOUND}

Source = str | os.PathLike[str] | bytes | dict[str, Any]
Layers = Iterable[int | str] | None


def bits_of(choices: dict[str, int], chosen: Iterable[str]) -> int:
    names = {chosen} if isinstance(chosen, str) else set(chosen)
    if not names <= choices.keys():
        raise ValueError(f'Expected some of {", ".join(choices)}; found {", ".join(sorted(names - choices.keys()))}')
    return sum(choices[name] for name in names)


def within(name: str, value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise ValueError(f'{name} must be from {least} to {most}, not {value}')
    return value


def vector(given: Iterable[float], bound: float = 1e30) -> list[float]:
    x, y, z = (within('A coordinate', number, -bound, bound) for number in given)
    return [x, y, z]


def take_problems(found: Any) -> list[Problem]:
    problems = [read(Problem, lib.mf_problems_get(found, i)) for i in range(lib.mf_problems_get_count(found))]
    lib.mf_problems_free(found)
    return problems


def error_of(failure: Any, problems: Sequence[Problem] = ()) -> MayflyError:
    return MayflyError(text(failure.message), text(lib.mf_error_get_name(failure.code)), problems)


def out_of_memory() -> MayflyError:
    return MayflyError('Mayfly has run out of memory', 'memory')


def read_level(source: Source) -> tuple[Any, list[Problem]]:
    found, failure = ffi.new('MfProblems **'), ffi.new('MfFailure *')
    if isinstance(source, (bytes, dict)):
        data = source if isinstance(source, bytes) else json.dumps(source, default=lambda item: item.tolist()).encode()
        level = lib.mf_level_read(data, len(data), ffi.NULL, found, failure)
    else:
        level = lib.mf_level_read_file(os.fsencode(source), ffi.NULL, found, failure)
    problems = take_problems(found[0])
    if not level:
        raise error_of(failure, problems)
    return ffi.gc(level, lib.mf_level_unref), problems


class Simulation:
    """A level or an export, from a path, its bytes or its parsed JSON. Nodes are named by their ids.

    It runs without holding the interpreter's lock, so threads with one each run side by side. A blend is 1 for the
    current tick, and 0 for the one before.
    """

    def __init__(self, source: Source, *, seed: int | None = None, capacity: int = 4_000_000,
                 events: Iterable[str] = (), prewarm: bool = True, max_catch_up: float = 0.25) -> None:
        self._take_level(*read_level(source))
        self._options = {'capacity': within('The capacity', capacity, 1, lib.MF_CAPACITY_MAX),
                         'events': bits_of(EVENT_KINDS, events) | lib.MF_EVENT_POSITIONS * bool(events),
                         'prewarm': prewarm, 'max_catch_up': within('max_catch_up', max_catch_up, 0, 1e9)}
        self._lock = threading.RLock()
        self._generation = 0
        self._start(seed=lib.mf_sim_options_default(self._level).seed if seed is None else seed)

    def close(self) -> None:
        """Frees it now, and not when it is collected. Every later call raises, except this one."""
        with self._lock:
            self._sim = self._level = None
            self._generation += 1

    def __enter__(self) -> 'Simulation':
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Running

    @property
    def tick(self) -> int:
        return int(self._ask(lib.mf_sim_get_tick))

    @property
    def time(self) -> float:
        """In seconds."""
        return self.tick / self.tick_rate

    @property
    def seed(self) -> int:
        return int(self._ask(lib.mf_sim_get_seed))

    @property
    def hash(self) -> str:
        """The text that mayfly-cli prints."""
        return f'{self._act(lib.mf_sim_get_hash):016x}'

    @property
    def population(self) -> int:
        return int(self._ask(lib.mf_sim_get_population, NO_NODE))

    def population_of(self, node: str) -> int:
        """The shapes of a zone, or of all the zones below a node."""
        return int(self._ask(lib.mf_sim_get_population, self._numbers[node]))

    @property
    def counts(self) -> Counts:
        return read(Counts, self._ask(lib.mf_sim_get_counts))

    @property
    def blend(self) -> float:
        """The blend at which to draw after advance()."""
        return float(self._ask(lib.mf_sim_get_blend))

    def step(self) -> None:
        """Runs one tick."""
        self._act(lib.mf_sim_step)

    def advance(self, seconds: float) -> int:
        """Runs the ticks that a frame of this many seconds makes due, and returns how many."""
        return int(self._act(lib.mf_sim_advance, seconds))

    def seek(self, seconds: float) -> None:
        """Goes to a time. To go back it starts again from 0, without what the game has done since."""
        within('The time', seconds, 0, lib.MF_TICK_MAX / self.tick_rate)
        tick = lib.mf_level_tick_at(self._ask(lib.mf_sim_get_level), seconds)
        if tick < self.tick:
            self._start(seed=self.seed, prewarm=False)
        while self.tick < tick:  # in stretches, between which Ctrl+C is heard
            self._act(lib.mf_sim_run_to, min(tick, self.tick + 1000))

    def restart(self, seed: int | None = None) -> None:
        """Starts a new game."""
        current = self.seed
        self._start(seed=current if seed is None else seed)

    def take_events(self) -> list[Event]:
        """The events of the kinds that were asked for, since the last call."""
        events = []
        with self._lock:
            while event := self._ask(lib.mf_sim_next_event):
                events.append(read(Event, event, self.nodes))
        return events

    # Looking. Those that take a shape give None if it is gone.

    def poses(self, blend: float = 1) -> Poses:
        poses = self._act(lib.mf_sim_get_poses, blend)
        generation = self._generation
        return Poses(poses, lambda: self._generation == generation, blend, self._query)

    def shape(self, shape: int) -> Shape | None:
        found = ffi.new('MfShape *')
        return read(Shape, found, self.nodes) if self._ask(lib.mf_sim_get_shape, shape, found) else None

    def motion(self, shape: int) -> tuple[Numbers, float] | None:
        """Its velocity, and how far it is through its life."""
        velocity, progress = ffi.new('float[3]'), ffi.new('float *')
        return (tuple(velocity), progress[0]) if self._ask(lib.mf_sim_get_motion, shape, velocity, progress) else None

    def trail(self, shape: int, count: int, blend: float = 1) -> NDArray[np.float32] | None:
        """Places at even times, from where it is to the end of its trail."""
        points = np.zeros((count, 3), np.float32)
        found = self._ask(lib.mf_sim_get_trail, shape, blend, ffi.from_buffer('float[]', points), count)
        return points if found else None

    def look(self, zone: str) -> Look:
        return read(Look, self._ask(lib.mf_sim_get_look, self._zone(zone)))

    def node(self, node: str, blend: float = 1) -> NodeState:
        return read(NodeState, self._ask(lib.mf_sim_get_node, self._numbers[node], blend))

    def shape_name(self, shape: int) -> str:
        return text(lib.mf_level_get_shape_name(self._ask(lib.mf_sim_get_level), shape))

    def material_name(self, material: int) -> str:
        return text(lib.mf_level_get_material_name(self._ask(lib.mf_sim_get_level), material))

    def flag(self, name: str) -> bool:
        return bool(self._ask(lib.mf_sim_get_flag, name.encode()))

    # Queries. They see the current tick, and change nothing. Layers are numbers or names; all, unless given.

    def find_in_sphere(self, centre: Iterable[float], radius: float, *, layers: Layers = None) -> list[int]:
        """The shapes whose centres are inside, oldest first."""
        return self._find_all(lib.mf_sim_find_in_sphere, vector(centre), within('The radius', radius, 0, math.inf),
                              self._layer_bits(layers))

    def find_in_box(self, low: Iterable[float], high: Iterable[float], *, layers: Layers = None) -> list[int]:
        """Likewise, for the box along the axes that has these opposite corners."""
        return self._find_all(lib.mf_sim_find_in_box, vector(low), vector(high), self._layer_bits(layers))

    def find_nearest(self, point: Iterable[float], *, reach: float = math.inf,
                     layers: Layers = None) -> tuple[int, float] | None:
        """The shape whose centre is nearest, and its distance."""
        return self._find_one(lib.mf_sim_find_nearest, [point], reach, layers)

    def find_along_ray(self, origin: Iterable[float], direction: Iterable[float], *, reach: float = math.inf,
                       layers: Layers = None) -> tuple[int, float] | None:
        """The first shape whose bounding sphere the ray meets, and how far that is."""
        return self._find_one(lib.mf_sim_find_along_ray, [origin, direction], reach, layers)

    # Acting. Those that take a shape say whether it was still there.

    def spawn(self, zone: str | None = None) -> int:
        """Makes one spawn, from the main zone unless told, and returns its focal shape, or 0 if it does not fit."""
        return int(self._act(lib.mf_sim_spawn, NO_NODE if zone is None else self._zone(zone)))

    def kill(self, shape: int) -> bool:
        return bool(self._act(lib.mf_sim_kill, shape))

    def start_dying(self, shape: int, seconds: float) -> bool:
        return bool(self._act(lib.mf_sim_start_dying, shape, seconds))

    def destroy_random(self) -> int:
        return int(self._act(lib.mf_sim_destroy_random))

    def set_tag(self, shape: int, tag: int) -> bool:
        return bool(self._act(lib.mf_sim_set_tag, shape, tag))

    def use(self, node: str) -> None:
        """Uses a node at the next tick."""
        self._act(lib.mf_sim_use, self._numbers[node])

    def emit(self, name: str) -> None:
        """Uses, at the next tick, the nodes that listen for an event."""
        self._act(lib.mf_sim_emit, name.encode())

    def set_flag(self, name: str, value: bool) -> None:
        self._act(lib.mf_sim_set_flag, name.encode(), value)

    def set_rate(self, zone: str, rate: float) -> None:
        self._act(lib.mf_sim_set_rate, self._zone(zone), rate)

    @property
    def creation_rate(self) -> float:
        return float(self._ask(lib.mf_sim_get_creation_rate))

    @creation_rate.setter
    def creation_rate(self, rate: float) -> None:
        self._act(lib.mf_sim_set_creation_rate, rate)

    @property
    def destruction_rate(self) -> float:
        return float(self._ask(lib.mf_sim_get_destruction_rate))

    @destruction_rate.setter
    def destruction_rate(self, rate: float) -> None:
        self._act(lib.mf_sim_set_destruction_rate, rate)

    def set_enabled(self, node: str, enabled: bool) -> None:
        self._act(lib.mf_sim_set_enabled, self._numbers[node], enabled)

    def move_node(self, node: str, *, position: Iterable[float] | None = None, rotation: Iterable[float] | None = None,
                  scale: Iterable[float] | None = None) -> None:
        """Sets each part that is given, in the parent's frame. Angles are degrees."""
        self._act(lib.mf_sim_move_node, self._numbers[node],
                  *(ffi.NULL if given is None else vector(given, 1e9) for given in (position, rotation, scale)))

    def hold(self, node: str, parts: Iterable[str]) -> None:
        """Makes triggers wait, whenever one of these parts starts on a node, until its event's hold is released."""
        self._act(lib.mf_sim_hold, self._numbers[node], bits_of(HELD_PARTS, parts))

    def release(self, hold: int) -> bool:
        return bool(self._act(lib.mf_sim_release, hold))

    def veto(self, node: str, vetoed: bool) -> None:
        """While a node is vetoed, the condition of its use fails."""
        self._act(lib.mf_sim_veto, self._numbers[node], vetoed)

    # Snapshots

    def save(self, *, lasting: bool = False) -> bytes:
        """A lasting one carries the level, so that reload() can take it into any later version of that."""
        snapshot = self._act(lib.mf_sim_take_lasting_snapshot if lasting else lib.mf_sim_take_snapshot)
        if not snapshot:
            raise out_of_memory()
        with ffi.gc(snapshot, lib.mf_snapshot_free):
            return bytes(ffi.buffer(snapshot.data, snapshot.size))

    def restore(self, snapshot: bytes) -> None:
        """One that is damaged or of another level raises, and the running game goes on."""
        failure, data = ffi.new('MfFailure *'), ffi.from_buffer(snapshot)
        if not self._act(lib.mf_sim_restore, data, len(data), failure):
            raise error_of(failure)

    def reload(self, source: Source, snapshot: bytes | None = None) -> list[str]:
        """Goes on in an edited level, from the running game or from a snapshot.

        It returns a sentence for each thing that it could not keep. If it raises, the game goes on in the old level.
        """
        level, warnings = read_level(source)
        losses, failure = ffi.new('MfProblems **'), ffi.new('MfFailure *')
        data = ffi.NULL if snapshot is None else ffi.from_buffer(snapshot)
        with self._lock:
            if not self._act(lib.mf_sim_reload, level, data, 0 if snapshot is None else len(data), losses, failure):
                raise error_of(failure)
            self._take_level(level, warnings)
        return [loss.message for loss in take_problems(losses[0])]

    def _take_level(self, level: Any, warnings: list[Problem]) -> None:
        self._level, self.warnings = level, warnings
        self.name = text(lib.mf_level_get_name(level))
        self.tick_rate: int = lib.mf_level_get_tick_rate(level)
        self.properties = json.loads(text(lib.mf_level_get_properties(level)))
        self.nodes = [Node(text(lib.mf_level_get_node_id(level, node)), text(lib.mf_level_get_node_name(level, node)),
                           NODE_TYPES[lib.mf_level_get_node_type(level, node)],
                           json.loads(text(lib.mf_level_get_node_properties(level, node))))
                      for node in range(lib.mf_level_get_node_count(level))]
        self._numbers = {node.id: number for number, node in enumerate(self.nodes)}

    def _layer_bits(self, layers: Layers) -> int:
        def number(layer: int | str) -> int:
            if not isinstance(layer, str):
                return int(within('A layer', layer, 0, 31))
            if (found := lib.mf_level_find_layer(self._ask(lib.mf_sim_get_level), layer.encode())) < 0:
                raise KeyError(layer)
            return int(found)

        if layers is None:
            return 2 ** 32 - 1
        return sum({1 << number(layer) for layer in ([layers] if isinstance(layers, str) else layers)})

    def _find_all(self, call: Any, *region: Any, room: int = 256) -> list[int]:
        found = ffi.new('MfShapeId[]', room)
        count = self._query(call, *region, found, room)
        return self._find_all(call, *region, room=count) if count > room else list(found[0:count])

    def _find_one(self, call: Any, vectors: list[Iterable[float]], reach: float,
                  layers: Layers) -> tuple[int, float] | None:
        distance = ffi.new('float *')
        shape = self._query(call, *map(vector, vectors), within('The reach', reach, 0, math.inf),
                            self._layer_bits(layers), distance)
        return (shape, distance[0]) if shape else None

    def _start(self, **options: int) -> None:
        sim = lib.mf_sim_new(self._level, ffi.new('MfSimOptions *', {**self._options, **options}))
        if not sim:
            raise out_of_memory()
        with self._lock:
            self._sim = ffi.gc(sim, lib.mf_sim_free)
            self._generation += 1

    def _ask(self, call: Any, *values: Any) -> Any:
        """Makes a call that leaves poses as they are."""
        with self._lock:
            if self._sim is None:
                raise MayflyError('This simulation is closed', 'closed')
            return call(self._sim, *values)

    def _act(self, call: Any, *values: Any) -> Any:
        self._generation += 1
        return self._query(call, *values)

    def _query(self, call: Any, *values: Any) -> Any:
        """Like _ask(), for a call that needs memory."""
        result = self._ask(call, *values)
        if self._ask(lib.mf_sim_is_out_of_memory):
            raise out_of_memory()
        return result

    def _zone(self, zone: str) -> int:
        if self.nodes[self._numbers[zone]].type not in SPAWN_ZONES:
            raise ValueError(f'“{zone}” is not a spawn zone')
        return self._numbers[zone]
