// Passes on a MayflyRibbonVertex.

layout (location = 6) in vec3 position;
layout (location = 7) in vec4 vertex_color;
layout (location = 8) in vec4 vertex_look;

out vec4 color;
out vec2 place; // across from -1 to 1, and along from 0 to 1
flat out vec2 look;

void main ()
{
  color = vertex_color;
  place = vec2 (2.0 * vertex_look.z - 1.0, vertex_look.w);
  look = floor (vertex_look.xy * 255.0 + 0.5);
  gl_Position = to_clip * to_view * vec4 (position, 1.0);
}
