// Keeps light, smoke and outlines visible on any background, as the editor's lighting.glsl does.

import * as THREE from "three";

/** Added light; smoke or a plain colour; what is lit; or a game's own unlit material, which is left as it is. */
export type Shine = "glow" | "veil" | "lit" | "own";

export const SHADER_END = "#include <premultiplied_alpha_fragment>";

// The colour is straight and already sRGB. `core` runs from 0 at the outline to 1 in the middle.
const PALE_GLOW = `
  float peak = max(max(gl_FragColor.r, gl_FragColor.g), max(gl_FragColor.b, 0.001));
  vec3 hue = gl_FragColor.rgb / peak;
  float pale = smoothstep(0.5, 0.95, dot(hue, vec3(0.3, 0.59, 0.11)));
  vec3 loss = mix(vec3(0.55, 0.42, 0.18), vec3(0.0, 0.36, 0.6), clamp(5.0 * (hue.r - hue.b), 0.0, 1.0));
  vec3 deep = hue * mix(hue, vec3(1.0), 0.5) * (1.0 - pale * loss);
  vec3 hot = min(hue * (2.4 - 1.4 * hue), 1.0);
  gl_FragColor = vec4(mix(deep, hot, core * core * (0.9 - 0.55 * pale)) * 0.94, 0.82)
    * min(1.25 * gl_FragColor.a, 1.0) * peak;`;

const DARK_RIM = "gl_FragColor.rgb *= sqrt(1.0 - 0.4 * grazing);";
const LIGHT_RIM = `gl_FragColor.rgb =
  sqrt(gl_FragColor.rgb * gl_FragColor.rgb + 0.16 * (0.06 + grazing * grazing) * vec3(0.7, 0.8, 1.0));`;

export class Backdrop {
  private readonly isPale: boolean;
  private readonly vector: string;

  constructor(color: THREE.ColorRepresentation) {
    const { r, g, b } = new THREE.Color(color).convertLinearToSRGB();
    this.isPale = 0.3 * r + 0.59 * g + 0.11 * b > 0.5;
    this.vector = `vec3(${[r, g, b].map((channel) => channel.toFixed(3))})`;
  }

  /** Sets how a material blends, and returns what takes the place of `SHADER_END` in its fragment shader. */
  adapt(material: THREE.Material, shine: Shine, core: string): string {
    const shift = this.isPale ? "vec3(-0.34, -0.29, -0.2)" : "vec3(0.13, 0.13, 0.14)";
    const endings = {
      glow: this.isPale ? PALE_GLOW : `\n${SHADER_END}`,
      veil: `gl_FragColor.rgb += ${shift} * (1.0 - smoothstep(0.1, 0.5, distance(gl_FragColor.rgb, ${this.vector})))
        * (1.0 - 0.55 * core * core);\n${SHADER_END}`,
      lit: `float grazing = (1.0 - core) * (1.0 - core);${this.isPale ? DARK_RIM : LIGHT_RIM}\n${SHADER_END}`,
      own: SHADER_END,
    };

    if (shine === "glow" && this.isPale) material.premultipliedAlpha = true;
    else if (shine === "glow") material.blending = THREE.AdditiveBlending;
    return `float core = ${core};\n${endings[shine]}\n`;
  }
}
