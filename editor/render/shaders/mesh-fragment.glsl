// Lights a model's triangles.

in vec4 surface;
in vec4 to_eye;
flat in vec4 color;

out vec4 result;

void main ()
{
  result = vec4 (shade (normalize (surface.xyz), to_eye.xyz, color.rgb, surface.w, to_eye.w), color.a);
}
