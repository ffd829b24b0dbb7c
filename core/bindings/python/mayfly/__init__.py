"""Plays Mayfly levels, with the editor's very results."""

from .poses import Poses
from .records import Batch, Counts, Event, Look, MayflyError, Node, NodeState, Problem, Shape
from .simulation import Simulation

__all__ = ['Batch', 'Counts', 'Event', 'Look', 'MayflyError', 'Node', 'NodeState', 'Poses', 'Problem', 'Shape',
           'Simulation']
