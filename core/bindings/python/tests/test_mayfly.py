"""The installed wheel. tests/bindings/check runs this in a folder with the examples and their hashes."""

import ctypes
import gc
import json
import unittest
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

from numpy.testing import assert_allclose

from mayfly import Look, MayflyError, Node, Simulation

SAMPLE = Path('sample.level.json')


def bytes_in_use() -> int:
    class Info(ctypes.Structure):
        _fields_ = [('counts', ctypes.c_size_t * 10)]

    gc.collect()
    mallinfo = ctypes.CDLL('libc.so.6').mallinfo2
    mallinfo.restype = Info
    return int(mallinfo().counts[7])


class Promises(unittest.TestCase):
    def refused(self, call: Callable[[], Any], code: str) -> MayflyError:
        with self.assertRaises(MayflyError) as caught:
            call()
        self.assertEqual(caught.exception.code, code)
        return caught.exception

    def test_examples_have_the_hashes_of_the_command_line(self) -> None:
        for name, expected in map(str.split, Path('hashes').read_text().splitlines()):
            with self.subTest(name), Simulation(f'{name}.json') as sim:
                sim.seek(20)
                self.assertEqual(sim.hash, expected)

    def test_a_level_describes_itself_from_any_source(self) -> None:
        for source in SAMPLE, SAMPLE.read_bytes(), json.loads(SAMPLE.read_bytes()):
            sim = Simulation(source)
            self.assertEqual((sim.name[-1], sim.seed, sim.properties), ('é', 7, {'coins': 3}))
            self.assertEqual(sim.nodes[1], Node('roof', 'roof', 'barrier', {}))
            self.assertEqual(sim.poses().position.shape, (0, 3))

    def test_a_shape_is_where_the_rules_put_it(self) -> None:
        sim = Simulation(SAMPLE)
        born = sim.spawn('jet')
        sim.seek(1)
        poses = sim.poses()
        shape, motion, trail = sim.shape(poses.id[0]), sim.motion(born), sim.trail(born, 2)
        assert shape and motion and trail is not None

        self.assertEqual((shape.id, shape.zone, shape.phase, shape.color[0]), (born, 'jet', 'adult', '#ff0000'))
        assert_allclose([shape.position, poses.position[0], *trail], [[1, 4, 3]] * 3 + [[1, 3, 3]], atol=1e-4)
        assert_allclose([*motion[0], motion[1], *poses.progress], [0, 2, 0, 0.25, 0.25], atol=1e-4)
        self.assertEqual((poses.color[0, 0].tolist(), poses.billboard.tolist()), ([255, 0, 0], [True]))
        self.assertEqual((sim.shape_name(poses.shape[0]), sim.material_name(poses.material[0])), ('cone', 'game:ink'))
        self.assertEqual(sim.look('jet'), Look((1, 2, 3), 0.5, 0.25))
        self.assertEqual((sim.kill(born), sim.shape(born), sim.counts.died['destroyed']), (True, None, 1))

    def test_inputs_act_and_events_tell(self) -> None:
        sim = Simulation(SAMPLE, events=['emit', 'hit'])
        sim.emit('pull')
        sim.seek(2)
        ding, hit, *_ = sim.take_events()
        self.assertEqual((ding.kind, ding.name, sim.flag('pulled'), sim.counts.spawned), ('emit', 'ding', True, 3))
        self.assertEqual((hit.kind, hit.node, hit.by, round(hit.position[1])), ('hit', 'jet', 'roof', 5))

        sim.move_node('lever', position=(4, 5, 6))
        self.assertEqual((sim.node('lever').matrix[12:], sim.node('lever').color), ((4, 5, 6, 1), '#102030'))
        sim.veto('lever', True)
        sim.use('lever')
        sim.set_rate('jet', 10)
        sim.seek(3)
        self.assertEqual(sim.counts.spawned, 13)

    def test_seeking_back_and_restoring_give_the_same_run(self) -> None:
        sim = Simulation('fountain.json', seed=2 ** 32 - 1)
        sim.seek(2)
        expected, snapshot = sim.hash, sim.save()
        sim.seek(3)
        sim.seek(2)
        self.assertEqual((sim.hash, sim.seed), (expected, 2 ** 32 - 1))
        sim.restart(1)
        sim.restore(snapshot)
        for damaged in snapshot[:100], b'':
            self.refused(lambda: sim.restore(damaged), 'snapshot_damaged')
        self.assertEqual(sim.hash, expected)

    def test_a_bad_level_has_its_place(self) -> None:
        error = self.refused(lambda: Simulation(SAMPLE.read_bytes().replace(b'"seed": 7', b'"seed": -7')), 'invalid')
        self.assertEqual((error.problems[0].pointer, error.problems[0].line), ('/seed', 5))
        self.refused(lambda: Simulation('absent.json'), 'file')

    def test_misuse_raises(self) -> None:
        sim = Simulation(SAMPLE)
        self.assertRaises(KeyError, sim.use, 'nobody')
        self.assertRaises(ValueError, sim.spawn, 'lever')
        self.assertRaises(ValueError, sim.seek, float('nan'))
        self.assertRaises(ValueError, sim.move_node, 'jet', position=(1, 2))

        sim.spawn()
        poses = sim.poses()
        kept = poses.size
        sim.step()
        self.refused(lambda: poses.size, 'stale')
        sim.close()
        sim.close()
        for call in lambda: sim.hash, lambda: sim.seek(1), lambda: sim.restart(1):
            self.refused(call, 'closed')
        self.assertEqual(kept.tolist(), [0.5])

    def test_ten_thousand_loads_leak_nothing(self) -> None:
        def cycle(count: int) -> int:
            for _ in range(count):
                sim = Simulation(SAMPLE)
                sim.spawn()
                sim.restore(sim.save())
                with suppress(MayflyError):
                    Simulation(b'[')
            return bytes_in_use()

        before = cycle(100)
        self.assertLess(cycle(10_000) - before, 16 * 10_000)  # less than the smallest block for each
