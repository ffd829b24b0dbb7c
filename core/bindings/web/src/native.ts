// The C runtime as WebAssembly: its calls, and its memory.

import { within } from "./errors.js";
import { wasm } from "./wasm.js";

export type Pointer = number;

// biome-ignore lint/suspicious/noExplicitAny: what a C function returns is known where it is called
type Calls = Record<string, (...values: (number | bigint)[]) => any>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const NOT_SUPPORTED = 52;

/** Room for the largest struct that a call fills in, an `MfFailure`. */
const SCRATCH_SIZE = 2048;

export class Native {
  readonly call: Calls;
  readonly memory: WebAssembly.Memory;
  readonly scratch: Pointer;
  #view: DataView;

  constructor(exports: WebAssembly.Exports) {
    this.call = exports as Calls;
    this.memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.memory.buffer);
    this.call._initialize();
    this.scratch = this.allocate(SCRATCH_SIZE);
  }

  /** Memory gets a new buffer when it grows. */
  get view(): DataView {
    if (this.#view.buffer !== this.memory.buffer) this.#view = new DataView(this.memory.buffer);
    return this.#view;
  }

  allocate(size: number): Pointer {
    const block = size < 2 ** 31 ? this.call.malloc(size) >>> 0 : 0;
    if (block === 0) throw new RangeError("Mayfly has run out of memory");
    return block;
  }

  /** Lends `use` a copy of `data` that ends in a zero byte. */
  lend<T>(data: string | Uint8Array, use: (copy: Pointer, size: number) => T): T {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    return this.withRoom(bytes.length + 1, (copy) => {
      this.bytes(copy, bytes.length).set(bytes);
      this.view.setUint8(copy + bytes.length, 0);
      return use(copy, bytes.length);
    });
  }

  withRoom<T>(size: number, use: (room: Pointer) => T): T {
    const room = this.allocate(Math.max(size, 1));
    try {
      return use(room);
    } finally {
      this.call.free(room);
    }
  }

  /** Returns `start`. */
  writeFloats(start: Pointer, numbers: readonly number[], count: number): Pointer {
    for (let i = 0; i < count; i++)
      this.view.setFloat32(start + 4 * i, within("A coordinate", numbers[i], -1e30, 1e30), true);
    return start;
  }

  bytes(start: Pointer, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, start >>> 0, size);
  }

  text(start: Pointer): string {
    const rest = new Uint8Array(this.memory.buffer, start >>> 0);
    return start === 0 ? "" : decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  struct(start: Pointer): Struct {
    return new Struct(this, start >>> 0);
  }
}

/** Reads the members of a C struct in their order, each at its natural alignment. */
export class Struct {
  constructor(
    private readonly native: Native,
    private place: Pointer,
  ) {}

  private next(size: number): Pointer {
    const start = Math.ceil(this.place / size) * size;
    this.place = start + size;
    return start;
  }

  int = () => this.native.view.getInt32(this.next(4), true);
  unsigned = () => this.native.view.getUint32(this.next(4), true);
  float = () => this.native.view.getFloat32(this.next(4), true);
  double = () => this.native.view.getFloat64(this.next(8), true);
  handle = () => this.native.view.getBigUint64(this.next(8), true);
  count = () => Number(this.handle());
  boolean = () => this.int() !== 0;
  text = () => this.native.text(this.unsigned());
  floats = (length: number) => Array.from({ length }, this.float);
  color = () => `#${this.native.view.getUint32(this.next(4)).toString(16).padStart(8, "0").slice(0, 6)}`;
}

async function instantiate(): Promise<Native> {
  const packed = new Blob([Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await unpacked.arrayBuffer());
  let native: Native | undefined;

  // The runtime is given no files, and an empty environment.
  const system: Calls = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => NOT_SUPPORTED;
  system.fd_prestat_get = () => 8;
  system.environ_sizes_get = (...counts) => {
    for (const count of counts) native?.view.setUint32(Number(count), 0);
    return 0;
  };
  native = new Native((await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system })).exports);
  return native;
}

let shared: Promise<Native> | undefined;

export function loadNative(): Promise<Native> {
  shared ??= instantiate();
  return shared;
}

/** Bytes that the runtime has taken for all levels and simulations. It reuses them, and never gives them back. */
export async function memorySize(): Promise<number> {
  return (await loadNative()).memory.buffer.byteLength;
}
