// The structs of runtime.h as plain objects. Each reader names the members in the header's order.

import type { Level } from "./level.js";
import type { Struct } from "./native.js";

export const EVENT_KINDS = [
  "born",
  "dying",
  "gone",
  "state",
  "sound",
  "animation",
  "movement",
  "emit",
  "trigger_started",
  "trigger_finished",
  "capacity",
  "hit",
] as const;
export const HELD_PARTS = ["movement", "animation", "sound"] as const;
const CAUSES = ["age", "limit", "zone", "destroyed"] as const;
const PHASES = ["growing", "adult", "dying"] as const;
const STATES = ["none", "start", "success", "failure", "end"] as const;

export type EventKind = (typeof EVENT_KINDS)[number];
export type HeldPart = (typeof HELD_PARTS)[number];
export type Vector = readonly [x: number, y: number, z: number];

/** A handle that is safe to keep after its shape is gone. */
export type ShapeId = bigint;

export type Counts = ReturnType<typeof readCounts>;
export type Shape = ReturnType<typeof readShape>;
export type NodeState = ReturnType<typeof readNodeState>;
export type Look = ReturnType<typeof readLook>;

/** Its kind says which members mean something: see `MfEventKind` in the API reference. */
export type SimulationEvent = ReturnType<typeof readEvent>;

const idOf = (level: Level, node: number): string | undefined => level.nodes[node]?.id;

export const readCounts = (read: Struct) => ({
  population: read.unsigned(),
  growing: read.unsigned(),
  adult: read.unsigned(),
  dying: read.unsigned(),
  spawned: read.count(),
  died: { age: read.count(), limit: read.count(), zone: read.count(), destroyed: read.count() },
  dropped: read.count(),
});

export const readLook = (read: Struct) => ({
  proportions: read.floats(3),
  trailSeconds: read.float(),
  trailWidth: read.float(),
});

export const readShape = (read: Struct, level: Level) => ({
  id: read.handle(),
  focal: read.handle() || undefined,
  key: read.handle(),
  satellite: read.int(),
  zone: level.nodes[read.int()].id,
  layer: read.int(),
  shape: read.int(),
  material: read.int(),
  colors: [read.color(), read.color(), read.color()],
  phase: PHASES[read.int()],
  cause: CAUSES[read.int()],
  birthTick: read.count(),
  age: read.double(),
  durations: { growing: read.double(), adult: read.double(), dying: read.double() },
  position: read.floats(3),
  rotation: read.floats(4),
  size: read.float(),
  fullSize: read.float(),
  opacity: read.float(),
  tag: read.handle(),
});

export const readNodeState = (read: Struct) => ({
  /** To world space, column by column. */
  matrix: read.floats(16),
  axes: read.floats(4),
  enabled: read.boolean(),
  state: STATES[read.int()],
  trigger: read.int(),
  rate: read.double(),
  shape: read.int(),
  material: read.int(),
  color: read.color(),
});

export const readEvent = (read: Struct, level: Level) => ({
  kind: EVENT_KINDS[Math.log2(read.int())],
  tick: read.count(),
  node: idOf(level, read.int()),
  shape: read.handle(),
  tag: read.handle(),
  cause: CAUSES[read.int()],
  by: idOf(level, read.int()),
  state: STATES[read.int()],
  trigger: read.int(),
  name: read.text(),
  duration: read.double(),
  volume: read.double(),
  hold: read.handle(),
  key: read.handle(),
  hasParent: read.boolean(),
  parentKey: read.handle(),
  position: read.floats(3),
});
