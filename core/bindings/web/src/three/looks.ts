// What each shape is made of, and how each material is painted.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Level, Material, Model } from "../index.js";
import { Backdrop, SHADER_END, type Shine } from "./backdrop.js";

/** One draw of a shape. */
export interface Part {
  geometry: THREE.BufferGeometry;
  /** Which of the shape's three colours it takes, if any. */
  color?: number;
  /** A model's own material. */
  coat?: THREE.Material;
}

export interface AssetOptions {
  /** The URL of the level's folder, with its last slash. */
  folder?: string;
  manager?: THREE.LoadingManager;
}

const QUAD = 6;
const [SHINY, METALLIC, UNLIT, GLOW, SMOKE] = [1, 2, 3, 4, 5];

/** `detail` multiplies the faces around what is round. */
function builtInGeometries(shape: number, detail: number): THREE.BufferGeometry[] {
  const cube = () => new THREE.BoxGeometry();
  const sphere = (radius: number) => new THREE.SphereGeometry(radius, 16 * detail, 10 * detail);
  const capsule = () => new THREE.CapsuleGeometry(0.5, 1, 5 * detail, 16 * detail);
  const [eighth, quarter] = [Math.PI / 4, Math.PI / 2];
  const makers = [
    () => [cube()],
    () => [sphere(0.5)],
    () => [capsule()],
    () => [cube(), sphere(0.675)],
    () => [capsule(), capsule().rotateX(quarter), capsule().rotateZ(quarter)],
    () => [cube().rotateX(eighth), cube().rotateY(eighth), cube().rotateZ(eighth)],
    () => [new THREE.PlaneGeometry()],
    () => [new THREE.CylinderGeometry(0.5, 0.5, 1, 20 * detail)],
    () => [new THREE.ConeGeometry(0.5, 1, 20 * detail, 2 * detail)],
  ];
  return makers[shape]?.() ?? [new THREE.OctahedronGeometry(0.65)];
}

/** A model's meshes in their rest pose, each with its node's transform worked in. */
function modelParts(scene: THREE.Object3D, model: Model): Part[] {
  const parts: Part[] = [];
  scene.scale.multiplyScalar(model.scale);
  scene.updateMatrixWorld();
  scene.traverse((mesh) => {
    if (!(mesh instanceof THREE.Mesh)) return;
    const geometry: THREE.BufferGeometry = mesh.geometry.clone().applyMatrix4(mesh.matrixWorld);
    geometry.morphAttributes = {};
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    if (mesh.matrixWorld.determinant() < 0) {
      const order = geometry.index?.array ?? Array(geometry.attributes.position.count).keys();
      geometry.setIndex([...order].reverse());
    }
    parts.push({ geometry, coat: mesh.material, color: model.tint ? 0 : undefined });
  });
  return parts;
}

/** Lets each instance have its own colour, opacity and frame, and makes glow and smoke soft. */
function teach(material: THREE.Material, softness: string, ending: string, [columns, rows] = [1, 1]): THREE.Material {
  const frame = `float frame = min(floor(progress * ${columns * rows}.0), ${columns * rows - 1}.0);
    vMapUv = (vMapUv + vec2(mod(frame, ${columns}.0), ${rows - 1}.0 - floor(frame / ${columns}.0))) / vec2(${columns}, ${rows});`;
  const vertex = `paint = vec4(pow(tint.rgb, vec3(2.2)), tint.a);
    place = 2.0 * position.xy;
    mat3 axes = mat3(instanceMatrix);
    vec3 upright = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
    facing = dot(normalize(normalMatrix * upright + vec3(0.0, 0.0, 1e-18)), normalize(-mvPosition.xyz));
    ${columns * rows > 1 ? `\n#ifdef USE_MAP\n${frame}\n#endif` : ""}`;
  const shared = "varying vec4 paint; varying vec2 place; varying float facing;\n";

  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute vec4 tint; attribute float progress;\n${shared}${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `$&\n${vertex}\n`,
    );
    shader.fragmentShader = `${shared}${shader.fragmentShader}`
      .replace("#include <alphatest_fragment>", `$&\ndiffuseColor *= paint; diffuseColor.a *= ${softness};`)
      .replace(SHADER_END, ending);
  };
  material.customProgramCacheKey = () => vertex + softness + ending;
  return material;
}

