// The shapes that are drawn alike: an instanced mesh for each of their parts.

import * as THREE from "three";
import type { Part } from "./looks.js";

/** A shape or a prop, as it is handed to a batch. One object serves for all. */
export class Item {
  readonly matrix = new THREE.Matrix4();
  /** Red, green and blue for each part, from 0 to 255. */
  readonly colors = new Uint8Array(9);
  opacity = 1;
  progress = 0;
}

export class Batch extends THREE.Group {
  /** The rows of poses, or the nodes, that are to be drawn. */
  readonly rows: number[] = [];
  private capacity = 0;
  private meshes: THREE.InstancedMesh<THREE.BufferGeometry, THREE.Material>[] = [];

  constructor(
    private readonly parts: Part[],
    private readonly paints: THREE.Material[],
  ) {
    super();
  }

  /** Whether it shows what is behind it, so that the order of its rows matters. */
  get isLayered(): boolean {
    return this.paints.some((paint) => paint.transparent && paint.blending === THREE.NormalBlending);
  }

  get hasModel(): boolean {
    return this.parts.some((part) => part.coat !== undefined);
  }

  /** Draws `rows`, each as `describe` gives it. */
  fill(describe: (row: number) => Item): void {
    if (this.rows.length > this.capacity) this.grow(2 * this.rows.length);
    const targets = this.meshes.map((mesh, part) => ({
      matrices: mesh.instanceMatrix.array,
      tints: mesh.geometry.attributes.tint.array,
      progress: mesh.geometry.attributes.progress.array,
      color: this.parts[part].color,
    }));

    this.rows.forEach((row, place) => {
      const item = describe(row);
      for (const { matrices, tints, progress, color } of targets) {
        item.matrix.toArray(matrices, 16 * place);
        for (let channel = 0; channel < 3; channel++)
          tints[4 * place + channel] = color === undefined ? 255 : item.colors[3 * color + channel];
        tints[4 * place + 3] = 255 * item.opacity;
        progress[place] = item.progress;
      }
    });
    for (const mesh of this.meshes) {
      mesh.count = this.rows.length;
      mesh.boundingBox = mesh.boundingSphere = null;
      mesh.instanceMatrix.needsUpdate = true;
      mesh.geometry.attributes.tint.needsUpdate = true;
      mesh.geometry.attributes.progress.needsUpdate = true;
    }
    this.visible = this.rows.length > 0;
  }

  dispose(): void {
    this.dropMeshes();
    for (const paint of this.paints) paint.dispose();
  }

  private dropMeshes(): void {
    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
    this.clear();
  }

  private grow(capacity: number): void {
    this.dropMeshes();
    this.capacity = capacity;
    this.meshes = this.parts.map((part, number) => {
      const geometry = part.geometry.clone();
      geometry.setAttribute("tint", new THREE.InstancedBufferAttribute(new Uint8Array(4 * capacity), 4, true));
      geometry.setAttribute("progress", new THREE.InstancedBufferAttribute(new Float32Array(capacity), 1));

      const mesh = new THREE.InstancedMesh(geometry, this.paints[number], capacity);
      mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
      mesh.frustumCulled = false;
      mesh.renderOrder = this.paints[number].depthWrite ? 0 : this.isLayered ? 1 : 2;
      this.add(mesh);
      return mesh;
    });
  }
}
