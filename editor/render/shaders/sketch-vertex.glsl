// Passes on a MayflySketchVertex.

layout (location = 0) in vec3 position;
layout (location = 1) in vec3 vertex_edge;
layout (location = 2) in vec4 vertex_color;

uniform float scale;
uniform float opacity;

out vec3 edge;
out vec4 color;

void main ()
{
  edge = vertex_edge * scale;
  color = vec4 (vertex_color.rgb, vertex_color.a * opacity);
  gl_Position = vec4 (position, 1.0);
}