export class Looks {
  /** The files that could not be read. A placeholder is drawn for each. */
  readonly missing: string[] = [];
  backdrop = new Backdrop(0x191b22);
  private readonly parts = new Map<number, Part[]>();
  private readonly textures = new Map<number, THREE.Texture>();
  private readonly entries: Map<number, Material>;

  constructor(private readonly level: Level) {
    this.entries = new Map(level.materials.map((entry) => [entry.material, entry]));
  }

  async load({ folder = "", manager }: AssetOptions): Promise<void> {
    const attempt = (file: string, load: (url: string) => Promise<void>) =>
      load(folder + file.split("/").map(encodeURIComponent).join("/")).catch(() => this.missing.push(file));
    const models = this.level.models.filter((model) => model.shape >= 0);
    const pictures = this.level.materials.filter((entry) => entry.material >= 0 && entry.texture !== "");

    await Promise.all([
      ...models.map((model) =>
        attempt(model.file, async (url) => {
          this.parts.set(model.shape, modelParts((await new GLTFLoader(manager).loadAsync(url)).scene, model));
        }),
      ),
      ...pictures.map((entry) =>
        attempt(entry.texture, async (url) => {
          const texture = await new THREE.TextureLoader(manager).loadAsync(url);
          texture.colorSpace = THREE.SRGBColorSpace;
          this.textures.set(entry.material, texture);
        }),
      ),
    ]);
  }

  get hasFlipbooks(): boolean {
    return this.level.materials.some(({ frames }) => frames[0] * frames[1] > 1);
  }

  isBlended(material: number): boolean {
    return material === GLOW || material === SMOKE || (this.entry(material)?.blend ?? "opaque") !== "opaque";
  }

  shineOf(material: number): Shine {
    if (material === GLOW || this.entry(material)?.blend === "additive") return "glow";
    if (this.entry(material)?.lit === false) return "own";
    return material === UNLIT || material === SMOKE ? "veil" : "lit";
  }

  /** Props are few and large, so they are rounder than shapes. */
  partsOf(shape: number, isProp: boolean): Part[] {
    return (
      this.parts.get(shape) ?? builtInGeometries(shape, isProp ? 3 : 1).map((geometry, color) => ({ geometry, color }))
    );
  }

  /** A new material for one part of the shapes of a kind. */
  paint(part: Part, shape: number, material: number, faded: boolean): THREE.Material {
    const entry = this.entry(material);
    const isSoft = material === GLOW || material === SMOKE;
    const painted = entry === undefined && part.coat !== undefined ? part.coat.clone() : this.plain(material, entry);
    const softness =
      shape === QUAD ? "pow(max(1.0 - dot(place, place), 0.0), 2.0)" : "smoothstep(0.0, 1.0, abs(facing))";

    if (shape === QUAD) Object.assign(painted, { side: THREE.DoubleSide, forceSinglePass: true });
    if (this.isBlended(material)) Object.assign(painted, { transparent: true, depthWrite: false });
    painted.transparent ||= faded;

    const shine = this.shineOf(material);
    const flat = shine === "lit" ? "1.0" : isSoft ? softness : entry ? "0.7 * diffuseColor.a" : "0.8";
    const round = `min(abs(facing), 1.0) * ${shine === "lit" ? "1.0" : "0.7"}`;
    const ending = this.backdrop.adapt(painted, shine, shape === QUAD ? flat : round);
    return teach(painted, isSoft && part.coat === undefined ? softness : "1.0", ending, entry?.frames);
  }

  dispose(): void {
    for (const texture of this.textures.values()) texture.dispose();
    for (const { coat } of [...this.parts.values()].flat())
      for (const value of Object.values(coat ?? {})) if (value instanceof THREE.Texture) value.dispose();
  }

  private entry(material: number): Material | undefined {
    return this.entries.get(material);
  }

  private plain(material: number, entry?: Material): THREE.Material {
    const map = this.textures.get(material) ?? null;
    if (entry ? !entry.lit : material >= UNLIT && material <= SMOKE) return new THREE.MeshBasicMaterial({ map });
    if (material === SHINY) return new THREE.MeshPhongMaterial({ shininess: 90, specular: 0x707070 });
    if (material === METALLIC) return new THREE.MeshStandardMaterial({ metalness: 0.7, roughness: 0.35 });
    return new THREE.MeshLambertMaterial({ map });
  }
}
