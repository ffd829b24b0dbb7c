export { MayflyError, type Problem } from "./errors.js";
export type { Batch, InstanceOptions } from "./instances.js";
export type { Level, LevelNode, Material, Model } from "./level.js";
export { memorySize } from "./native.js";
export type { Poses } from "./poses.js";
export { type Found, type Layers, type Options, type Search, Simulation } from "./simulation.js";
export type {
  Counts,
  EventKind,
  HeldPart,
  Look,
  NodeState,
  Shape,
  ShapeId,
  SimulationEvent,
  Vector,
} from "./structs.js";
