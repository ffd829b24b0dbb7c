// Makes one plain point of a shape that is too small to have a form.

flat out vec4 color;
#if UNLIT
flat out float material;
#endif

void main ()
{
  vec3 centre = instance_centre ();
  float width = length (row_x.xyz) * pixels_per_metre (centre);

#if CASTS
  color = first_color * min (width * width / 4.0, 1.0) * (instance_material () > 4.5 ? 0.4 : 1.0);
  gl_PointSize = max (1.3 * width, 2.6);
#else
  color = UNLIT == 1 ? first_color : vec4 (first_color.rgb * 0.82 + 0.02, first_color.a);
  gl_PointSize = max (width, 1.0);
#endif
#if UNLIT
  material = instance_material ();
#endif
  place_in_map (vec3 (0.0));
  gl_Position = to_clip * vec4 (centre, 1.0);
}
