// The installed package, in Node. tests/bindings/check runs this in a folder with the examples and their hashes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { MayflyError, memorySize, Simulation } from "mayfly";
import { LevelObject } from "mayfly/three";
import { Matrix4, PerspectiveCamera, Raycaster, Vector3 } from "three";

const sample = readFileSync("sample.level.json", "utf8");
const faster = sample.replace('"speed": 2', '"speed": 3');
const near = (found, expected) =>
  assert.ok(
    expected.every((number, i) => Math.abs(found[i] - number) < 1e-4),
    `${found} is not ${expected}`,
  );

// This comes first, before other tests leave free room in which a leak could hide.
test("10,000 loads leak nothing", async () => {
  const cycle = async (count) => {
    for (let i = 0; i < count; i++) {
      const sim = await Simulation.load(sample);
      sim.spawn();
      sim.restore(sim.save());
      sim.findInSphere([0, 0, 0], 9);
      if (i % 5 === 0) sim.reload(faster, sim.save({ lasting: true }));
      sim.close();
      await Simulation.load("[").catch(() => {});
    }
    return memorySize();
  };
  assert.equal(await cycle(10), await cycle(10000));
});

for (const line of readFileSync("hashes", "utf8").trim().split("\n")) {
  const [name, hash] = line.split(" ");
  test(`${name} has the hash of mayfly-cli`, async () => {
    const sim = await Simulation.load(readFileSync(`${name}.json`));
    sim.seek(20);
    assert.equal(sim.hash, hash);
    sim.close();
  });
}

test("a level describes itself", async () => {
  const { level } = await Simulation.load(sample);
  assert.match(level.name, /^Sample .* é$/);
  assert.deepEqual(level.properties, { coins: 3 });
  assert.deepEqual(
    level.nodes.map((node) => node.type),
    ["box_zone", "barrier", "prop"],
  );
  assert.deepEqual(level.materials, [
    { name: "game:ink", material: 256, texture: "", blend: "additive", lit: true, frames: [4, 2] },
  ]);
});

test("a shape is where the rules put it, in every view of it", async () => {
  const sim = await Simulation.load(sample);
  const id = sim.spawn("jet");
  sim.setTag(id, 2n ** 63n + 5n);
  sim.seek(1);

  const shape = sim.shape(id);
  near(shape.position, [1, 4, 3]);
  assert.deepEqual(
    [shape.id, shape.zone, shape.phase, shape.age, shape.durations.adult, shape.size, shape.colors[0], shape.tag],
    [id, "jet", "adult", 1, 4, 0.5, "#ff0000", 2n ** 63n + 5n],
  );
  near([...sim.motion(id).velocity, sim.motion(id).progress], [0, 2, 0, 0.25]);
  assert.deepEqual(sim.look("jet"), { proportions: [1, 2, 3], trailSeconds: 0.5, trailWidth: 0.25 });
  assert.deepEqual([sim.population, sim.populationOf("jet"), sim.populationOf("lever")], [1, 1, 0]);

  const trail = new Float32Array(6);
  assert.ok(sim.trail(id, trail));
  near(trail, [1, 4, 3, 1, 3, 3]);

  const poses = sim.poses();
  near(
    poses.position.map(([first]) => first),
    [1, 4, 3],
  );
  near([poses.progress[0], poses.size[0], poses.opacity[0], poses.billboard[0], poses.phase[0]], [0.25, 0.5, 1, 1, 1]);
  assert.deepEqual([poses.id[0], ...poses.color[0]], [id, 255, 0, 0, 255]);
  assert.deepEqual([sim.shapeName(poses.shape[0]), sim.materialName(poses.material[0])], ["cone", "game:ink"]);

  assert.ok(sim.kill(id));
  assert.deepEqual([sim.kill(id), sim.shape(id), sim.counts.died.destroyed], [false, undefined, 1]);
});

test("inputs act, and events tell of it", async () => {
  const sim = await Simulation.load(sample, { events: ["emit", "hit"] });
  sim.emit("pull");
  sim.seek(2);
  const [ding, hit] = sim.takeEvents();
  assert.deepEqual([ding.kind, ding.name, sim.flag("pulled"), sim.counts.spawned], ["emit", "ding", true, 3]);
  assert.deepEqual([hit.kind, hit.node, hit.by], ["hit", "jet", "roof"]);
  assert.ok(Math.abs(hit.position[1] - 5) < 0.3);

  sim.moveNode("lever", { position: [4, 5, 6] });
  assert.deepEqual([...sim.node("lever").matrix.slice(12), sim.node("lever").color], [4, 5, 6, 1, "#102030"]);
  sim.veto("lever", true);
  sim.use("lever");
  sim.setRate("jet", 10);
  sim.seek(3);
  assert.equal(sim.counts.spawned, 13);
});

test("seeking back and restoring give the same run", async () => {
  const sim = await Simulation.load(readFileSync("fountain.json"), { seed: 4e9 });
  sim.seek(2);
  const [hash, snapshot] = [sim.hash, sim.save()];
  for (const goBack of [() => sim.seek(2), () => sim.restore(snapshot)]) {
    sim.seek(3);
    goBack();
    assert.deepEqual([sim.hash, sim.seed], [hash, 4e9]);
  }
  assert.throws(() => sim.restore(snapshot.subarray(0, 100)), { code: "snapshot_damaged" });
  assert.equal(sim.hash, hash);
});

