/* Gathers shapes into lanes, with the recipes of their zones. */

#pragma once

#include "math/lanes.h"
#include "sim/sim.h"

typedef struct
{
  MF_RECIPE_FIELDS (Floats, Ints)
} Recipes;

typedef struct
{
  MF_PLACEMENT_FIELDS (Floats, Ints)
} Placements;

typedef struct
{
  MF_RECIPE_EXTRA_FIELDS (Floats, Ints)
} RecipeExtras;

typedef struct
{
  MF_SHAPING_FIELDS (Floats, Ints)
} Shapings;

typedef struct
{
  MF_FRAME_FIELDS (Floats, Ints)
} BirthFrames;

typedef struct
{
  MF_COURSE_FIELDS (Floats, Ints)
} ArcCourses;

typedef struct
{
  Bits low, high;
} Keys;

typedef struct
{
  Vectors point, heading, swing;
} Origins;

typedef struct
{
  Keys own;
  Keys focal; /* a satellite shares its focal shape's motion by drawing the same numbers */
  Ints birth;
  Ints escape_tick;
  Ints flags;
  Ints satellite;
  Floats head_start;
  Origins pinned;
  Recipes recipe;
  Placements placement;

  /* Neighbours are mostly of one zone, so a lane keeps its recipe until it gets a shape of another. */
  Ints zone;
  Ints placer;

  /* The rest is set only in a level whose features need it. */
  bool has_extras;
  bool is_exact;
  BirthFrames frame; /* where pinned */
  ArcCourses course; /* where bounced */
  Floats span;
  RecipeExtras extra;
  Shapings shaping;
} Batch;

/* The structs of lanes and of single values have the same fields, each a 32-bit word wide. */
LANES_INLINE void
set_lane (void *lanes, int lane, const void *values, size_t size)
{
  if (MF_LANES == 1)
    memcpy (lanes, values, size);
  for (size_t offset = 0; MF_LANES > 1 && offset < size; offset += 4)
    memcpy ((char *) lanes + offset * MF_LANES + lane * 4, (const char *) values + offset, 4);
}

LANES_INLINE void
set_all_lanes (void *lanes, const void *values, size_t stride, size_t size)
{
  if (MF_LANES == 1)
    memcpy (lanes, values, size);
  for (size_t word = 0; MF_LANES > 1 && word < size / 4; word++)
    {
      int32_t value;

      memcpy (&value, (const char *) values + word * stride, 4);
      Ints all = ints (value);
      memcpy ((char *) lanes + word * sizeof all, &all, sizeof all);
    }
}

/* Copies one lane of a struct of lanes into a lane of another. */
LANES_INLINE void
copy_lane (void *to, unsigned to_lane, const void *from, int from_lane, size_t size)
{
  for (size_t offset = 0; offset < size; offset += sizeof (Ints))
    memcpy ((char *) to + offset + to_lane * 4, (const char *) from + offset + from_lane * 4, 4);
}

/* Copies one lane of a struct of lanes into every lane of another. */
LANES_INLINE void
spread_lane (void *to, const void *from, int lane, size_t size)
{
  set_all_lanes (to, (const char *) from + lane * 4, sizeof (Ints), size / MF_LANES);
}

/* Starts with the shape in @slot as a stand-in for every lane, so that those past the end of a list hold sound values.
 */
LANES_INLINE void
batch_init (Batch *batch, const MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  memset (batch, 0, offsetof (Batch, recipe));
  batch->zone = ints (record->zone);
  batch->placer = ints (record->placer);
  set_all_lanes (&batch->recipe, &sim->recipes.recipes[record->zone], 4, sizeof (MfRecipe));
  set_all_lanes (&batch->placement, &sim->recipes.placements[record->placer], 4, sizeof (MfPlacement));

  batch->has_extras = sim->recipes.extras != NULL;
  batch->is_exact = sim->definition->exact_emission;
  if (batch->has_extras)
    {
      memset (&batch->frame, 0, offsetof (Batch, extra) - offsetof (Batch, frame));
      set_all_lanes (&batch->extra, &sim->recipes.extras[record->zone], 4, sizeof (MfRecipeExtra));
      set_all_lanes (&batch->shaping, &sim->recipes.shapings[record->placer], 4, sizeof (MfShaping));
    }
}

LANES_INLINE void
batch_set_extras (Batch *batch, int lane, const MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  if ((record->flags & MF_RECORD_PINNED) && sim->recipes.keeps_frames)
    set_lane (&batch->frame, lane, &sim->population.frames.items[slot], sizeof (MfFrame));
  if (record->flags & MF_RECORD_BOUNCED)
    set_lane (&batch->course, lane, &sim->arcs.by_slot.items[slot].arc.course, sizeof (MfCourse));
  if (sim->recipes.curves != NULL)
    batch->span[lane] = mf_lifecycle_span (&sim->recipes.lifecycles[record->zone], record);
  if (batch->zone[lane] != record->zone)
    set_lane (&batch->extra, lane, &sim->recipes.extras[record->zone], sizeof (MfRecipeExtra));
  if (batch->placer[lane] != record->placer)
    set_lane (&batch->shaping, lane, &sim->recipes.shapings[record->placer], sizeof (MfShaping));
}

LANES_INLINE void
batch_set_basics (Batch *batch, int lane, const MfSim *sim, uint32_t slot)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  uint64_t spawn_key = mf_record_spawn_key (record);

  batch->own.low[lane] = (uint32_t) record->key;
  batch->own.high[lane] = record->key >> 32;
  batch->focal.low[lane] = (uint32_t) spawn_key;
  batch->focal.high[lane] = spawn_key >> 32;
  batch->birth[lane] = record->birth_tick;
  batch->escape_tick[lane] = record->escape_tick;
  batch->flags[lane] = record->flags;
  batch->satellite[lane] = record->satellite;
  batch->head_start[lane] = record->head_start;

  if (MF_UNLIKELY (record->flags & MF_RECORD_PINNED))
    set_lane (&batch->pinned, lane, &sim->population.origins.items[slot], sizeof (MfOrigin));
  if (MF_UNLIKELY (batch->zone[lane] != record->zone))
    {
      batch->zone[lane] = record->zone;
      set_lane (&batch->recipe, lane, &sim->recipes.recipes[record->zone], sizeof (MfRecipe));
    }
  if (MF_UNLIKELY (batch->placer[lane] != record->placer))
    {
      batch->placer[lane] = record->placer;
      set_lane (&batch->placement, lane, &sim->recipes.placements[record->placer], sizeof (MfPlacement));
    }
}

/* Gives the first @count lanes these shapes. The extras go first, while the lanes still say which zones they had. */
LANES_INLINE void
batch_set (Batch *batch, const MfSim *sim, const uint32_t *slots, int count)
{
  for (int lane = 0; MF_UNLIKELY (batch->has_extras) && lane < count; lane++)
    batch_set_extras (batch, lane, sim, slots[lane]);
  for (int lane = 0; lane < count; lane++)
    batch_set_basics (batch, lane, sim, slots[lane]);
}
