// Every shape's pose, as views of the runtime's own arrays.

import { MayflyError } from "./errors.js";
import { type Batch, type InstanceOptions, readBatch, writeInstanceOptions } from "./instances.js";
import type { Native, Pointer } from "./native.js";

type ArrayType<T> = new (buffer: ArrayBuffer, start: number, length: number) => T;

/**
 * Arrays of `count` items, in an order that means nothing. Nothing is copied, so take the arrays anew after any other
 * call of Mayfly. Once its simulation has changed or given other poses, this object throws.
 */
export class Poses {
  readonly count: number;

  /** @internal */
  constructor(
    private readonly native: Native,
    private readonly poses: Pointer,
    private readonly isFresh: () => boolean,
    private readonly blend: number,
    private readonly ask: (name: string, ...values: number[]) => number,
  ) {
    this.count = native.view.getUint32(poses, true);
  }

  /** x, y and z. */
  get position(): Float32Array[] {
    return [1, 2, 3].map((member) => this.column(Float32Array, member));
  }

  /** A unit quaternion: x, y, z and w. */
  get rotation(): Float32Array[] {
    return [4, 5, 6, 7].map((member) => this.column(Float32Array, member));
  }

  get size(): Float32Array {
    return this.column(Float32Array, 8);
  }

  get opacity(): Float32Array {
    return this.column(Float32Array, 9);
  }

  /** See `Simulation.shapeName`. */
  get shape(): Uint16Array {
    return this.column(Uint16Array, 10);
  }

  /** See `Simulation.materialName`. */
  get material(): Uint16Array {
    return this.column(Uint16Array, 11);
  }

  /** For each of a shape's three parts, four bytes a shape: sRGB and 255. */
  get color(): Uint8Array[] {
    return [12, 13, 14].map((member) => this.column(Uint8Array, member, 4));
  }

  /** 0 growing, 1 adult, 2 dying. */
  get phase(): Uint8Array {
    return this.column(Uint8Array, 15);
  }

  /** A place in `Level.nodes`. */
  get zone(): Uint16Array {
    return this.column(Uint16Array, 16);
  }

  get id(): BigUint64Array {
    return this.column(BigUint64Array, 17);
  }

  /** 1 where the rotation is only a roll about the line of sight. It is empty if the level has no such shapes. */
  get billboard(): Uint8Array {
    return this.column(Uint8Array, 18);
  }

  /** How far each is through its life, from 0 to 1. This is computed when asked for: take it before the others. */
  get progress(): Float32Array {
    this.check();
    return this.view(Float32Array, this.ask("mf_sim_get_progress", this.blend) >>> 0, 1);
  }

  /** The pairs of a shape and a material that there are, each of which can share a draw. */
  get batches(): Batch[] {
    this.check();
    return Array.from({ length: this.ask("mf_sim_get_batch_count") }, (_, index) =>
      readBatch(this.native.struct(this.ask("mf_sim_get_batch", index))),
    );
  }

  /** Writes a matrix, and a colour with its opacity, for each shape of a batch that fits. It returns how many. */
  fillInstances(
    { shape, material }: Pick<Batch, "shape" | "material">,
    matrices: Float32Array,
    colors?: Float32Array,
    options: InstanceOptions = {},
  ): number {
    this.check();
    const { native } = this;
    const width = options.layout === "rows" ? 12 : 16;
    const room = Math.floor(Math.min(this.count, matrices.length / width, (colors?.length ?? Infinity) / 4));

    writeInstanceOptions(native, native.scratch, options);
    return native.withRoom(4 * room * (width + 4), (start) => {
      const colorStart = colors ? start + 4 * room * width : 0;
      const count = this.ask("mf_sim_fill_instances", shape, material, native.scratch, start, colorStart, room);
      matrices.set(new Float32Array(native.memory.buffer, start, count * width));
      colors?.set(new Float32Array(native.memory.buffer, colorStart, count * 4));
      return count;
    });
  }

  private check(): void {
    if (!this.isFresh()) throw new MayflyError("stale", "These poses are of an earlier moment: call poses() again");
  }

  private column<T>(type: ArrayType<T>, member: number, width = 1): T {
    this.check();
    return this.view(type, this.native.view.getUint32(this.poses + 4 * member, true), width);
  }

  private view<T>(type: ArrayType<T>, start: Pointer, width: number): T {
    return new type(this.native.memory.buffer, start, start === 0 ? 0 : this.count * width);
  }
}
