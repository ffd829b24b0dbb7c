// A studio that turns with the viewer: a key light, a fill, and a sky above a darker floor. Vectors are in view space.

uniform vec3 sky;
uniform float rim;

const vec3 KEY = vec3 (-0.42, 0.70, 0.577);
const vec3 FILL = vec3 (0.87, -0.10, 0.48);

// Squaring and a square root stand in for the sRGB curve. A flat face catches a glint all over, so it gets a faint one.
vec3 shade (vec3 normal, vec3 to_eye, vec3 color, float material, float curved)
{
  vec3 albedo = color * color;
  float facing = clamp (dot (normal, to_eye), 0.0, 1.0);
  vec3 mirrored = 2.0 * facing * normal - to_eye;
  float grazing = (1.0 - facing) * (1.0 - facing);

  vec3 light = mix (vec3 (0.13, 0.12, 0.14), vec3 (0.30, 0.33, 0.39), dot (normal, sky) * 0.5 + 0.5)
               + vec3 (0.76, 0.72, 0.65) * max (dot (normal, KEY) * 0.88 + 0.12, 0.0)
               + vec3 (0.12, 0.14, 0.18) * max (dot (normal, FILL), 0.0);

  float sheen = max (dot (mirrored, KEY), 0.0);
  float glint = clamp ((sheen - 0.94) * 22.0, 0.0, 1.0);
  sheen *= sheen;
  sheen *= sheen;
  float height = dot (mirrored, sky);
  float surroundings = 0.16 + 0.5 * smoothstep (-0.35, 0.15, height) + 0.14 * height * height;

  float gloss = min (material, 1.0), metal = max (material - 1.0, 0.0);
  vec3 result = albedo * mix (light, 0.18 * light + surroundings + 0.75 * sheen, metal)
                + gloss * ((0.14 + 0.7 * curved) * glint * glint + surroundings * (0.015 + 0.3 * grazing * grazing))
                + 0.012 * sheen + max (rim, 0.0) * (0.06 + grazing * grazing) * vec3 (0.7, 0.8, 1.0);
  return sqrt (min (result, 1.0) * (1.0 + min (rim, 0.0) * grazing));
}
