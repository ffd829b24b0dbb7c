// The structs of an instanced draw.

import { placeOf, within } from "./errors.js";
import type { Native, Pointer, Struct } from "./native.js";
import type { Vector } from "./structs.js";

const LAYOUTS = ["columns", "rows"] as const;

export interface InstanceOptions {
  /** 16 numbers column by column, which is the default, or the top three rows in 12. */
  layout?: (typeof LAYOUTS)[number];
  /** Mirrors X. */
  leftHanded?: boolean;
  /** In place of sRGB, as three.js wants them. */
  linearColors?: boolean;
  /** Whose colour to give, from 0 to 2. */
  part?: number;
  /** Sorts by distance from the camera, for blending. */
  farFirst?: boolean;
  cameraPosition?: Vector;
  /** Billboards turn with it. */
  cameraRotation?: readonly [x: number, y: number, z: number, w: number];
}

/** The poses that have one shape and one material. */
export type Batch = ReturnType<typeof readBatch>;

export const readBatch = (read: Struct) => ({
  shape: read.int(),
  material: read.int(),
  count: read.unsigned(),
  /** Whether any has an opacity under 1. */
  isFaded: read.boolean(),
});

/** Writes an `MfInstanceOptions`. */
export function writeInstanceOptions(native: Native, start: Pointer, options: InstanceOptions): void {
  const { layout = "columns", leftHanded = false, linearColors = false, part = 0, farFirst = false } = options;
  const [layoutNumber, partNumber] = [placeOf("The layout", LAYOUTS, layout), within("The part", part, 0, 2)];

  new Int32Array(native.memory.buffer, start, 6).set([
    layoutNumber,
    0,
    +leftHanded,
    +linearColors,
    partNumber,
    +farFirst,
  ]);
  native.writeFloats(start + 24, options.cameraPosition ?? [0, 0, 0], 3);
  native.writeFloats(start + 36, options.cameraRotation ?? [0, 0, 0, 1], 4);
}