test("queries find shapes by place and layer, and leave poses alone", async () => {
  const sim = await Simulation.load(sample);
  const first = sim.spawn();
  sim.seek(1);
  const crowd = Array.from({ length: 300 }, () => sim.spawn());
  const poses = sim.poses(0.5);

  assert.deepEqual(sim.findInSphere([1, 3, 3], 1.1, { layers: ["Drops", 31] }), [first, ...crowd]);
  assert.deepEqual(sim.findInBox([0, 3, 0], [9, 9, 9]), [first]);
  assert.deepEqual(sim.findInBox([0, 3, 0], [9, 9, 9], { layers: [1] }), []);
  assert.deepEqual(sim.findNearest([1, 2, 0]), { id: crowd[0], distance: 3 });
  assert.equal(sim.findNearest([1, 2, 0], { reach: 2 }), undefined);
  const { id, distance } = sim.findAlongRay([1, 9, 3], [0, -2, 0]);
  assert.equal(id, first);
  near([distance, Math.max(...poses.position[1])], [5 - 0.7072 * 0.5 * 3, 3.98]);

  for (const misuse of [
    () => sim.findInSphere([0, 0, 0], -1),
    () => sim.findNearest([0, 0]),
    () => sim.findNearest([0, 0, 0], { layers: ["Coins"] }),
  ])
    assert.throws(misuse, RangeError);
});

test("instances are written as far as there is room", async () => {
  const sim = await Simulation.load(sample);
  sim.spawn();
  sim.seek(1);
  sim.spawn();
  const poses = sim.poses();
  const [matrices, colors] = [new Float32Array(40), new Float32Array(7)];

  assert.deepEqual(poses.batches, [{ shape: 8, material: 256, count: 2, isFaded: false }]);
  assert.equal(poses.fillInstances(poses.batches[0], matrices, colors, { farFirst: true }), 1);
  near([...matrices.slice(0, 17), ...colors], [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5, 0, 1, 4, 3, 1, 0, 1, 0, 0, 1, 0]);
  const options = { layout: "rows", leftHanded: true, farFirst: true, cameraPosition: [0, 9, 0] };
  assert.equal(poses.fillInstances(poses.batches[0], matrices, undefined, options), 2);
  near([matrices[3], matrices[7], matrices[19]], [-1, 2, 4]);
  assert.equal(poses.fillInstances({ shape: 0, material: 0 }, matrices), 0);
  assert.throws(() => poses.fillInstances(poses.batches[0], matrices, colors, { part: 3 }), RangeError);
  sim.close();
  assert.throws(() => poses.fillInstances({ shape: 8, material: 256 }, matrices), { code: "stale" });
});

test("a game, or its save, goes on in an edited level", async () => {
  const sim = await Simulation.load(sample);
  const object = await LevelObject.load(sim);
  const old = sim.spawn();
  const [save, poses] = [sim.save({ lasting: true }), sim.poses()];

  assert.deepEqual(sim.reload(faster), []);
  assert.throws(() => poses.size, { code: "stale" });
  assert.throws(() => object.update(new PerspectiveCamera()), { code: "stale" });
  const young = sim.spawn();
  sim.seek(0.5);
  near([sim.shape(old).position[1], sim.shape(young).position[1]], [3, 3.5]);

  assert.throws(() => sim.reload("["), { code: "syntax" });
  assert.throws(() => sim.reload(sample, new Uint8Array()), { code: "snapshot_damaged" });
  assert.equal(sim.population, 2);
  assert.match(sim.reload(sample.replaceAll('"jet"', '"spout"'), save).join(), /^The shapes of “jet” are removed/);
  assert.deepEqual([sim.tick, sim.level.nodes[0].id, sim.populationOf("spout")], [0, "spout", 0]);
  sim.close();
  assert.throws(() => sim.reload(sample), { code: "closed" });
});

test("a bad level is an error with its place", async () => {
  const error = await Simulation.load(sample.replace('"seed": 7', '"seed": -7')).catch((thrown) => thrown);
  assert.ok(error instanceof MayflyError);
  assert.deepEqual([error.code, error.problems[0].pointer, error.problems[0].line], ["invalid", "/seed", 5]);
  await assert.rejects(Simulation.load(""), { code: "syntax" });
  await assert.rejects(Simulation.load(JSON.parse(sample)), TypeError);
});

test("misuse is an exception", async () => {
  const sim = await Simulation.load(sample);
  for (const misuse of [() => sim.use("nobody"), () => sim.spawn("lever"), () => sim.seek(Number.NaN)])
    assert.throws(misuse, RangeError);

  const poses = sim.poses();
  sim.step();
  assert.throws(() => poses.size, { code: "stale" });
  sim.close();
  sim.close();
  for (const misuse of [() => sim.hash, () => sim.seek(1), () => sim.restart(1), () => sim.node("jet")])
    assert.throws(misuse, { code: "closed" });
});

test("a three.js object has each shape and prop in its place", async () => {
  const sim = await Simulation.load(sample);
  const object = await LevelObject.load(sim);
  sim.spawn();
  sim.seek(1);
  object.update(new PerspectiveCamera(), 1);
  object.updateMatrixWorld();

  const [prop, shape] = object
    .getObjectsByProperty("isInstancedMesh", true)
    .map((mesh) => new Matrix4().fromArray(mesh.instanceMatrix.array));
  near(prop.elements.slice(12), [1, 2, 3]);
  near(shape.elements, [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5, 0, 1, 4, 3, 1]);
  assert.equal(object.pickProp(new Raycaster(new Vector3(1, 2.1, 9), new Vector3(0, 0, -1))), "lever");
  assert.equal(object.pickProp(new Raycaster(new Vector3(3, 2, 9), new Vector3(0, 0, -1))), undefined);
});
