// Fades a stroke over the last pixel of its width.

in vec3 edge;
in vec4 color;

out vec4 result;

void main ()
{
  result = vec4 (color.rgb, color.a * clamp (edge.z + 0.5 - length (edge.xy), 0.0, 1.0));
}
