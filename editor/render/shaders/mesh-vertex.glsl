// Places a model's triangles.

layout (location = 6) in vec3 position;
layout (location = 7) in vec3 normal;
layout (location = 8) in vec2 vertex_uv; // of a built-in shape: its part's number, and whether it is curved
layout (location = 9) in vec4 vertex_color;

out vec4 surface; // the normal, and the material
out vec4 to_eye;  // and whether the part is curved
flat out vec4 color;

#if COATED
out vec3 place;
out vec2 uv;
out vec4 coat;
#elif QUAD || TEXTURED
out vec3 own_place;
out vec3 own_normal;
#endif
#if SURFACE
flat out vec2 frame;
#endif

void main ()
{
  mat3 axes = instance_axes ();
  vec3 seen = instance_centre () + axes * position;

  // Cofactors keep normals upright on a stretched prop. The last term gives the edge of a flat one a normal too.
  mat3 cofactors = mat3 (cross (axes[1], axes[2]), cross (axes[2], axes[0]), cross (axes[0], axes[1]));
  vec3 upright = cofactors * normal * (dot (cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0);
  surface = vec4 (normalize (upright + vec3 (0.0, 0.0, 1e-18)), instance_material ());

#if COATED
  surface.xyz *= step (0.5, dot (normal, normal));
  to_eye = vec4 (towards_eye (seen), 0.6);
  color = first_color;
  place = seen;
  uv = vertex_uv;
  coat = vec4 (vertex_color.rgb * vertex_color.rgb, vertex_color.a);
#else
  to_eye = vec4 (towards_eye (seen), vertex_uv.y);
  color = vec4 (vertex_uv.x < 0.5 ? first_color.rgb : vertex_uv.x < 1.5 ? second_color.rgb : third_color.rgb, first_color.a);
#if QUAD || TEXTURED
  own_place = position;
  own_normal = normal;
#endif
#endif
#if SURFACE
  frame = floor (vec2 (second_color.a, third_color.a) * 255.0 + 0.5);
#endif
  place_in_map (position);
  gl_Position = to_clip * vec4 (seen, 1.0);
}
