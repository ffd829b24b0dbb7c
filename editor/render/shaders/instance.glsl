// What every shape's vertex shader is given: a MayflyInstance and the view.

layout (location = 0) in vec4 row_x;
layout (location = 1) in vec4 row_y;
layout (location = 2) in vec4 row_z;
layout (location = 3) in vec4 first_color;
layout (location = 4) in vec4 second_color;
layout (location = 5) in vec4 third_color;

uniform mat4 to_view;
uniform mat4 to_clip;
uniform float focal_length; // in device pixels
uniform float fixed_depth;  // an orthographic view's, or 0

mat3 instance_axes ()
{
  return mat3 (to_view) * transpose (mat3 (row_x.xyz, row_y.xyz, row_z.xyz));
}

vec3 instance_centre ()
{
  return (to_view * vec4 (row_x.w, row_y.w, row_z.w, 1.0)).xyz;
}

float instance_material ()
{
  return second_color.a * 255.0;
}

vec3 towards_eye (vec3 place)
{
  return fixed_depth > 0.0 ? vec3 (0.0, 0.0, 1.0) : normalize (-place);
}

float pixels_per_metre (vec3 place)
{
  return focal_length / (fixed_depth > 0.0 ? fixed_depth : -place.z);
}

#if CASTS || RECEIVES
uniform vec4 shadow_cube; // its centre and its side

out vec3 in_map; // where it is in the map of shadows, and how high

void place_in_map (vec3 position)
{
  vec4 own = vec4 (position, 1.0);
  vec3 offset = (vec3 (dot (row_x, own), dot (row_y, own), dot (row_z, own)) - shadow_cube.xyz) / shadow_cube.w;

  in_map = 0.5 + vec3 (offset.x, -offset.z, offset.y);
}
#else
void place_in_map (vec3 position)
{
}
#endif
