"""Every shape's pose, as NumPy arrays."""

from typing import Any, Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from .native import ffi, lib
from .records import Batch, MayflyError


class Poses:
    """Arrays with a row for each shape, in an order that means nothing.

    Each is copied when it is asked for, and is yours to keep. Asking raises once the simulation has changed.
    """

    def __init__(self, poses: Any, is_fresh: Callable[[], bool], blend: float, ask: Callable[..., Any]) -> None:
        self._poses, self._is_fresh, self._blend, self._ask = poses, is_fresh, blend, ask
        self._count: int = poses.count

    def __len__(self) -> int:
        return self._count

    @property
    def position(self) -> NDArray[np.float32]:
        """Rows of x, y and z."""
        return np.stack([self._copy(axis, np.float32) for axis in self._fresh.position], axis=1)

    @property
    def rotation(self) -> NDArray[np.float32]:
        """Unit quaternions: x, y, z and w."""
        return np.stack([self._copy(axis, np.float32) for axis in self._fresh.rotation], axis=1)

    @property
    def color(self) -> NDArray[np.uint8]:
        """By shape, by its three parts, and by red, green and blue."""
        return np.stack([self._copy(part, np.dtype('4u1'))[:, :3] for part in self._fresh.color], axis=1)

    @property
    def size(self) -> NDArray[np.float32]:
        return self._copy(self._fresh.size, np.float32)

    @property
    def opacity(self) -> NDArray[np.float32]:
        return self._copy(self._fresh.opacity, np.float32)

    @property
    def shape(self) -> NDArray[np.uint16]:
        """See Simulation.shape_name()."""
        return self._copy(self._fresh.shape, np.uint16)

    @property
    def material(self) -> NDArray[np.uint16]:
        """See Simulation.material_name()."""
        return self._copy(self._fresh.material, np.uint16)

    @property
    def phase(self) -> NDArray[np.uint8]:
        """0 growing, 1 adult, 2 dying."""
        return self._copy(self._fresh.phase, np.uint8)

    @property
    def zone(self) -> NDArray[np.uint16]:
        """Places in Simulation.nodes."""
        return self._copy(self._fresh.zone, np.uint16)

    @property
    def id(self) -> NDArray[np.uint64]:
        return self._copy(self._fresh.id, np.uint64)

    @property
    def billboard(self) -> NDArray[np.bool_]:
        """Where the rotation is only a roll about the line of sight."""
        return self._copy(self._fresh.billboard, np.bool_)

    @property
    def progress(self) -> NDArray[np.float32]:
        """How far each is through its life, from 0 to 1."""
        return self._copy(self._fresh and self._ask(lib.mf_sim_get_progress, self._blend), np.float32)

    @property
    def batches(self) -> list[Batch]:
        """The pairs of a shape and a material that there are, each of which can share a draw."""
        count = self._fresh and self._ask(lib.mf_sim_get_batch_count)
        return [Batch(batch.shape, batch.material, batch.count, bool(batch.is_faded))
                for batch in (self._ask(lib.mf_sim_get_batch, index) for index in range(count))]

    def instances(self, batch: Batch, *, left_handed: bool = False, linear_colors: bool = False, part: int = 0,
                  far_first: bool = False, camera_position: Iterable[float] = (0, 0, 0),
                  camera_rotation: Iterable[float] = (0, 0, 0, 1)) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each shape of a batch, a matrix as four columns, and a colour with its opacity, from 0 to 1."""
        if part not in range(lib.MF_MAX_PARTS):
            raise ValueError(f'The part must be 0, 1 or 2, not {part}')
        (x, y, z), (qx, qy, qz, qw) = camera_position, camera_rotation
        options = ffi.new('MfInstanceOptions *', {
            'left_handed': left_handed, 'linear_colors': linear_colors, 'part': part, 'far_first': far_first,
            'camera_position': [x, y, z], 'camera_rotation': [qx, qy, qz, qw]})
        matrices, colors = np.empty((batch.count, 4, 4), np.float32), np.empty((batch.count, 4), np.float32)
        count = self._fresh and self._ask(lib.mf_sim_fill_instances, batch.shape, batch.material, options,
                                          ffi.from_buffer('float[]', matrices), ffi.from_buffer('float[]', colors),
                                          batch.count)
        return matrices[:count], colors[:count]

    @property
    def _fresh(self) -> Any:
        if not self._is_fresh():
            raise MayflyError('These poses are of an earlier moment: call poses() again', 'stale')
        return self._poses

    def _copy(self, column: Any, dtype: Any) -> NDArray[Any]:
        array = np.zeros(self._count, dtype)
        if column:
            ffi.memmove(array, column, array.nbytes)
        return array
