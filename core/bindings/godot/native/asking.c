/* The methods that find shapes. */

#include "simulation.h"

#include <string.h>

#define POINT(numbers) ((float[]){ (float) (numbers)[0], (float) (numbers)[1], (float) (numbers)[2] })

/* Most queries find fewer, and are then asked only once. */
#define FIRST_ROOM 256

typedef uint32_t (*Search) (MfSim *sim, const Argument *arguments, MfShapeId *found, uint32_t room);

static Variant
list_shapes (MfSim *sim, const Argument *arguments, Search search)
{
  MfShapeId first[FIRST_ROOM], *shapes;
  uint32_t count = search (sim, arguments, first, FIRST_ROOM);
  Variant array = make_packed (TYPE (PACKED_INT64_ARRAY), count, &shapes);

  if (shapes != NULL && count <= FIRST_ROOM)
    memcpy (shapes, first, count * sizeof *shapes);
  else if (shapes != NULL)
    search (sim, arguments, shapes, count);
  return array;
}

static uint32_t
search_sphere (MfSim *sim, const Argument *arguments, MfShapeId *found, uint32_t room)
{
  return mf_sim_find_in_sphere (sim, POINT (arguments[0].numbers), (float) arguments[1].numbers[0],
                                (uint32_t) arguments[2].integer, found, room);
}

static uint32_t
search_box (MfSim *sim, const Argument *arguments, MfShapeId *found, uint32_t room)
{
  return mf_sim_find_in_box (sim, POINT (arguments[0].numbers), POINT (arguments[1].numbers),
                             (uint32_t) arguments[2].integer, found, room);
}

/* clang-format off */
ANSWER (find_in_sphere, list_shapes (self->sim, arguments, search_sphere))
ANSWER (find_in_box, list_shapes (self->sim, arguments, search_box))
ANSWER (find_layer, make_int (mf_level_find_layer (level_of (self), arguments[0].bytes)))
/* clang-format on */

static Variant
find_nearest (Simulation *self, const Argument *arguments)
{
  return make_int ((int64_t) mf_sim_find_nearest (
      self->sim, POINT (arguments[0].numbers), (float) arguments[1].numbers[0], (uint32_t) arguments[2].integer, NULL));
}

/* Empty for a miss, as Godot's intersect_ray() is. */
static Variant
find_along_ray (Simulation *self, const Argument *arguments)
{
  Variant result = make_empty (TYPE (DICTIONARY));
  float distance;
  MfShapeId shape = mf_sim_find_along_ray (self->sim, POINT (arguments[0].numbers), POINT (arguments[1].numbers),
                                           (float) arguments[2].numbers[0], (uint32_t) arguments[3].integer, &distance);

  if (shape != MF_NO_SHAPE)
    {
      put (&result, "shape", make_int ((int64_t) shape));
      put (&result, "distance", make_float (distance));
    }
  return result;
}

#define LAYERS "layers", KIND_INT, .is_optional = true

const Method asking_methods[] = {
  { "find_in_sphere",
    find_in_sphere,
    TYPE (PACKED_INT64_ARRAY),
    { { "centre", KIND_VECTOR }, { "radius", KIND_REACH }, { LAYERS } } },
  { "find_in_box",
    find_in_box,
    TYPE (PACKED_INT64_ARRAY),
    { { "corner", KIND_VECTOR }, { "opposite_corner", KIND_VECTOR }, { LAYERS } } },
  { "find_nearest", find_nearest, TYPE (INT), { { "point", KIND_VECTOR }, { "reach", KIND_REACH }, { LAYERS } } },
  { "find_along_ray",
    find_along_ray,
    TYPE (DICTIONARY),
    { { "origin", KIND_VECTOR }, { "direction", KIND_VECTOR }, { "reach", KIND_REACH }, { LAYERS } } },
  { "find_layer", find_layer, TYPE (INT), { { "name", KIND_TEXT } } },
  { 0 },
};
