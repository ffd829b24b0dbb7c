// Traces a small shape within its point. TRACE_PARTS calls a function below for each part of the model.

flat in vec4 right;
flat in vec4 up;
flat in vec4 colors[PARTS];
flat in vec4 back;

uniform float least_coverage;
uniform float blends; // or else its alpha only says which samples it covers

out vec4 result;

// The ray passes through `start`, which is level with the centre, and `back` points along it to the viewer.
vec3 start;
float margin = -1e9; // how far within the outline it passes
float nearest = -1e9;
vec3 normal = vec3 (0.0);
vec4 color = vec4 (0.0); // and whether the part is curved

// A part that is missed still counts, behind any that is hit, so that the fringe has a colour.
void offer (float part_margin, float height, vec3 part_normal, vec4 part_color)
{
  float rank = height + 1000.0 * min (part_margin, 0.0);
  bool wins = PARTS == 1 || rank > nearest;

  margin = max (margin, part_margin);
  nearest = max (nearest, rank);
  normal = wins ? part_normal : normal;
  color = wins ? part_color : color;
}

void trace_cube (mat3 turn, float radius, float half_length, vec3 part_color)
{
  vec3 direction = back.xyz * turn;
  vec3 slowness = 1.0 / (direction + 1e-6);
  vec3 middle = -(start * turn) * slowness;
  vec3 front = middle + radius * abs (slowness), rear = middle - radius * abs (slowness);
  float enter = min (front.x, min (front.y, front.z)), leave = max (rear.x, max (rear.y, rear.z));

  offer (0.35 * (enter - leave), enter, turn * (sign (direction) * step (front, vec3 (enter))), vec4 (part_color, 0.0));
}

// How far within the ball at `along` on the axis the ray passes, as a difference of squares.
float room_in_ball (vec3 axis, float slope, float along, float radius)
{
  vec3 aside = start + along * (slope * back.xyz - axis);

  return radius * radius - dot (aside, aside);
}

// A capsule is swept by a ball. The one nearest to the ray gives the outline, and the one that it meets first the form.
void trace_capsule (mat3 turn, float radius, float half_length, vec3 part_color)
{
  vec3 axis = turn[1];
  float slope = dot (back.xyz, axis), steepness = 1.0 / (1.0001 - slope * slope);
  float passed = dot (start, axis) * steepness;
  float met = passed + slope * sqrt (max (room_in_ball (axis, slope, passed, radius), 0.0) * steepness);

  passed = half_length > 0.0 ? clamp (passed, -half_length, half_length) : 0.0;
  met = half_length > 0.0 ? clamp (met, -half_length, half_length) : 0.0;

  float height = met * slope + sqrt (max (room_in_ball (axis, slope, met, radius), 0.0));

  offer (room_in_ball (axis, slope, passed, radius) / (2.0 * radius), height, start + height * back.xyz - met * axis,
         vec4 (part_color, 1.0));
}

void trace_diamond (mat3 turn, float radius, float half_length, vec3 part_color)
{
  const mat4x3 FACES = mat4x3 (1.0, 1.0, 1.0, -1.0, 1.0, 1.0, 1.0, 1.0, -1.0, -1.0, 1.0, -1.0);
  vec4 slowness = 1.0 / (back.xyz * FACES + 1e-6);
  vec4 middle = -(start * FACES) * slowness;
  vec4 front = middle + radius * abs (slowness), rear = middle - radius * abs (slowness);
  float enter = min (min (front.x, front.y), min (front.z, front.w));
  float leave = max (max (rear.x, rear.y), max (rear.z, rear.w));

  offer (0.35 * (enter - leave), enter, FACES * (sign (slowness) * step (front, vec4 (enter))), vec4 (part_color, 0.0));
}

void main ()
{
  start = ((gl_PointCoord.x - 0.5) * right.xyz + (0.5 - gl_PointCoord.y) * up.xyz) * right.w;
  TRACE_PARTS

  float coverage = min (margin * up.w + 0.5, 1.0);
  if (coverage < least_coverage)
    discard;

  vec3 seen = normalize (normal * mat3 (right.xyz, up.xyz, back.xyz));
  result = paint (seen, vec3 (0.0, 0.0, 1.0), vec4 (color.rgb, colors[0].a), back.w, color.a)
           * vec4 (vec3 (mix (1.0, coverage, blends)), coverage);
}
