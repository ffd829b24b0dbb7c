/* The values that make random levels lively, where a row's slider would not. Only random-levels.c includes this. */

#pragma once

#include <stddef.h>

/* The first entry whose pattern matches "ID/PATH" decides, where PATH has no indices and ID is empty for the level. A
 * chance of 1 or more is that many items of a list, at most. */
static const struct
{
  const char *pattern;
  double chance;
  const char *values; /* or NULL to draw by the table */
} tunings[] = {
  { "/tick_rate", 1, "10|50|50|144" },
  { "/population_limit", 0.4, "60|150" },
  { "/destroy_duration", 0.6, "0.5|5" },
  { "/*_rate", 0.4, "3.3|5" },
  { "/main_zone", 0.3, "'mix'|'z0'|'z1'" },
  { "/prewarm", 0.1, "1e-7" }, /* under a tick, since tests choose their kernels before the first */
  { "/models", 0.3 },
  { "/materials", 0.3 },
  { "/seed", 0.5, "2|77|4000000000" },

  { "mix/members", 1, "['z0','z1','z1']|['z0','spark']" },
  { "mix/rate", 1, "5" },
  { "z?/rate", 1, "5.5|12|17.3|25|70" },
  { "*/enabled", 0.03, "false" },
  { "*/layer", 0.4, "1" },
  { "*/layers", 0.4, "[0,1]|[1]|[0]" },
  { "*/limit", 0.3, "3|12|40" },
  { "*/dying_duration", 0.6, "0.3|3" },
  { "*/rounding", 0.5, "0.2|1|10" },
  { "*/inner_radius", 0.4, "0.5|0.9|1" },
  { "*/bounce", 0.7, "0|0.3|0.8|1" },
  { "*/friction", 0.6, "0.1|0.5|1" },
  { "*/points", 5 },
  { "skew/scale", 1, "[1.5,-1,0.7]" },
  { "floor/position", 1, "[0,-3,0]|[0,-5,0]" },
  { "floor/rotation", 0.4, "[10,0,0]|[0,30,-20]" },
  { "floor/scale", 1, "[14,0.01,14]|[30,1,30]" },
  { "arena/scale", 0.3, "[-1,1,1]|[1,0.5,2]" },
  { "spark/scale", 1, "[0,0,0]|[0.3,0.3,0.3]" },
  { "*/spin", 0.2 },
  { "twin/source", 1, "'z0'|'v0'|'spark'" },
  { "twin/file", 0 },
  { "twin/overrides", 0.5, "{'z0':{'rate':9,'spawn':{'speed':null}}}" },

  { "*/waves/at", 0.7, "0.01|0.5|1.37|3" },
  { "*/waves/count", 1, "0|1|7|25" },
  { "*/waves/over", 0.6, "0.05|1|2.5" },
  { "*/waves/every", 0.5, "0.9|2|3.3" },
  { "*/waves/times", 0.6, "1|2|4" },
  { "*/waves/more", 0.4, "-3|1|2" },

  /* Only z0 and z1 have sparks. A spark has at most one of its own on average, so nothing runs away. */
  { "spark/spawn/offspring", 0.3, "[{'zone':'spark','count':[-1,1]}]|[{'zone':'spark','when':'dying','count':[0,1]}]" },
  { "spark/spawn/lifecycle/adult", 1, "[0.1,0.6]|0.3" },
  { "*/offspring/zone", 1, "'spark'" },
  { "*/offspring/count", 0.6, "2|[-1,3]|[0,2]" },
  { "*/offspring/rate", 1, "0.7|2" },
  { "*/offspring/inherit_velocity", 0.5, "-0.5|0.5|1" },

  { "*/spawn", 1 },
  { "*/spawn/route", 0.2 },
  { "*/spawn/spread", 0.6, "30|180" },
  { "*/spawn/speed", 0.85, "[-1,1]|[1,6]|[1,6]|[20,60]" },
  { "*/spawn/acceleration", 0.6, "[0.2,0,0]|[0,-10,3]|[0,-10,0]" },
  { "*/spawn/drag", 0.4, "1e-9|0.5|[0,3]|1e6" },
  { "*/spawn/color/hue", 0.6, "[0.9,0.2]|[0.1,0.4]" },
  { "*/oscillation/amplitude", 0.6, "[0,2]" },
  { "*/oscillation/frequency", 0.9, "0.3|[0,3]|40" },
  { "*/satellites/count", 0.9, "1|[-1,3]" },
  { "*/satellites/orbit_frequency", 0.7, "0.1|[-2,2]" },
  { "*/lifecycle", 1 },
  { "*/lifecycle/growing", 0.6, "[0,1]" },
  { "*/lifecycle/adult", 0.75, "[0,2]|[1,4]" },
  { "*/lifecycle/dying", 0.65, "[0,1]|2" },
  { "*/over_life/keep_color", 0.5 },
  { "*/over_life/*", 0.6 },

  { "lever/use", 1 },
  { "bell/use", 1 },
  { "*/use", 0.05 },
  { "lever/use/on", 1, "[{'time':0.7,'every':1.3},{'population_above':50}]" },
  { "*/use/on", 3 },
  { "*/use/start", 2 },
  { "*/use/success", 2 },
  { "*/on/time", 1, "0|0.7|2" },
  { "*/on/every", 0.7, "0.4|1.3" },
  { "*/on/count", 0.6, "1|3|10" },
  { "*/on/population_*", 1, "1|10|50" },
  { "*/condition/chance", 0.5, "0.3|0.6" },
  { "*/condition/min_population", 0.3, "5|30" },
  { "*/condition/max_population", 0.3, "40|200" },
  { "*/duration", 0.8, "0.1|0.5|1.5" },
  { "*/wait", 0.3, "0.2|0.6" },
  { "*_count", 0.4, "1|3|8" },
  { "*/use/*/rate", 0.3, "0|12.5|30" },
  { "*/enable", 0.15, "true|true|false" },
  { "*/sound", 0.15 },

  { "*/rate", 0 },
  { "*/position", 0.9 },
  { "*/rotation", 0.8 },
  { "*/scale", 0.9 },
};
