"""The structs of the runtime as Python's own values. Nodes are ids, and enumerators are words in lower case."""

from dataclasses import dataclass, fields
from typing import Any, Sequence, TypeVar

from .native import ffi, text, words

Numbers = tuple[float, ...]
Record = TypeVar('Record')


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a level. Its line and column count from 1, and are 0 if not known."""

    severity: str
    pointer: str
    line: int
    column: int
    message: str


class MayflyError(Exception):
    """Its code is such as syntax, invalid, file, snapshot_damaged, memory, closed or stale."""

    def __init__(self, message: str, code: str = '', problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.problems = list(problems)


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    type: str
    properties: Any


@dataclass(frozen=True)
class Counts:
    population: int
    growing: int
    adult: int
    dying: int
    spawned: int
    died: dict[str, int]
    dropped: int


@dataclass(frozen=True)
class Batch:
    """The poses that have one shape and one material."""

    shape: int
    material: int
    count: int
    is_faded: bool


@dataclass(frozen=True)
class Look:
    proportions: Numbers
    trail_seconds: float
    trail_width: float


@dataclass(frozen=True)
class Shape:
    id: int
    focal: int
    key: int
    satellite: int
    zone: str
    layer: int
    shape: int
    material: int
    color: tuple[str, ...]
    phase: str
    cause: str
    birth_tick: int
    age: float
    growing: float
    adult: float
    dying: float
    position: Numbers
    rotation: Numbers
    size: float
    full_size: float
    opacity: float
    tag: int


@dataclass(frozen=True)
class NodeState:
    matrix: Numbers
    axes: Numbers
    enabled: bool
    state: str
    trigger: int
    rate: float
    shape: int
    material: int
    color: str


@dataclass(frozen=True)
class Event:
    """Its kind says which members mean something: see MfEventKind in the API reference."""

    kind: str
    tick: int
    node: str | None
    shape: int
    tag: int
    cause: str
    by: str | None
    state: str
    trigger: int
    name: str
    duration: float
    volume: float
    hold: int
    key: int
    has_parent: bool
    parent_key: int
    position: Numbers


ENUMS = {member: words(enum) for member, enum in [
    ('severity', 'MfSeverity'), ('phase', 'MfPhase'), ('cause', 'MfCause'), ('state', 'MfUseState'),
    ('kind', 'MfEventKind')]}


def convert(member: str, value: Any, nodes: Sequence[Node]) -> Any:
    if member in ENUMS:
        return ENUMS[member][value]
    if member in ('node', 'zone', 'by'):
        return nodes[value].id if value >= 0 else None
    if member in ('enabled', 'has_parent'):
        return bool(value)
    if member == 'died':
        return {name: value[cause] for cause, name in ENUMS['cause'].items()}
    if not isinstance(value, ffi.CData):
        return value
    kind = ffi.typeof(value).kind
    if kind == 'array':
        return tuple(convert(member, item, nodes) for item in value)
    return text(value) if kind == 'pointer' else f'#{value.red:02x}{value.green:02x}{value.blue:02x}'


def read(record: type[Record], struct: Any, nodes: Sequence[Node] = ()) -> Record:
    """Copies the members of a C struct that the record has fields for."""
    described: Any = record
    return record(*(convert(field.name, getattr(struct, field.name), nodes) for field in fields(described)))
