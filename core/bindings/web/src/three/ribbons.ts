// Trails, as strips that face the viewer, and thin and fade towards their tails.

import * as THREE from "three";
import { type Backdrop, SHADER_END, type Shine } from "./backdrop.js";
import type { Item } from "./batch.js";

export const TRAIL_POINTS = 12;
export const MOST_TRAILS = 4000;
const CORNERS = 2 * TRAIL_POINTS;

const [point, along, sight] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
const color = new THREE.Color();

export class Ribbons extends THREE.Mesh<THREE.BufferGeometry, THREE.Material> {
  private used = 0;
  private readonly places = new THREE.BufferAttribute(new Float32Array(3 * CORNERS * MOST_TRAILS), 3);
  private readonly colors = new THREE.BufferAttribute(new Float32Array(4 * CORNERS * MOST_TRAILS), 4);

  constructor(backdrop: Backdrop, shine: Shine) {
    super(
      new THREE.BufferGeometry(),
      new THREE.MeshBasicMaterial({
        vertexColors: true,
        transparent: true,
        depthWrite: false,
        side: THREE.DoubleSide,
        forceSinglePass: true,
      }),
    );
    const ending = backdrop.adapt(this.material, shine, shine === "lit" ? "1.0" : "0.5 * gl_FragColor.a");
    this.material.onBeforeCompile = (shader) => {
      shader.fragmentShader = shader.fragmentShader.replace(SHADER_END, ending);
    };
    this.material.customProgramCacheKey = () => ending;

    const indices = [];
    for (let corner = 0; corner < CORNERS * MOST_TRAILS; corner++)
      if (corner % CORNERS < CORNERS - 2) indices.push(corner, corner + 1, corner + 2);
    this.geometry.setIndex(indices).setAttribute("position", this.places).setAttribute("color", this.colors);
    this.geometry.boundingSphere = new THREE.Sphere();
    this.frustumCulled = false;
    this.renderOrder = shine === "glow" ? 2 : 1;
  }

  append(points: Float32Array, width: number, item: Item, eye: THREE.Vector3): void {
    color.setRGB(item.colors[0] / 255, item.colors[1] / 255, item.colors[2] / 255, THREE.SRGBColorSpace);
    for (let step = 0; step < TRAIL_POINTS; step++) {
      const left = 1 - step / (TRAIL_POINTS - 1);
      along.fromArray(points, 3 * Math.min(step + 1, TRAIL_POINTS - 1));
      along.sub(point.fromArray(points, 3 * Math.max(step - 1, 0)));
      point.fromArray(points, 3 * step);
      const aside = along.cross(sight.subVectors(eye, point)).setLength(0.5 * width * left * (1.4 - 0.4 * left));

      for (let side = -1; side < 2; side += 2, this.used++) {
        this.places.setXYZ(this.used, point.x + side * aside.x, point.y + side * aside.y, point.z + side * aside.z);
        this.colors.setXYZW(this.used, color.r, color.g, color.b, item.opacity * left);
      }
    }
  }

  /** Shows what was appended since the last call. */
  finish(): void {
    this.geometry.setDrawRange(0, (this.used / CORNERS) * 3 * (CORNERS - 2));
    this.visible = this.used > 0;
    for (const attribute of [this.places, this.colors]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.used * attribute.itemSize);
      attribute.needsUpdate = true;
    }
    this.used = 0;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
