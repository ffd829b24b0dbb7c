/* Giving new nodes their place and their size. */

#include "document/arrival.h"

#include "document/edits.h"
#include "widgets/number-text.h"

#include <math.h>

/* In metres. New nodes are made for the first room, and look lost in the second. */
#define USUAL_ROOM 8.0
#define VAST_ROOM 32.0
#define FLIGHT_REACH 3.0 /* taken for the shapes of any zone */

static gboolean
is_among (MayflyDocument *self, MayflyKey key, guint32 types)
{
  return (MF_TYPE_BIT (mayfly_document_get_node_type (self, key)) & types) != 0;
}

static double
largest (MfValue vector)
{
  return fmax (fabs (vector.numbers[0]), fmax (fabs (vector.numbers[1]), fabs (vector.numbers[2])));
}

/* About how far a node and those below it reach from its origin. */
static double
measure_reach (MayflyDocument *self, MayflyKey key)
{
  JsonNode *points = mayfly_document_get (self, key, "points");
  guint count;
  const MayflyKey *children = mayfly_document_get_children (self, key, &count);
  double reach = is_among (self, key, MF_TYPES_ROUND_ZONE)                                    ? 1
                 : is_among (self, key, MF_TYPES_WITH_VOLUME | MF_TYPE_BIT (MF_NODE_BARRIER)) ? 0.5
                                                                                              : 0;

  for (guint i = 0;
       points != NULL && JSON_NODE_HOLDS_ARRAY (points) && i < json_array_get_length (json_node_get_array (points));
       i++)
    {
      g_autofree char *path = g_strdup_printf ("points/%u", i);

      reach = fmax (reach, largest (mayfly_document_read (self, key, path)));
    }
  for (guint i = 0; i < count; i++)
    reach = fmax (reach,
                  largest (mayfly_document_read (self, children[i], "position")) + measure_reach (self, children[i]));
  reach *= largest (mayfly_document_read (self, key, "scale"));
  return is_among (self, key, MF_TYPES_SPAWN_ZONE) ? fmax (reach, FLIGHT_REACH) : reach;
}

/* About how much a node's ancestors magnify it, as a round number. */
static double
measure_magnification (MayflyDocument *self, MayflyKey key)
{
  double product = 1;

  while ((key = mayfly_document_get_parent (self, key)) != MAYFLY_LEVEL_KEY)
    product *= largest (mayfly_document_read (self, key, "scale"));
  return isnormal (1.5 * product) ? mayfly_number_round_step (1.5 * product) : 1;
}

static double
choose_factor (double reach, double room)
{
  if (reach > room)
    return mayfly_number_round_step (room / reach);
  return reach > 0 && room > fmax (VAST_ROOM, 4 * reach) ? mayfly_number_round_step (2 * room / VAST_ROOM) : 1;
}

/* Leaves a value that would not change as it is written, or absent. */
static void
set_numbers (MayflyDocument *self, MayflyKey key, const char *path, MfValue value)
{
  MfValue old = mayfly_document_read (self, key, path);
  gboolean same = TRUE;

  for (int i = 0; i < 3; i++)
    {
      value.numbers[i] = mayfly_number_snap (value.numbers[i], 1e-6);
      same = same && value.numbers[i] == old.numbers[i];
    }
  if (!same)
    mayfly_document_set_value (self, key, path, &value);
}

static void
multiply (MayflyDocument *self, MayflyKey key, const char *path, double factor)
{
  MfValue value = mayfly_document_read (self, key, path);

  for (int i = 0; i < 3; i++)
    value.numbers[i] *= factor;
  set_numbers (self, key, path, value);
}

static gboolean
is_in_metres (const MfField *field)
{
  return g_strcmp0 (field->unit, "m") == 0 || (field->unit != NULL && g_str_has_prefix (field->unit, "m/"));
}

static void
multiply_lengths (MayflyDocument *self, MayflyKey key, const char *object, double factor)
{
  if (mayfly_document_get (self, key, object) == NULL)
    return;

  for (const MfField *field = mayfly_key_get_field (key, object)->members; field->key != NULL; field++)
    {
      g_autofree char *path = g_strconcat (object, "/", field->key, NULL);

      if (field->type == MF_FIELD_OBJECT)
        multiply_lengths (self, key, path, factor);
      else if (is_in_metres (field))
        multiply (self, key, path, factor);
    }
}

