#!/usr/bin/env node
// frame.js NATIVE SWARM: measures a frame in WebAssembly against the same in native code, and against three.quarks.
// A missed target is reported; only results that disagree fail the run.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as THREE from "three";
import * as QUARKS from "three.quarks";
import { Simulation } from "../compiled/src/index.js";

// As in native-frame.c.
const [FRAMES, TRIES, SECONDS] = [10, 10, 20];
const ROUNDS = 5;
const TICK = 1 / 50;

const [native, swarmPath] = process.argv.slice(2);
const swarm = JSON.parse(readFileSync(swarmPath, "utf8"));

// three.quarks has no satellites or oscillation. This is the swarm without them, at the same population.
const tumble = structuredClone(swarm);
const { satellites, oscillation, ...plainSpawn } = swarm.nodes[0].spawn;
Object.assign(tumble.nodes[0], { rate: 10000, spawn: { ...plainSpawn, direction: "outward" } });

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** @param {() => void} frame */
function timeFrames(frame) {
  let best = Infinity;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const began = cpuMilliseconds();
    for (let count = 0; count < FRAMES; count++) frame();
    best = Math.min(best, (cpuMilliseconds() - began) / FRAMES);
  }
  return best;
}

/** @param {string} text */
function timeNative(text) {
  const [milliseconds, hash] = execFileSync(native, [text], { encoding: "utf8" }).trim().split(" ");
  return { milliseconds: Number(milliseconds), hash };
}

/** @param {string} text */
async function timeWasm(text) {
  const sim = await Simulation.load(text);
  sim.seek(SECONDS);
  const milliseconds = timeFrames(() => {
    sim.step();
    const { position, rotation, size } = sim.poses(1);
    return [position, rotation, size];
  });
  const { hash, population } = sim;
  sim.close();
  return { milliseconds, hash, population };
}

// Only its simulation is timed, which leaves the poses in objects: filling its instance buffers would cost more.
function startQuarks() {
  const { rate, scale, spawn } = tumble.nodes[0];
  /** @param {number[]} range */
  const between = ([low, high], factor = 1) => new QUARKS.IntervalValue(low * factor, high * factor);
  const { growing, adult, dying } = spawn.lifecycle;
  const spin = between(spawn.angular_speed, Math.PI / 180);
  const presence = new QUARKS.PiecewiseBezier([
    [new QUARKS.Bezier(0, 0, 1, 1), 0],
    [new QUARKS.Bezier(1, 1, 1, 1), 0.1],
    [new QUARKS.Bezier(1, 1, 0, 0), 0.9],
  ]);
  const system = new QUARKS.ParticleSystem({
    duration: 1000,
    renderMode: QUARKS.RenderMode.Mesh,
    material: new THREE.MeshBasicMaterial(),
    shape: new QUARKS.SphereEmitter({ radius: scale[0] }),
    emissionOverTime: new QUARKS.ConstantValue(rate),
    startLife: between([0, 1].map((end) => growing[end] + adult[end] + dying[end])),
    startSpeed: between(spawn.speed),
    startSize: between(spawn.size),
    startRotation: new QUARKS.RandomQuatGenerator(),
    behaviors: [
      new QUARKS.SizeOverLife(presence),
      new QUARKS.Rotation3DOverLife(new QUARKS.AxisAngleGenerator(new QUARKS.Vector3(0, 1, 0), spin)),
    ],
  });
  new THREE.Scene().add(system.emitter);

  // In the longest steps that it takes.
  for (let step = 0; step < 10 * SECONDS; step++) system.update(0.1);
  return system;
}

/**
 * The contestants take turns, so that a busy spell of the machine falls on all alike.
 * @param {string} title
 * @param {object} level
 * @param {QUARKS.ParticleSystem} [quarks]
 */
async function race(title, level, quarks) {
  const text = JSON.stringify(level);
  const best = { wasm: Infinity, native: Infinity, quarks: Infinity };
  let [agreed, population] = [true, 0];

  for (let round = 0; round < ROUNDS; round++) {
    const [wasm, peer] = [await timeWasm(text), timeNative(text)];
    best.wasm = Math.min(best.wasm, wasm.milliseconds);
    best.native = Math.min(best.native, peer.milliseconds);
    if (quarks)
      best.quarks = Math.min(
        best.quarks,
        timeFrames(() => quarks.update(TICK)),
      );
    population = wasm.population;
    agreed &&= wasm.hash === peer.hash && (!quarks || Math.abs(quarks.particleNum / population - 1) < 0.02);
  }

  const [slower, faster] = [best.wasm / best.native, best.quarks / best.wasm];
  /** @param {boolean} met */
  const verdict = (met) => (met ? "met" : "MISSED");
  console.log(`${title}: ${population} shapes, WebAssembly ${best.wasm.toFixed(3)} ms`);
  console.log(
    `  native ${best.native.toFixed(3)} ms: ${slower.toFixed(1)}x its time, target 3x: ${verdict(slower <= 3)}`,
  );
  if (quarks)
    console.log(
      `  three.quarks ${best.quarks.toFixed(1)} ms: ${faster.toFixed(1)}x its speed, target 10x: ${verdict(faster >= 10)}`,
    );
  if (!agreed) {
    console.log("  THE HASHES OR POPULATIONS DISAGREE");
    process.exitCode = 1;
  }
}

console.log(`CPU time in Node ${process.version}, best of ${ROUNDS} rounds.`);
await race("frame, swarm", swarm);
await race("frame, swarm without satellites and oscillation", tumble, startQuarks());
