/* Giving a spawn zone offspring or a route. */

#include "config.h"

#include "document/links.h"

#include "document/arrival.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "document/names.h"
#include "document/structure.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

#define OFFSPRING_PATH "spawn/offspring"
#define OFFSPRING_ROOM 4 /* metres around its parent's zone, to stand in */

/* A handful that is tossed up and falls back. */
static const char *const burst_settings[][2] = {
  { "scale", "[0.2, 0.2, 0.2]" },
  { "spawn/materials", "[\"shiny\"]" },
  { "spawn/spread", "40" },
  { "spawn/speed", "[3, 4.5]" },
  { "spawn/acceleration", "[0, -7, 0]" },
  { "spawn/size", "[0.18, 0.28]" },
  { "spawn/lifecycle", "{ \"growing\": 0.1, \"adult\": [0.5, 0.7], \"dying\": 0.3 }" },
};

static void
set_text_of_json (MayflyDocument *self, MayflyKey key, const char *path, const char *text)
{
  mayfly_document_set (self, key, path, mf_document_read_fragment (mayfly_key_get_field (key, path), text, NULL));
}

static void
make_burst (MayflyDocument *self, MayflyKey key)
{
  g_autoptr (MayflyNames) names = mayfly_names_new (self);
  g_autofree char *name = mayfly_names_make_name (names, C_ ("name of a new zone", "Offspring"));

  mayfly_document_set_text (self, key, "name", name);
  mayfly_document_reset (self, key, "rate");
  for (guint i = 0; i < G_N_ELEMENTS (burst_settings); i++)
    set_text_of_json (self, key, burst_settings[i][0], burst_settings[i][1]);
}

MayflyKey
mayfly_document_add_offspring (MayflyDocument *self, MayflyKey zone, GError **error)
{
  const MfField *field = mayfly_key_get_field (zone, OFFSPRING_PATH);
  JsonArray *present = mayfly_json_get_array (mayfly_document_get (self, zone, ""), OFFSPRING_PATH);

  if (present != NULL && json_array_get_length (present) >= field->max)
    {
      g_set_error (error, MF_ERROR, MF_ERROR_LIMIT, _ ("A zone has at most %d kinds of offspring"), (int) field->max);
      return MAYFLY_NO_KEY;
    }

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Add Offspring"));

  MayflyKey key = mayfly_document_add_node (self, MF_NODE_SPHERE_ZONE, mayfly_document_get_parent (self, zone),
                                            (int) mayfly_document_get_index (self, zone) + 1, error);

  if (key != MAYFLY_NO_KEY)
    {
      JsonNode *entry = mf_document_read_fragment (field->item, "{ \"count\": [4, 7] }", NULL);
      MfValue home = mayfly_document_read (self, zone, "position");

      make_burst (self, key);
      mayfly_document_settle (
          self, &key, 1,
          &(MayflySite){ { home.numbers[0], home.numbers[1], home.numbers[2] + OFFSPRING_ROOM / 2.0 },
                         OFFSPRING_ROOM });
      mayfly_json_update (&entry, "zone", mayfly_json_new_text (mayfly_document_get_id (self, key)));
      mayfly_document_list_insert (self, zone, OFFSPRING_PATH, -1, entry);
    }
  mayfly_document_end_group (self);
  return key;
}

void
mayfly_document_start_route_at (MayflyDocument *self, MayflyKey route, MayflyKey zone)
{
  MfValue position = mayfly_document_read (self, zone, "position");
  MfValue first = mayfly_document_read (self, route, "points/0");
  MfValue scale = mayfly_document_read (self, route, "scale");

  for (int axis = 0; axis < 3; axis++)
    position.numbers[axis] =
        mayfly_number_snap (position.numbers[axis] - first.numbers[axis] * scale.numbers[axis], 1e-6);

  mayfly_document_begin_group (self, NULL);
  mayfly_document_set_value (self, route, "position", &position);
  mayfly_document_set_text (self, zone, "spawn/route", mayfly_document_get_id (self, route));
  mayfly_document_reset (self, zone, "spawn/direction");
  mayfly_document_reset (self, zone, "spawn/spread");
  mayfly_document_reset (self, zone, "spawn/acceleration");
  mayfly_document_end_group (self);
}
