// Fills a plain point.

flat in vec4 color;
#if UNLIT
flat in float material;
#endif

out vec4 result;

void main ()
{
#if CASTS
  result = cast_shadow (color.a * (1.0 - smoothstep (0.25, 0.52, length (gl_PointCoord - 0.5))));
#elif UNLIT
  result = shine (color, material, 1.0, 0.4);
#else
  result = vec4 (color.rgb, 1.0) * color.a;
#endif
}
