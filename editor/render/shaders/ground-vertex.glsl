// Lays the part of the map of shadows that is in use on the ground.

uniform mat4 to_view;
uniform mat4 to_clip;
uniform vec4 shadow_cube;
uniform vec4 bounds;

out vec3 in_map; // where it is, and how high

void main ()
{
  in_map = vec3 (mix (bounds.xy, bounds.zw, vec2 (gl_VertexID & 1, gl_VertexID >> 1)), 0.5 - shadow_cube.y / shadow_cube.w);

  vec2 flat_place = shadow_cube.xz + (in_map.xy - 0.5) * vec2 (1.0, -1.0) * shadow_cube.w;

  gl_Position = to_clip * to_view * vec4 (flat_place.x, 0.0, flat_place.y, 1.0);
}
