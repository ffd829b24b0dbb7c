"""Run by Blender: imports each NAME.glb after "--", and compares it with the samples of `simulate` in NAME.jsonl."""

import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Quaternion, Vector

FPS = 30
TOLERANCE = 1e-3  # of a metre, or of a quaternion's member

# Blender 3.4's importer uses a name that NumPy 1.24 has dropped.
setattr(numpy, "bool", bool)


def upright(vector: list[float]) -> Any:
    """glTF has Y up, and Blender Z."""
    return Vector((vector[0], -vector[2], vector[1]))


def measure_shape(placed: Any, shape: dict[str, Any]) -> float:
    """Returns how far an object is from a shape's pose."""
    rotation = Quaternion((shape["rotation"][3], *upright(shape["rotation"])))
    turn = min((placed.rotation_quaternion - rotation).magnitude, (placed.rotation_quaternion + rotation).magnitude)
    return float(max((placed.matrix_world.translation - upright(shape["position"])).length, turn))


def compare(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = FPS
    bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)

    objects = {placed.name: placed for placed in scene.objects}
    shapes = [placed for placed in objects.values() if placed.parent and placed.parent.name.endswith(" shapes")]
    proportions: dict[str, Any] = {}
    gaps = [0.0]

    for line in path.with_suffix(".jsonl").read_text().splitlines():
        sample = json.loads(line)
        scene.frame_set(round(sample["time"] * FPS))
        shown = {shape["id"]: shape for shape in sample["shapes"] if shape["size"] > 1e-4}
        known = {shape["id"] for shape in sample["shapes"]}

        strays = {placed.name for placed in shapes if placed.scale.length > TOLERANCE} - known
        assert not strays, f"{path.name} shows {strays} at {sample['time']} s"
        for name, shape in shown.items():
            # `simulate` does not print a zone's proportions, but they are the same for all its shapes.
            own = objects[name].scale / shape["size"]
            stretch = (own - proportions.setdefault(shape["zone"], own)).length
            gaps.append(max(measure_shape(objects[name], shape), stretch))
        for name, node in sample["nodes"].items():
            if name in objects and node["enabled"]:
                gaps.append((objects[name].matrix_world.translation - upright(node["position"])).length)

    print(f"bakes: {path.name}: {len(gaps) - 1} poses of {len(objects)} objects, within {max(gaps):.1e}", flush=True)
    assert max(gaps) < TOLERANCE, f"{path.name} is not as simulated"


for argument in sys.argv[sys.argv.index("--") + 1:]:
    compare(Path(argument))
