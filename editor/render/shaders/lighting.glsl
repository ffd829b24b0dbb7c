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

uniform vec3 canvas;

const float GLOW = 4.0, SMOKE = 5.0; // as in MfMaterial

// In these, `core` runs from 0 at the outline to 1 in the middle, and the result is premultiplied.

// Light that is added to a pale canvas cannot be seen. There it covers most of what is behind it, in a deeper shade
// towards its outline: amber for a warm colour and blue for a cool one. Where it piles up it still grows brighter.
vec4 glow (vec3 color, float cover, float core)
{
  float peak = max (max (color.r, color.g), max (color.b, 0.001));
  float heat = core * core * core;
  vec3 hue = color / peak;
  float pale = smoothstep (0.5, 0.95, dot (hue, vec3 (0.3, 0.59, 0.11)));
  vec3 loss = mix (vec3 (0.55, 0.42, 0.18), vec3 (0.0, 0.36, 0.6), clamp (5.0 * (hue.r - hue.b), 0.0, 1.0));
  vec3 deep = hue * mix (hue, vec3 (1.0), 0.5) * (1.0 - pale * loss);
  vec3 hot = min (hue * (2.4 - 1.4 * hue), 1.0);
  float strength = min (1.25 * cover, 1.0) * peak;

  return rim < 0.0 ? vec4 (mix (deep, hot, core * core * (0.9 - 0.55 * pale)) * 0.94, 0.82) * strength
                   : vec4 (color + 0.12 * peak * heat * heat, 0.0) * cover;
}

// Snow on a pale canvas, and soot on a dark one, are parted from it towards their outlines.
vec4 veil (vec3 color, float cover, float core)
{
  float likeness = 1.0 - smoothstep (0.1, 0.5, distance (color, canvas));
  vec3 shift = rim < 0.0 ? vec3 (-0.34, -0.29, -0.2) : vec3 (0.13, 0.13, 0.14);

  return vec4 (color + shift * likeness * (1.0 - 0.55 * core * core), 1.0) * cover;
}

vec4 shine (vec4 color, float material, float cover, float core)
{
  if (abs (material - GLOW) < 0.5)
    return glow (color.rgb, color.a * cover, core);
  return veil (color.rgb, color.a * cover, core);
}

// A soft round spot, at `place` from -1 to 1.
float spot (vec2 place)
{
  float inside = max (1.0 - dot (place, place), 0.0);

  return inside * inside;
}

// A built-in material on a solid. Smoke and glow thin out where a curved one turns away.
vec4 paint (vec3 normal, vec3 to_eye, vec4 color, float material, float curved)
{
#if UNLIT
  float facing = abs (dot (normal, to_eye));

  return shine (color, material, mix (1.0, facing * facing * (3.0 - 2.0 * facing), curved * step (GLOW - 0.5, material)),
                facing * mix (0.6, 0.7, curved));
#else
  return vec4 (shade (normal, to_eye, color.rgb, material, curved), 1.0) * color.a;
#endif
}

#if COATED || SURFACE
uniform sampler2D picture;
uniform vec2 frames;
uniform float alpha_counts;
uniform float adds;

// Keeps half a texel within one frame of a flipbook. A picture of one frame may repeat.
vec4 read_picture (vec2 uv, vec2 frame, vec2 along_x, vec2 along_y)
{
#if TEXTURED && SURFACE
  vec2 margin = 0.5 * frames / vec2 (textureSize (picture, 0));

  uv = frames.x * frames.y > 1.0 ? (frame + clamp (uv, margin, 1.0 - margin)) / frames : uv;
  return textureGrad (picture, uv, along_x / frames, along_y / frames);
#elif TEXTURED
  return texture (picture, uv);
#else
  return vec4 (1.0);
#endif
}
#endif

#if CASTS || RECEIVES
in vec3 in_map;
#endif

#if CASTS
uniform vec4 shadow_cube;
uniform float is_prop;

vec4 cast_shadow (float cover)
{
  float height = in_map.z - 0.5 + shadow_cube.y / shadow_cube.w;
  float on_ground = step (0.0005, height) * (0.3 + 0.7 / (1.0 + 25.0 * abs (height)));

  return cover * mix (vec4 (1.0, clamp (in_map.z, 0.0, 1.0), 0.0, 0.0), vec4 (0.0, 0.0, on_ground, 0.0), is_prop);
}
#endif
