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
