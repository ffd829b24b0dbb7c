// The canvas: its camera, lights and ground.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Simulation } from "../src/index.js";
import { Grid } from "./grid.js";

const MOST_SAMPLES = 4000;
const STRAY_SHARE = 0.015;
const LEAST_RADIUS = 2.5;
const UNIT_BOX = new THREE.Box3().setFromArray([-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]);

/** A pale sky above a darker floor, for metals to mirror. */
function makeSurroundings(): THREE.Texture {
  const [width, height] = [64, 32];
  const shades = new Uint8Array(4 * width * height).map((_, place) => {
    const up = Math.floor(place / 4 / width) / height;
    return place % 4 === 3 ? 255 : 30 + 110 * THREE.MathUtils.smoothstep(up, 0.35, 0.6);
  });
  const texture = new THREE.DataTexture(shades, width, height);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.needsUpdate = true;
  return texture;
}

export function cornersOf({ min, max }: THREE.Box3): THREE.Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new THREE.Vector3(x, y, z))),
  );
}

/** Points that hold a sample of the shapes, less the few that are farthest out, and the props and spawn zones. */
export function outline(simulation: Simulation): THREE.Vector3[] {
  const { count, position } = simulation.poses();
  const points: THREE.Vector3[] = [];
  const mean = new THREE.Vector3();

  for (let row = 0; row < count; row += Math.floor(count / MOST_SAMPLES) + 1)
    points.push(new THREE.Vector3(...position.map((axis) => axis[row])));
  for (const point of points) mean.addScaledVector(point, 1 / points.length);
  points.sort((a, b) => a.distanceToSquared(mean) - b.distanceToSquared(mean));
  points.length -= Math.floor(points.length * STRAY_SHARE);

  const widest = Math.max(2 * new THREE.Box3().setFromPoints(points).getSize(mean).length(), 20);
  for (const { id, type } of simulation.level.nodes) {
    const matrix = new THREE.Matrix4().fromArray(simulation.node(id).matrix);
    if (!/^(prop|(box|sphere|cylinder)_zone)$/.test(type) || matrix.getMaxScaleOnAxis() > widest) continue;
    points.push(...cornersOf(UNIT_BOX).map((corner) => corner.applyMatrix4(matrix)));
  }
  return points.filter((point) => Number.isFinite(point.lengthSq()));
}

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(38);
  readonly controls: OrbitControls;
  private readonly grid = new Grid();
  /** What stays in view as the window changes, until the viewer moves the camera. */
  private framed?: THREE.Vector3[];

  constructor(private readonly renderer: THREE.WebGLRenderer) {
    // The key light and the fill turn with the viewer, as the editor's do.
    const [key, fill] = [new THREE.DirectionalLight(0xfff8ec, 2.3), new THREE.DirectionalLight(0xd0dcff, 0.5)];
    key.position.set(-0.42, 0.7, 0.577);
    fill.position.set(0.87, -0.1, 0.48);
    this.camera.add(key, key.target, fill, fill.target);
    this.scene.add(this.camera, this.grid, new THREE.HemisphereLight(0xdde6ff, 0x8a868c, 0.7));
    this.scene.environment = makeSurroundings();
    this.scene.environmentIntensity = 0.6;
    this.controls = new OrbitControls(this.camera, renderer.domElement);
    this.controls.addEventListener("start", () => {
      this.framed = undefined;
    });
    this.resize();
  }

  setColors(background: string, ink: string): void {
    this.scene.background = new THREE.Color(background);
    this.grid.setInk(ink);
  }

  resize(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    if (this.framed !== undefined) this.frame(this.framed);
  }

  /** Looks at these points from where the editor would. */
  frame(points: THREE.Vector3[]): void {
    const box = new THREE.Box3().setFromPoints(points);
    const [middle, size] = [box.getCenter(new THREE.Vector3()), box.getSize(new THREE.Vector3())];
    const pitch = size.y < 0.4 * Math.min(size.x, size.z) ? 42 : 22;
    const back = new THREE.Vector3().setFromSphericalCoords(1, THREE.MathUtils.degToRad(90 - pitch), Math.PI / 6);
    const toView = new THREE.Matrix4().lookAt(back, new THREE.Vector3(), this.camera.up).invert();
    const slope = 0.8 * Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const seen = [new THREE.Vector3(), ...points.map((point) => point.clone().sub(middle).applyMatrix4(toView))];
    const aside = new THREE.Vector3();
    let distance = LEAST_RADIUS / slope / Math.min(this.camera.aspect, 1);

    // Slide each pair of the view's sides in until both touch. Where they then cross is the nearest eye for that pair.
    for (const [axis, lean] of [
      ["x", slope * this.camera.aspect],
      ["y", slope],
    ] as const) {
      const [high, low] = [1, -1].map((sign) =>
        seen.reduce((most, p) => Math.max(most, sign * p[axis] + lean * p.z), 0),
      );
      aside[axis] = (high - low) / 2;
      distance = Math.max(distance, (high + low) / 2 / lean);
    }
    middle.add(aside.applyMatrix4(toView.invert()));
    this.controls.target.copy(middle);
    this.camera.position.copy(middle).addScaledVector(back, distance);
    this.controls.update();
    this.framed = points;
  }

  rayThrough(event: MouseEvent): THREE.Raycaster {
    const raycaster = new THREE.Raycaster();
    const place = new THREE.Vector2((2 * event.clientX) / innerWidth - 1, 1 - (2 * event.clientY) / innerHeight);
    raycaster.setFromCamera(place, this.camera);
    return raycaster;
  }

  render(): void {
    const distance = this.controls.getDistance();
    Object.assign(this.camera, { near: distance / 100, far: distance * 500 }).updateProjectionMatrix();
    this.grid.follow(this.controls.target, distance);
    this.renderer.render(this.scene, this.camera);
  }
}
