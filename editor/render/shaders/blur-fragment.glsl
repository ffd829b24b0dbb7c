// Blurs along one axis. Each sample lies between two texels, and so reads both.

in vec2 place;

uniform sampler2D picture;
uniform vec2 texel;

out vec4 result;

void main ()
{
  result = 0.36 * (texture (picture, place - 0.65 * texel) + texture (picture, place + 0.65 * texel))
           + 0.14 * (texture (picture, place - 2.35 * texel) + texture (picture, place + 2.35 * texel));
}
