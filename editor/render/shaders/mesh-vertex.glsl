// Places a model's triangles.

layout (location = 6) in vec3 position;
layout (location = 7) in vec3 normal;
layout (location = 8) in vec2 part; // its number, and whether it is curved

out vec4 surface; // the normal, and the material
out vec4 to_eye;  // and whether the part is curved
flat out vec4 color;

void main ()
{
  mat3 axes = instance_axes ();
  vec3 place = instance_centre () + axes * position;

  // Cofactors keep normals upright on a stretched prop. The last term gives the edge of a flat one a normal too.
  vec3 upright = mat3 (cross (axes[1], axes[2]), cross (axes[2], axes[0]), cross (axes[0], axes[1])) * normal;
  surface = vec4 (normalize (upright + vec3 (0.0, 0.0, 1e-18)), instance_material ());
  to_eye = vec4 (towards_eye (place), part.y);
  color = vec4 (part.x < 0.5 ? first_color.rgb : part.x < 1.5 ? second_color.rgb : third_color.rgb, first_color.a);
  gl_Position = to_clip * vec4 (place, 1.0);
}
