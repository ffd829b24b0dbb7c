// A running level.

import { MayflyError, placeOf, readFailure, takeProblems, within } from "./errors.js";
import { type Level, type LevelSource, readLevel } from "./level.js";
import { loadNative, type Native, type Pointer } from "./native.js";
import { Poses } from "./poses.js";
import type {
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
import * as structs from "./structs.js";

export interface Options {
  /** The level's, unless given. */
  seed?: number;
  /** The most shapes at once: 4,000,000. */
  capacity?: number;
  /** The kinds that `takeEvents` gives: none. */
  events?: readonly EventKind[];
  /** Whether to start at the level's `prewarm` time: true. */
  prewarm?: boolean;
  /** The most seconds that one `advance` simulates: 0.25. */
  maxCatchUp?: number;
}

/** Their numbers, or their names in the level's `layer_names`. All, unless given. */
export type Layers = readonly (number | string)[];

export interface Search {
  layers?: Layers;
  /** The greatest distance: any. */
  reach?: number;
}

export interface Found {
  id: ShapeId;
  distance: number;
}

interface Handles {
  native: Native;
  level: Pointer;
  sim: Pointer;
}

const NO_NODE = -1;
const LAST_TICK = 2_000_000_000;
const WITH_POSITIONS = 1 << 12;
const MOST_TRAIL_POINTS = 128;
const FIRST_ROOM = 256;

function free({ native, level, sim }: Handles): void {
  if (sim !== 0) native.call.mf_sim_free(sim);
  native.call.mf_level_unref(level);
}

const forgotten = new FinalizationRegistry(free);
const outOfMemory = () => new MayflyError("memory", "Mayfly has run out of memory");
const numbersOf = (level: Level) => new Map(level.nodes.map((node, number) => [node.id, number]));
const bitsOf = <T>(name: string, all: readonly T[], chosen: readonly T[]) =>
  chosen.reduce((bits, choice) => bits | (1 << placeOf(name, all, choice)), 0);

/** Nodes are named by their ids. An id that the level lacks, like any number out of range, is a `RangeError`. */
export class Simulation {
  private readonly native: Native;
  private numbers: Map<string, number>;
  private generation = 0;

  private constructor(
    private readonly handles: Handles,
    private description: Level,
    private readonly options: Options,
  ) {
    this.native = handles.native;
    this.numbers = numbersOf(description);
  }

  /** It is another object after a reload. */
  get level(): Level {
    return this.description;
  }

  /** Starts a level or an export, given as its text or bytes. A bad one is a `MayflyError` with its problems. */
  static async load(source: LevelSource, options: Options = {}): Promise<Simulation> {
    const native = await loadNative();
    const [level, description] = readLevel(native, source);
    const handles = { native, level, sim: 0 };
    try {
      const simulation = new Simulation(handles, description, { ...options });
      simulation.start(options.seed, options.prewarm);
      forgotten.register(simulation, handles, handles);
      return simulation;
    } catch (error) {
      free(handles);
      throw error;
    }
  }

  /** Frees it now, and not when it is collected. Every later call throws, except this one. */
  close(): void {
    if (this.handles.sim === 0) return;
    forgotten.unregister(this.handles);
    free(this.handles);
    this.handles.sim = 0;
    this.generation++;
  }

  // Running

  get tick(): number {
    return Number(this.ask("mf_sim_get_tick"));
  }

  /** In seconds. */
  get time(): number {
    return this.tick / this.level.tickRate;
  }

  get seed(): number {
    return this.ask("mf_sim_get_seed") >>> 0;
  }

  /** The text that `mayfly-cli` prints. */
  get hash(): string {
    return BigInt.asUintN(64, this.act("mf_sim_get_hash")).toString(16).padStart(16, "0");
  }

  get population(): number {
    return this.ask("mf_sim_get_population", NO_NODE);
  }

  /** The shapes of a zone, or of all the zones below a node. */
  populationOf(node: string): number {
    return this.ask("mf_sim_get_population", this.number(node));
  }

  get counts(): Counts {
    return structs.readCounts(this.returned("mf_sim_get_counts"));
  }

  /** Runs one tick. */
  step(): void {
    this.act("mf_sim_step");
  }

  /** Runs the ticks that a frame of this many seconds makes due, and returns how many. */
  advance(seconds: number): number {
    return this.act("mf_sim_advance", seconds);
  }

  /** The blend at which to draw after `advance`. */
  get blend(): number {
    return this.ask("mf_sim_get_blend");
  }

  /** Goes to a time. To go back it starts again from 0, without what the game has done since. */
  seek(seconds: number): void {
    const { tick } = this;
    within("The time", seconds, 0, LAST_TICK / this.level.tickRate);
    const target = this.native.call.mf_level_tick_at(this.handles.level, seconds);
    if (target < tick) this.start(this.seed, false);
    this.act("mf_sim_run_to", target);
  }

  /** Starts a new game. */
  restart(seed = this.seed): void {
    this.ask("mf_sim_get_tick");
    this.start(seed, this.options.prewarm);
  }

  /** The events of the kinds in the options, since the last call. */
  takeEvents(): SimulationEvent[] {
    const events = [];
    for (let event = this.ask("mf_sim_next_event"); event !== 0; event = this.ask("mf_sim_next_event"))
      events.push(structs.readEvent(this.native.struct(event), this.level));
    return events;
  }

  // Drawing. A blend is 1 for the current tick, and 0 for the one before.

  poses(blend = 1): Poses {
    const poses = this.act("mf_sim_get_poses", within("The blend", blend, 0, 1)) >>> 0;
    const { generation } = this;
    const isFresh = () => this.generation === generation;
    return new Poses(this.native, poses, isFresh, blend, (name, ...values) => this.query(name, ...values));
  }

  /** A shape at the current tick, unless it is gone. */
  shape(id: ShapeId): Shape | undefined {
    const { native } = this;
    if (this.ask("mf_sim_get_shape", id, native.scratch))
      return structs.readShape(native.struct(native.scratch), this.level);
  }

  /** Its velocity, and how far it is through its life, unless it is gone. */
  motion(id: ShapeId): { velocity: number[]; progress: number } | undefined {
    const { scratch } = this.native;
    const read = this.native.struct(scratch);
    if (this.ask("mf_sim_get_motion", id, scratch, scratch + 12))
      return { velocity: read.floats(3), progress: read.float() };
  }

  /** Fills `points` with up to 128 places, from where a shape is to its trail's end. It is false if the shape is gone. */
  trail(id: ShapeId, points: Float32Array, blend = 1): boolean {
    const { native } = this;
    const count = Math.floor(within("The number of points", points.length / 3, 2, MOST_TRAIL_POINTS));
    if (!this.ask("mf_sim_get_trail", id, within("The blend", blend, 0, 1), native.scratch, count)) return false;
    points.set(new Float32Array(native.memory.buffer, native.scratch, 3 * count));
    return true;
  }

  /** How all the shapes of a zone are drawn. */
  look(zone: string): Look {
    return structs.readLook(this.returned("mf_sim_get_look", this.zone(zone)));
  }

  node(node: string, blend = 1): NodeState {
    return structs.readNodeState(this.returned("mf_sim_get_node", this.number(node), within("The blend", blend, 0, 1)));
  }

  shapeName(shape: number): string {
    return this.native.text(this.native.call.mf_level_get_shape_name(this.ask("mf_sim_get_level"), shape));
  }

  materialName(material: number): string {
    return this.native.text(this.native.call.mf_level_get_material_name(this.ask("mf_sim_get_level"), material));
  }

  // Queries. They see the current tick, and change nothing.

  /** The shapes whose centres are in a sphere, oldest first. */
  findInSphere(centre: Vector, radius: number, { layers }: Pick<Search, "layers"> = {}): ShapeId[] {
    within("The radius", radius, 0, Infinity);
    return this.findAll("mf_sim_find_in_sphere", this.point(0, centre), radius, this.layerBits(layers));
  }

  /** Likewise, in the box along the axes that has these opposite corners. */
  findInBox(low: Vector, high: Vector, { layers }: Pick<Search, "layers"> = {}): ShapeId[] {
    return this.findAll("mf_sim_find_in_box", this.point(0, low), this.point(1, high), this.layerBits(layers));
  }

  /** The shape whose centre is nearest. */
  findNearest(point: Vector, search: Search = {}): Found | undefined {
    return this.findOne("mf_sim_find_nearest", [point], search);
  }

  /** The first shape whose bounding sphere the ray meets. */
  findAlongRay(origin: Vector, direction: Vector, search: Search = {}): Found | undefined {
    return this.findOne("mf_sim_find_along_ray", [origin, direction], search);
  }

  // Acting. Those that take a shape say whether it was still there.

  /** Makes one spawn, from the main zone unless told, and returns its focal shape if it fits. */
  spawn(zone?: string): ShapeId | undefined {
    return BigInt.asUintN(64, this.act("mf_sim_spawn", zone === undefined ? NO_NODE : this.zone(zone))) || undefined;
  }

  kill(id: ShapeId): boolean {
    return this.act("mf_sim_kill", id) !== 0;
  }

  startDying(id: ShapeId, seconds: number): boolean {
    return this.act("mf_sim_start_dying", id, within("The duration", seconds, 0, 1e9)) !== 0;
  }

  destroyRandom(): ShapeId | undefined {
    return BigInt.asUintN(64, this.act("mf_sim_destroy_random")) || undefined;
  }

  setTag(id: ShapeId, tag: bigint): boolean {
    return this.act("mf_sim_set_tag", id, tag) !== 0;
  }

  /** Uses a node at the next tick. */
  use(node: string): void {
    this.act("mf_sim_use", this.number(node));
  }

  /** Uses, at the next tick, the nodes that listen for an event. */
  emit(name: string): void {
    this.native.lend(name, (text) => this.act("mf_sim_emit", text));
  }

  flag(name: string): boolean {
    return this.native.lend(name, (text) => this.ask("mf_sim_get_flag", text)) !== 0;
  }

  setFlag(name: string, value: boolean): void {
    this.native.lend(name, (text) => this.act("mf_sim_set_flag", text, +value));
  }

  /** In spawns a second. */
  setRate(zone: string, rate: number): void {
    this.act("mf_sim_set_rate", this.zone(zone), rate);
  }

  get creationRate(): number {
    return this.ask("mf_sim_get_creation_rate");
  }

  set creationRate(rate: number) {
    this.act("mf_sim_set_creation_rate", rate);
  }

  get destructionRate(): number {
    return this.ask("mf_sim_get_destruction_rate");
  }

  set destructionRate(rate: number) {
    this.act("mf_sim_set_destruction_rate", rate);
  }

  setEnabled(node: string, enabled: boolean): void {
    this.act("mf_sim_set_enabled", this.number(node), +enabled);
  }

  /** Sets each part that is given, in the parent's frame. Angles are degrees. */
  moveNode(node: string, to: { position?: Vector; rotation?: Vector; scale?: Vector }): void {
    const parts = [to.position, to.rotation, to.scale].map((vector, part) => {
      const start = this.native.scratch + 24 * part;
      for (let axis = 0; vector && axis < 3; axis++)
        this.native.view.setFloat64(start + 8 * axis, within("A coordinate", vector[axis], -1e9, 1e9), true);
      return vector ? start : 0;
    });
    this.act("mf_sim_move_node", this.number(node), ...parts);
  }

  /** Makes triggers wait, whenever one of these parts starts on a node, until its event's `hold` is released. */
  hold(node: string, parts: readonly HeldPart[]): void {
    this.act("mf_sim_hold", this.number(node), bitsOf("A part", structs.HELD_PARTS, parts));
  }

  release(hold: bigint): boolean {
    return this.act("mf_sim_release", hold) !== 0;
  }

  /** While a node is vetoed, the condition of its use fails. */
  veto(node: string, vetoed: boolean): void {
    this.act("mf_sim_veto", this.number(node), +vetoed);
  }

  // Snapshots

  /** A lasting one carries the level, so that `reload` can take it into any later version of that. */
  save({ lasting = false } = {}): Uint8Array {
    const snapshot = this.act(lasting ? "mf_sim_take_lasting_snapshot" : "mf_sim_take_snapshot");
    if (snapshot === 0) throw outOfMemory();
    try {
      const read = this.native.struct(snapshot);
      return this.native.bytes(read.unsigned(), read.unsigned()).slice();
    } finally {
      this.native.call.mf_snapshot_free(snapshot);
    }
  }

  /** A snapshot that is damaged or of another level is a `MayflyError`, and the running game goes on. */
  restore(snapshot: Uint8Array): void {
    const { native } = this;
    if (!native.lend(snapshot, (copy, size) => this.act("mf_sim_restore", copy, size, native.scratch)))
      throw readFailure(native, native.scratch);
  }

  /**
   * Goes on in an edited level, from the running game or from a snapshot, and returns a sentence for each thing that it
   * could not keep. If it throws, the running game goes on in the old level.
   */
  reload(source: LevelSource, snapshot?: Uint8Array): string[] {
    const { native, handles, sim } = this;
    const [list, failure] = [native.scratch, native.scratch + 8];
    let [spare, description] = readLevel(native, source);
    const call = (data: Pointer, size: number) => native.call.mf_sim_reload(sim, spare, data, size, list, failure);

    try {
      this.generation++;
      if (!(snapshot ? native.lend(snapshot, call) : call(0, 0))) throw readFailure(native, failure);
      [handles.level, spare] = [spare, handles.level];
      this.description = description;
      this.numbers = numbersOf(description);
      return takeProblems(native, native.struct(list).unsigned()).map((loss) => loss.message);
    } finally {
      native.call.mf_level_unref(spare);
    }
  }

  private point(place: number, vector: Vector): Pointer {
    return this.native.writeFloats(this.native.scratch + 12 * place, vector, 3);
  }

  private layerBits(layers: Layers | undefined): number {
    const level = this.ask("mf_sim_get_level");
    const numberOf = (layer: number | string) => {
      if (typeof layer === "number") return within("A layer", layer, 0, 31);
      const number = this.native.lend(layer, (name) => this.native.call.mf_level_find_layer(level, name));
      if (number < 0) throw new RangeError(`The level has no layer “${layer}”`);
      return number;
    };
    return layers?.reduce<number>((bits, layer) => bits | (1 << numberOf(layer)), 0) ?? -1;
  }

  private findAll(name: string, ...region: number[]): ShapeId[] {
    const { native } = this;
    const find = (room: number): ShapeId[] =>
      native.withRoom(8 * room, (found) => {
        const count = this.query(name, ...region, found, room);
        return count > room ? find(count) : [...new BigUint64Array(native.memory.buffer, found, count)];
      });
    return find(FIRST_ROOM);
  }

  private findOne(name: string, vectors: Vector[], { layers, reach = Infinity }: Search): Found | undefined {
    const points = vectors.map((vector, place) => this.point(place, vector));
    const distance = this.native.scratch + 24;
    const id = this.query(name, ...points, within("The reach", reach, 0, Infinity), this.layerBits(layers), distance);
    if (id !== 0n) return { id: BigInt.asUintN(64, id), distance: this.native.struct(distance).float() };
  }

  private start(seed: number | undefined, prewarm = true): void {
    const { native, level } = this.handles;
    const { capacity, events = [], maxCatchUp } = this.options;
    const { scratch, view } = native;
    const kinds = bitsOf("An event", structs.EVENT_KINDS, events);

    native.call.mf_sim_options_default(scratch, level);
    if (seed !== undefined) view.setUint32(scratch, within("The seed", seed, 0, 2 ** 32 - 1), true);
    if (capacity !== undefined) view.setUint32(scratch + 4, within("The capacity", capacity, 1, 64_000_000), true);
    view.setUint32(scratch + 8, kinds && kinds | WITH_POSITIONS, true);
    view.setUint32(scratch + 12, +prewarm, true);
    if (maxCatchUp !== undefined) view.setFloat64(scratch + 16, within("maxCatchUp", maxCatchUp, 0.001, 1e9), true);

    const sim = native.call.mf_sim_new(level, scratch);
    if (sim === 0) throw outOfMemory();
    if (this.handles.sim !== 0) native.call.mf_sim_free(this.handles.sim);
    this.handles.sim = sim;
    this.generation++;
  }

  private get sim(): Pointer {
    if (this.handles.sim === 0) throw new MayflyError("closed", "This simulation is closed");
    return this.handles.sim;
  }

  /** Makes a call that leaves poses as they are. */
  private ask(name: string, ...values: (number | bigint)[]) {
    return this.native.call[name](this.sim, ...values);
  }

  private act(name: string, ...values: (number | bigint)[]) {
    this.generation++;
    return this.query(name, ...values);
  }

  /** Like `ask`, for a call that needs memory. */
  private query(name: string, ...values: (number | bigint)[]) {
    const result = this.ask(name, ...values);
    if (this.ask("mf_sim_is_out_of_memory")) throw outOfMemory();
    return result;
  }

  /** WebAssembly returns a struct through a pointer that comes first. */
  private returned(name: string, ...values: number[]) {
    this.native.call[name](this.native.scratch, this.sim, ...values);
    return this.native.struct(this.native.scratch);
  }

  private number(id: string): number {
    const node = this.numbers.get(id);
    if (node === undefined) throw new RangeError(`The level has no node “${id}”`);
    return node;
  }

  private zone(id: string): number {
    const node = this.number(id);
    if (!/^(sphere|box|cylinder|composite)_zone$/.test(this.level.nodes[node].type))
      throw new RangeError(`“${id}” is not a spawn zone`);
    return node;
  }
}