/* A zone's scale moves the birth points, and nothing else. */
static void
resize_shapes (MayflyDocument *self, MayflyKey key, double factor)
{
  guint count;

  if (is_among (self, key, MF_TYPES_SPAWN_ZONE))
    {
      multiply (self, key, "spawn/size", factor);
      multiply_lengths (self, key, "spawn", factor);
    }
  mayfly_document_get_children (self, key, &count);
  for (guint i = 0; i < count; i++)
    resize_shapes (self, mayfly_document_get_children (self, key, &count)[i], factor);
}

/* By a sibling that is not among @keys. */
static gboolean
is_place_taken (MayflyDocument *self, const MayflyKey *keys, guint count, const MfValue *place, double clearance)
{
  guint sibling_count, first = mayfly_document_get_index (self, keys[0]);
  const MayflyKey *siblings =
      mayfly_document_get_children (self, mayfly_document_get_parent (self, keys[0]), &sibling_count);

  for (guint i = 0; i < sibling_count; i++)
    {
      MfValue other = mayfly_document_read (self, siblings[i], "position");
      double distance = 0;

      for (int axis = 0; axis < 3; axis++)
        distance = hypot (distance, other.numbers[axis] - place->numbers[axis]);
      /* A barrier is most often the floor. */
      if (distance < clearance && (i < first || i >= first + count)
          && !is_among (self, siblings[i], MF_TYPE_BIT (MF_NODE_BARRIER)))
        return TRUE;
    }
  return FALSE;
}

static MfValue
step_aside (MayflyDocument *self, const MayflyKey *keys, guint count, MfValue home, double stride)
{
  static const int steps[][2] = { { 0, 0 },  { 1, 0 },  { -1, 0 }, { 0, 1 },  { 0, -1 },
                                  { 1, -1 }, { -1, 1 }, { 1, 1 },  { -1, -1 } };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      MfValue place = home;

      place.numbers[0] += stride * steps[i][0];
      place.numbers[2] += stride * steps[i][1];
      if (!is_place_taken (self, keys, count, &place, stride / 4))
        return place;
    }
  return home;
}

static MfValue
find_middle (MayflyDocument *self, const MayflyKey *keys, guint count)
{
  MfValue middle = { 0 };

  for (guint i = 0; i < count; i++)
    for (int axis = 0; axis < 3; axis++)
      middle.numbers[axis] += mayfly_document_read (self, keys[i], "position").numbers[axis] / count;
  return middle;
}

static MfValue
read_offset (MayflyDocument *self, MayflyKey key, const MfValue *middle)
{
  MfValue offset = mayfly_document_read (self, key, "position");

  for (int axis = 0; axis < 3; axis++)
    offset.numbers[axis] -= middle->numbers[axis];
  return offset;
}

void
mayfly_document_settle (MayflyDocument *self, const MayflyKey *keys, guint count, const MayflySite *site)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && count > 0 && site->room > 0);

  MfValue middle = find_middle (self, keys, count);
  double reach = 0, height = middle.numbers[1];

  for (guint i = 0; i < count; i++)
    reach = fmax (reach, largest (read_offset (self, keys[i], &middle)) + measure_reach (self, keys[i]));
  if (site->pointed && count == 1 && is_among (self, keys[0], MF_TYPES_DEATH_ZONE))
    height = fmin (height, mayfly_document_read (self, keys[0], "scale").numbers[1] / 2);

  double factor = choose_factor (reach, site->room), magnification = measure_magnification (self, keys[0]);
  double own_factor = factor / magnification;
  double stride =
      site->room < 0.75 * USUAL_ROOM ? mayfly_number_round_step (site->room / 2) : USUAL_ROOM / 2 * fmax (factor, 1);
  MfValue place = { { site->point[0], site->point[1] + height * own_factor, site->point[2] } };

  /* A new barrier is a floor, which belongs under what is there. */
  if (!site->pointed && !is_among (self, keys[0], MF_TYPE_BIT (MF_NODE_BARRIER)))
    place = step_aside (self, keys, count, place, stride / magnification);

  mayfly_document_begin_group (self, NULL);
  for (guint i = 0; i < count; i++)
    {
      MfValue position = read_offset (self, keys[i], &middle);

      for (int axis = 0; axis < 3; axis++)
        position.numbers[axis] = place.numbers[axis] + position.numbers[axis] * own_factor;
      set_numbers (self, keys[i], "position", position);
      if (own_factor != 1)
        multiply (self, keys[i], "scale", own_factor);
      if (factor != 1)
        resize_shapes (self, keys[i], factor);
    }
  mayfly_document_end_group (self);
}
