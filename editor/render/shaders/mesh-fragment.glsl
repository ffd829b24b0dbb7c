// Colours and lights a model's triangles.

in vec4 surface;
in vec4 to_eye;
flat in vec4 color;

#if COATED
in vec3 place;
in vec2 uv;
in vec4 coat;

uniform float cutoff;
uniform float finish;
uniform vec3 emission;
#elif QUAD || TEXTURED
in vec3 own_place;
in vec3 own_normal;
#endif
#if SURFACE
flat in vec2 frame;
#else
const vec2 frame = vec2 (0.0);
#endif

out vec4 result;

vec3 find_normal ()
{
#if COATED
  vec3 face = normalize (cross (dFdx (place), dFdy (place)) * 1e6);

  return dot (surface.xyz, surface.xyz) < 0.01 ? face : normalize (gl_FrontFacing ? surface.xyz : -surface.xyz);
#elif QUAD
  return gl_FrontFacing ? surface.xyz : -surface.xyz;
#else
  return normalize (surface.xyz);
#endif
}

#if COATED || SURFACE
// A picture is wrapped once around what is curved, and laid on each flat face.
vec4 find_texel ()
{
#if !TEXTURED
  return vec4 (1.0);
#elif COATED || QUAD
#if QUAD
  vec2 uv = vec2 (0.5 + own_place.x, 0.5 - own_place.y);
#endif
  return read_picture (uv, frame, dFdx (uv), dFdy (uv));
#else
  vec3 p = own_place, lean = abs (own_normal), side = sign (own_normal);
  vec2 laid = lean.y > max (lean.x, lean.z) ? vec2 (p.x, p.z * side.y)
              : lean.x > lean.z             ? vec2 (-p.z * side.x, -p.y)
                                            : vec2 (p.x * side.z, -p.y);
  float down = abs (normalize (own_normal).y - normalize (p).y) < 0.02 ? -asin (normalize (p).y) / 3.14159 : -p.y;
  vec2 uv = 0.5 + (to_eye.w > 0.5 ? vec2 (atan (p.x, p.z) / 6.28319, down) : laid);
  vec2 along_x = dFdx (uv), along_y = dFdy (uv);

  // The jump at the seam is no reason to blur.
  return read_picture (uv, frame, along_x - round (along_x), along_y - round (along_y));
#endif
}

vec4 paint_own (vec3 normal)
{
  vec4 texel = find_texel ();

#if COATED
#if !(SURFACE && TEXTURED)
  texel *= vec4 (sqrt (coat.rgb), coat.a);
#endif
#else
  const float finish = 0.0;
  const vec3 emission = vec3 (0.0);
#endif
#if CUT
  if (texel.a < cutoff)
    discard;
#endif

  vec4 own = vec4 (color.rgb * texel.rgb, color.a * mix (1.0, texel.a, alpha_counts));

#if !UNLIT
  own.rgb = shade (normal, to_eye.xyz, own.rgb, finish, to_eye.w);
  own.rgb = sqrt (min (own.rgb * own.rgb + emission, 1.0));
#endif
#if SURFACE
  return adds > 0.5 ? glow (own.rgb, own.a, 0.7 * texel.a) : vec4 (own.rgb, 1.0) * own.a;
#elif UNLIT
  return abs (surface.w - GLOW) < 0.5 ? glow (own.rgb, own.a, 0.5) : vec4 (own.rgb, 1.0) * own.a;
#else
  return vec4 (own.rgb, 1.0) * own.a;
#endif
}
#endif

void main ()
{
#if CASTS && QUAD
  result = cast_shadow (color.a * (surface.w > SMOKE - 0.5 ? 0.6 * spot (2.0 * own_place.xy) : 1.0));
#elif CASTS
  result = cast_shadow (color.a);
#elif COATED || SURFACE
  result = paint_own (find_normal ());
#elif QUAD && UNLIT
  float cover = surface.w > GLOW - 0.5 ? spot (2.0 * own_place.xy) : 1.0;

  result = shine (color, surface.w, cover, surface.w > GLOW - 0.5 ? cover : 0.8);
#else
  result = paint (find_normal (), to_eye.xyz, color, surface.w, to_eye.w);
#endif
#if RECEIVES
  result.rgb *= 1.0 - 0.55 * darkness (in_map, 0.0) * smoothstep (0.1, 0.6, dot (find_normal (), sky));
#endif
}
