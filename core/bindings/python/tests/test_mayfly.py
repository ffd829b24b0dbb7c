"""The installed wheel. tests/bindings/check runs this in a folder with the examples and their hashes."""

import ctypes
import gc
import json
import unittest
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

from numpy.testing import assert_allclose

from mayfly import Batch, Look, MayflyError, Node, Simulation

SAMPLE = Path('sample.level.json')
FASTER = SAMPLE.read_bytes().replace(b'"speed": 2', b'"speed": 3')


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

    def test_queries_find_shapes_by_place_and_layer(self) -> None:
        sim = Simulation(SAMPLE)
        first = sim.spawn()
        sim.seek(1)
        crowd = [sim.spawn() for _ in range(300)]
        poses = sim.poses(0.5)

        self.assertEqual(sim.find_in_sphere((1, 3, 3), 1.1, layers=['Drops', 31]), [first, *crowd])
        self.assertEqual(sim.find_in_box((0, 3, 0), (9, 9, 9)), [first])
        self.assertEqual(sim.find_in_box((0, 3, 0), (9, 9, 9), layers=[1]), [])
        self.assertEqual(sim.find_nearest((1, 2, 0)), (crowd[0], 3))
        self.assertIsNone(sim.find_nearest((1, 2, 0), reach=2))
        shape, distance = sim.find_along_ray((1, 9, 3), (0, -2, 0)) or (0, 0)
        self.assertEqual(shape, first)
        assert_allclose([distance, poses.position[:, 1].max()], [5 - 0.7072 * 0.5 * 3, 3.98], atol=1e-4)
        self.assertRaises(ValueError, sim.find_in_sphere, (0, 0, 0), -1)
        self.assertRaises(ValueError, sim.find_nearest, (0, 0))
        self.assertRaises(KeyError, sim.find_nearest, (0, 0, 0), layers='Coins')

    def test_instances_are_matrices_and_colours(self) -> None:
        sim = Simulation(SAMPLE)
        sim.spawn()
        sim.seek(1)
        sim.spawn()
        poses = sim.poses()
        batch, = poses.batches

        self.assertEqual(batch, Batch(8, 256, 2, False))
        matrices, colors = poses.instances(batch, far_first=True)
        assert_allclose(matrices[0].ravel(), [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5, 0, 1, 4, 3, 1], atol=1e-4)
        self.assertEqual(colors.tolist(), [[1, 0, 0, 1]] * 2)
        matrices, _ = poses.instances(batch, left_handed=True, far_first=True, camera_position=(0, 9, 0))
        assert_allclose(matrices[:, 3], [[-1, 2, 3, 1], [-1, 4, 3, 1]], atol=1e-4)
        self.assertRaises(ValueError, poses.instances, batch, part=3)
        sim.close()
        self.refused(lambda: poses.instances(batch), 'stale')

    def test_a_game_or_its_save_goes_on_in_an_edited_level(self) -> None:
        sim = Simulation(SAMPLE)
        sim.spawn()
        save, poses = sim.save(lasting=True), sim.poses()

        self.assertEqual(sim.reload(FASTER), [])
        self.refused(lambda: poses.size, 'stale')
        sim.spawn()
        sim.seek(0.5)
        self.refused(lambda: sim.reload(b'['), 'syntax')
        self.refused(lambda: sim.reload(SAMPLE, b''), 'snapshot_damaged')
        assert_allclose(sorted(sim.poses().position[:, 1]), [3, 3.5], atol=1e-4)

        loss, = sim.reload(FASTER.replace(b'"jet"', b'"spout"'), save)
        self.assertIn('The shapes of “jet” are removed', loss)
        self.assertEqual((sim.tick, sim.nodes[0].id, sim.population_of('spout')), (0, 'spout', 0))
        sim.close()
        self.refused(lambda: sim.reload(SAMPLE), 'closed')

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
                sim.reload(FASTER, sim.save(lasting=True))
                with suppress(MayflyError):
                    Simulation(b'[')
            return bytes_in_use()

        before = cycle(100)
        self.assertLess(cycle(10_000) - before, 16 * 10_000)  # less than the smallest block for each
