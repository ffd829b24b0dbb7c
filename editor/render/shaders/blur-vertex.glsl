// Covers the framebuffer with a strip of four vertices.

out vec2 place;

void main ()
{
  place = vec2 (gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4 (2.0 * place - 1.0, 0.0, 1.0);
}
