// Makes one plain point of a shape that is too small to have a form.

flat out vec4 color;

void main ()
{
  vec3 centre = instance_centre ();

  color = vec4 (first_color.rgb * 0.82 + 0.02, first_color.a);
  gl_PointSize = max (length (row_x.xyz) * pixels_per_metre (centre), 1.0);
  gl_Position = to_clip * vec4 (centre, 1.0);
}
