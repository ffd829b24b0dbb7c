// Darkens the ground.

in vec3 in_map;

uniform vec3 ground;
uniform vec3 shadow;

out vec4 result;

void main ()
{
  result = vec4 (mix (ground, shadow, darkness (in_map, 1.0)), 1.0);
}
