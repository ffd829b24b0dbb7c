// Reads the map of shadows.

uniform sampler2D shadow_map;
uniform float shadow_strength;

// How dark it is at a place in the map. The higher a shape, the fainter its shadow, and all fade at the map's edge.
float darkness (vec3 in_map, float from_props)
{
  vec3 above = texture (shadow_map, in_map.xy).rgb;
  float gap = above.g / max (above.r, 0.004) - in_map.z;
  float from_shapes = above.r * smoothstep (-0.03, -0.005, gap) * (0.3 + 0.7 / (1.0 + 25.0 * max (gap, 0.0)));

  return shadow_strength * max (from_shapes, from_props * above.b) * (1.0 - smoothstep (0.38, 0.5, length (in_map.xy - 0.5)));
}
