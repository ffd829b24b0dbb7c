// Colours a trail as if its shape were drawn out along it: a spot stays soft, and what is lit looks like a tube.

in vec4 color;
in vec2 place;
flat in vec2 look; // the material, or the frame of a game's own

out vec4 result;

void main ()
{
  vec2 slope = vec2 (dFdx (place.x), dFdy (place.x));
  float across = clamp (place.x, -1.0, 1.0), height = sqrt (1.0 - across * across);
  float edge = clamp ((1.0 - abs (across)) / (length (slope) + 1e-6) + 0.2, 0.0, 1.0);
  vec3 normal = vec3 (across * normalize (slope + 1e-9), height), to_eye = vec3 (0.0, 0.0, 1.0);

#if SURFACE
  vec4 texel = read_picture (vec2 (0.5 + 0.5 * across, 0.5), look, vec2 (0.5 * slope.x, 0.0), vec2 (0.5 * slope.y, 0.0));
  vec4 own = vec4 (color.rgb * texel.rgb, color.a * edge * mix (1.0, texel.a, alpha_counts));

  own.rgb = UNLIT == 1 ? own.rgb : shade (normal, to_eye, own.rgb, 0.0, 1.0);
  result = adds > 0.5 ? glow (own.rgb, own.a, 0.7 * height) : vec4 (own.rgb, 1.0) * own.a;
#elif UNLIT
  float core = 1.0 - across * across;

  result = shine (color, look.x, look.x > GLOW - 0.5 ? core * height : edge, 0.6 * core * (1.0 - place.y));
#else
  result = paint (normal, to_eye, color, look.x, 1.0) * edge;
#endif
}
