// A simulation as an object of a three.js scene.

import * as THREE from "three";
import { type Level, type Look, MayflyError, type Simulation } from "../index.js";
import { Backdrop, type Shine } from "./backdrop.js";
import { Batch, Item } from "./batch.js";
import { type AssetOptions, Looks } from "./looks.js";
import { MOST_TRAILS, Ribbons, TRAIL_POINTS } from "./ribbons.js";

export type { AssetOptions };

const item = new Item();
const [position, scale, eye] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
const [rotation, facing] = [new THREE.Quaternion(), new THREE.Quaternion()];
const trail = new Float32Array(3 * TRAIL_POINTS);

/** Draws a simulation's shapes, trails and props, in your scene's lights. It does not run the simulation. */
export class LevelObject extends THREE.Group {
  private readonly shapes = new Map<number, Batch>();
  private readonly props = new Map<number, Batch>();
  private readonly ribbons = new Map<Shine, Ribbons>();
  private readonly zoneLooks: Look[] = [];

  private constructor(
    readonly simulation: Simulation,
    private readonly level: Level,
    private readonly looks: Looks,
  ) {
    super();
  }

  /** Fetches the level's models and pictures. */
  static async load(simulation: Simulation, options: AssetOptions = {}): Promise<LevelObject> {
    const { level } = simulation;
    const looks = new Looks(level);
    await looks.load(options);
    return new LevelObject(simulation, level, looks);
  }

  /** The level's files that could not be read. Placeholders are drawn for them. */
  get missing(): readonly string[] {
    return this.looks.missing;
  }

  /**
   * Says what colour it is seen against, which is dark until then. Added light cannot be seen on a pale one, so there
   * it is drawn mostly covering. It shows from the next update.
   */
  setBackdrop(color: THREE.ColorRepresentation): void {
    this.looks.backdrop = new Backdrop(color);
    this.dropMeshes();
  }

  /** Call it before each render. Billboards and trails turn to the camera. */
  update(camera: THREE.Camera, blend = this.simulation.blend): void {
    if (this.simulation.level !== this.level)
      throw new MayflyError("stale", "The simulation has been reloaded: load another LevelObject");
    camera.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    item.matrix.copy(this.matrixWorld).invert().multiply(camera.matrixWorld).decompose(eye, facing, scale);
    this.updateProps(blend);
    this.updateShapes(blend);
  }

  /** The id of the first prop along a ray, as last updated. */
  pickProp(raycaster: THREE.Raycaster): string | undefined {
    const [hit] = raycaster.intersectObjects([...this.props.values()]);
    if (hit?.instanceId !== undefined) return this.level.nodes[(hit.object.parent as Batch).rows[hit.instanceId]].id;
  }

  /** The box around each kind of prop that has a model, as last updated. */
  measureScenery(): THREE.Box3[] {
    const meshes = [...this.props.values()].filter((batch) => batch.hasModel).flatMap((batch) => batch.children);
    return meshes.map((mesh) => new THREE.Box3().setFromObject(mesh));
  }

  /** Frees what it holds on the graphics card. The simulation stays open. */
  dispose(): void {
    this.dropMeshes();
    this.looks.dispose();
  }

  private dropMeshes(): void {
    for (const owners of [this.shapes, this.props, this.ribbons]) {
      for (const owner of owners.values()) owner.removeFromParent().dispose();
      owners.clear();
    }
  }

  private batchFor(batches: Map<number, Batch>, shape: number, material: number, faded: boolean): Batch {
    const key = (shape * 65536 + material) * 2 + +faded;
    let batch = batches.get(key);
    if (batch === undefined) {
      const parts = this.looks.partsOf(shape, batches === this.props);
      const paints = parts.map((part) => this.looks.paint(part, shape, material, faded));
      batch = new Batch(parts, paints);
      batches.set(key, batch);
      this.add(batch);
    }
    return batch;
  }

  private ribbonsFor(material: number): Ribbons {
    const shine = this.looks.shineOf(material);
    let ribbons = this.ribbons.get(shine);
    if (ribbons === undefined) {
      ribbons = new Ribbons(this.looks.backdrop, shine);
      this.ribbons.set(shine, ribbons);
      this.add(ribbons);
    }
    return ribbons;
  }

  private lookOf(zone: number): Look {
    this.zoneLooks[zone] ??= this.simulation.look(this.simulation.level.nodes[zone].id);
    return this.zoneLooks[zone];
  }

  private updateProps(blend: number): void {
    const { simulation } = this;
    const states = simulation.level.nodes.map(({ id, type }) =>
      type === "prop" ? simulation.node(id, blend) : undefined,
    );

    for (const batch of this.props.values()) batch.rows.length = 0;
    states.forEach((state, node) => {
      if (state?.enabled) this.batchFor(this.props, state.shape, state.material, false).rows.push(node);
    });
    for (const batch of this.props.values())
      batch.fill((node) => {
        const { matrix = [], color = "" } = states[node] ?? {};
        const bits = Number.parseInt(color.slice(1), 16);
        item.matrix.fromArray(matrix);
        for (let place = 0; place < 9; place++) item.colors[place] = bits >> (16 - 8 * (place % 3));
        item.opacity = 1;
        item.progress = 0;
        return item;
      });
  }

  private updateShapes(blend: number): void {
    const poses = this.simulation.poses(blend);
    const progress = this.looks.hasFlipbooks ? poses.progress : undefined;
    const { size, opacity, shape, material, color, zone, billboard } = poses;
    const [[x, y, z], [qx, qy, qz, qw]] = [poses.position, poses.rotation];
    const trailing: number[] = [];

    const depthOf = (row: number) => position.set(x[row], y[row], z[row]).distanceToSquared(eye);
    const describe = (row: number) => {
      rotation.set(qx[row], qy[row], qz[row], qw[row]);
      if (billboard[row]) rotation.premultiply(facing);
      scale.fromArray(this.lookOf(zone[row]).proportions).multiplyScalar(size[row]);
      item.matrix.compose(position.set(x[row], y[row], z[row]), rotation, scale);
      for (let part = 0; part < 3; part++)
        for (let channel = 0; channel < 3; channel++) item.colors[3 * part + channel] = color[part][4 * row + channel];
      item.opacity = opacity[row];
      item.progress = progress?.[row] ?? 0;
      return item;
    };

    for (const batch of this.shapes.values()) batch.rows.length = 0;
    for (let row = 0; row < poses.count; row++) {
      if (size[row] <= 0 || opacity[row] <= 0) continue;
      const faded = opacity[row] < 1 || this.looks.isBlended(material[row]);
      this.batchFor(this.shapes, shape[row], material[row], faded).rows.push(row);
      if (this.lookOf(zone[row]).trailSeconds > 0 && trailing.length < MOST_TRAILS) trailing.push(row);
    }
    for (const batch of this.shapes.values()) {
      if (batch.isLayered) batch.rows.sort((a, b) => depthOf(b) - depthOf(a));
      batch.fill(describe);
    }

    const { id } = poses;
    for (const row of trailing)
      if (this.simulation.trail(id[row], trail, blend))
        this.ribbonsFor(material[row]).append(trail, size[row] * this.lookOf(zone[row]).trailWidth, describe(row), eye);
    for (const ribbons of this.ribbons.values()) ribbons.finish();
  }
}
