// The ground's grid, which follows the camera and fades with distance, as the editor's does.

import * as THREE from "three";

const vertexShader = `
  varying vec2 place, fromMiddle;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    place = world.xz;
    fromMiddle = position.xz;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

const fragmentShader = `
  uniform vec3 ink;
  uniform float spacing, strength;
  varying vec2 place, fromMiddle;

  vec2 near(vec2 gap) { return 1.0 - min(abs(gap) / fwidth(place), 1.0); }
  float lines(float apart) {
    vec2 cover = near(place - apart * round(place / apart)) * (1.0 - smoothstep(0.1, 0.4, fwidth(place) / apart));
    return max(cover.x, cover.y);
  }

  void main() {
    vec2 axes = near(place);
    float inside = max(1.0 - dot(fromMiddle, fromMiddle), 0.0);
    vec4 color = vec4(ink, max(strength * lines(spacing), min(strength + 0.15, 0.2) * lines(10.0 * spacing)));
    if (axes.x > 0.0) color = vec4(0.26, 0.52, 0.94, 0.5 * axes.x);
    if (axes.y > 0.0) color = vec4(0.94, 0.27, 0.33, 0.5 * axes.y);
    gl_FragColor = vec4(color.rgb, color.a * inside * inside);
  }`;

/** Lines have faded away by the time that this many would fit in the camera's distance. */
const MOST_CELLS = 110;

export class Grid extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  constructor() {
    const uniforms = { ink: { value: new THREE.Color() }, spacing: { value: 1 }, strength: { value: 0 } };
    super(
      new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
      new THREE.ShaderMaterial({
        uniforms,
        vertexShader,
        fragmentShader,
        transparent: true,
        depthWrite: false,
        side: THREE.DoubleSide,
        forceSinglePass: true,
      }),
    );
    this.renderOrder = -1;
  }

  setInk(color: string): void {
    this.material.uniforms.ink.value.set(color).convertLinearToSRGB();
  }

  /** It lies a little low, since a floor on the ground would flicker with it. */
  follow(target: THREE.Vector3, distance: number): void {
    const spacing = 10 ** Math.ceil(Math.log10(distance / MOST_CELLS));
    this.position.set(target.x, -0.0015 * distance, target.z);
    this.scale.setScalar(1.3 * distance);
    this.material.uniforms.spacing.value = spacing;
    this.material.uniforms.strength.value = 0.15 * Math.log10((MOST_CELLS * spacing) / distance);
  }
}
