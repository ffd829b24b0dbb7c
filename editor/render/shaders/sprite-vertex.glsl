// Makes one point of a small shape, and gives it the viewer's axes in the shape's own space.

flat out vec4 right; // and the point's width, in the shape's units
flat out vec4 up;    // and the pixels in one such unit
flat out vec4 colors[PARTS];
flat out vec4 back;  // and the material

void main ()
{
  mat3 axes = instance_axes ();
  vec3 centre = instance_centre ();
  float size = length (axes[0]);
  float pixels = size * pixels_per_metre (centre);
  float width = 2.0 * RADIUS * pixels + 1.0;
  vec3 z = towards_eye (centre);
  vec3 x = normalize (vec3 (z.z, 0.0, -z.x));

  right = vec4 (x * axes / size, width / pixels);
  up = vec4 (cross (z, x) * axes / size, pixels);
  back = vec4 (z * axes / size, instance_material ());
  colors[0] = first_color;
#if PARTS > 1
  colors[1] = second_color;
#endif
#if PARTS > 2
  colors[2] = third_color;
#endif
  gl_PointSize = width;
  gl_Position = to_clip * vec4 (centre, 1.0);
}
