// What a level says of itself, copied out of the runtime.

import { type Problem, readFailure, takeProblems } from "./errors.js";
import type { Native, Pointer } from "./native.js";

const NODE_TYPES = [
  "group",
  "sphere_zone",
  "box_zone",
  "composite_zone",
  "kill_zone",
  "life_zone",
  "prop",
  "route",
  "barrier",
  "cylinder_zone",
] as const;
const BLENDS = ["opaque", "alpha", "additive"] as const;

export interface LevelNode {
  id: string;
  name: string;
  type: (typeof NODE_TYPES)[number];
  properties: unknown;
}

export interface Model {
  name: string;
  /** The number that poses have for it, or -1 if the level uses none. */
  shape: number;
  file: string;
  scale: number;
  tint: boolean;
}

export interface Material {
  name: string;
  /** The number that poses have for it, or -1 if the level uses none. */
  material: number;
  /** Empty for none. */
  texture: string;
  blend: (typeof BLENDS)[number];
  lit: boolean;
  frames: [columns: number, rows: number];
}

export interface Level {
  name: string;
  tickRate: number;
  properties: unknown;
  /** In the order of the numbers that `Poses.zone` has. */
  nodes: LevelNode[];
  models: Model[];
  materials: Material[];
  warnings: Problem[];
}

export type LevelSource = string | Uint8Array | ArrayBuffer;

/** Gives the runtime's level, which the caller must drop, and its description. */
export function readLevel(native: Native, source: LevelSource): [Pointer, Level] {
  const data = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw new TypeError("A level is given as text or bytes");

  const [list, failure] = [native.scratch, native.scratch + 8];
  const level = native.lend(data, (copy, size) => native.call.mf_level_read(copy, size, 0, list, failure));
  const problems = takeProblems(native, native.struct(list).unsigned());
  if (level === 0) throw readFailure(native, failure, problems);
  return [level, describeLevel(native, level, problems)];
}

function describeLevel(native: Native, level: Pointer, warnings: Problem[]): Level {
  const { call } = native;
  const list = <T>(length: number, item: (index: number) => T) => Array.from({ length }, (_, index) => item(index));

  return {
    name: native.text(call.mf_level_get_name(level)),
    tickRate: call.mf_level_get_tick_rate(level),
    properties: JSON.parse(native.text(call.mf_level_get_properties(level))),
    nodes: list(call.mf_level_get_node_count(level), (node) => ({
      id: native.text(call.mf_level_get_node_id(level, node)),
      name: native.text(call.mf_level_get_node_name(level, node)),
      type: NODE_TYPES[call.mf_level_get_node_type(level, node)],
      properties: JSON.parse(native.text(call.mf_level_get_node_properties(level, node))),
    })),
    models: list(call.mf_level_get_model_count(level), (index) => {
      const read = native.struct(call.mf_level_get_model(level, index));
      return { name: read.text(), shape: read.int(), file: read.text(), scale: read.double(), tint: read.boolean() };
    }),
    materials: list(call.mf_level_get_material_count(level), (index) => {
      const read = native.struct(call.mf_level_get_material(level, index));
      return {
        name: read.text(),
        material: read.int(),
        texture: read.text(),
        blend: BLENDS[read.int()],
        lit: read.boolean(),
        frames: [read.int(), read.int()],
      };
    }),
    warnings,
  };
}
