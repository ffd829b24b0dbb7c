/* A field's keys as a ramp. */

#include "config.h"

#include "panels/fields/ramps.h"

#include "document/json-edit.h"

#include <glib/gi18n.h>
#include <math.h>
#include <mayfly/tools/document.h>

G_STATIC_ASSERT (MAYFLY_RAMP_MOST_KEYS == MF_MAX_KEYS);

/* By the key of the field that they are for. */
static const struct
{
  const char *key;
  const char *name;
  const char *keys;
} presets[] = {
  { "size", NC_ ("preset", "Even"), "[[0, 1], [1, 1]]" },
  { "size", NC_ ("preset", "Shrink"), "[[0, 1], [1, 0]]" },
  { "size", NC_ ("preset", "Grow"), "[[0, 0], [1, 1]]" },
  { "size", NC_ ("preset", "Billow"), "[[0, 0.3], [0.2, 0.9], [0.5, 1.3], [1, 1.6]]" },
  { "size", NC_ ("preset", "Swell"), "[[0, 0], [0.2, 0.75], [0.5, 1], [0.8, 0.75], [1, 0]]" },
  { "size", NC_ ("preset", "Pop"), "[[0, 0], [0.1, 1.4], [0.2, 1], [0.8, 1], [1, 0]]" },
  { "size", NC_ ("preset", "Pulse"), "[[0, 0.6], [0.17, 1], [0.33, 0.6], [0.5, 1], [0.67, 0.6], [0.83, 1], [1, 0.6]]" },

  { "opacity", NC_ ("preset", "Even"), "[[0, 1], [1, 1]]" },
  { "opacity", NC_ ("preset", "Fade Out"), "[[0, 1], [1, 0]]" },
  { "opacity", NC_ ("preset", "Fade In"), "[[0, 0], [1, 1]]" },
  { "opacity", NC_ ("preset", "Fade In and Out"), "[[0, 0], [0.2, 1], [0.6, 1], [1, 0]]" },
  { "opacity", NC_ ("preset", "Flash"), "[[0, 1], [0.15, 0.4], [0.4, 0.15], [1, 0]]" },
  { "opacity", NC_ ("preset", "Twinkle"),
    "[[0, 1], [0.4, 1], [0.5, 0.2], [0.6, 1], [0.7, 0.1], [0.8, 0.8], [0.87, 0.1], [0.94, 0.5], [1, 0]]" },

  { "color", NC_ ("preset", "White to Black"), "[[0, \"#ffffff\"], [1, \"#000000\"]]" },
  { "color", NC_ ("preset", "Flame"), "[[0, \"#fff1b8\"], [0.25, \"#ffb02e\"], [0.6, \"#f04a0c\"], [1, \"#5c0d04\"]]" },
  { "color", NC_ ("preset", "Soot"), "[[0, \"#3a3735\"], [1, \"#a9adb3\"]]" },
  { "color", NC_ ("preset", "Frost"), "[[0, \"#ffffff\"], [0.4, \"#8fdcff\"], [1, \"#2a5bd7\"]]" },
  { "color", NC_ ("preset", "Venom"), "[[0, \"#eaff8a\"], [0.4, \"#57d131\"], [1, \"#14452b\"]]" },
  { "color", NC_ ("preset", "Magic"), "[[0, \"#8ff5ff\"], [0.45, \"#8a4dff\"], [1, \"#ff3fa4\"]]" },
  { "color", NC_ ("preset", "Rainbow"),
    "[[0, \"#ff3b30\"], [0.2, \"#ffcc00\"], [0.4, \"#34c759\"], [0.6, \"#22c7e6\"], [0.8, \"#3b5bff\"], [1, "
    "\"#c44dff\"]]" },
};

MayflyRamp
mayfly_ramp_from_json (const MfField *field, JsonNode *json)
{
  MfKey keys[MF_MAX_KEYS];
  MayflyRamp ramp = { mf_field_read_keys (field, json, keys) };

  for (guint i = 0; i < ramp.count; i++)
    ramp.keys[i] = (MayflyRampKey){ keys[i].progress, { keys[i].value[0], keys[i].value[1], keys[i].value[2] } };
  return ramp;
}

JsonNode *
mayfly_ramp_to_json (const MfField *field, const MayflyRamp *ramp)
{
  const MfField *parts = field->item->members;
  JsonNode *list = mayfly_json_new_list ();

  for (guint i = 0; i < ramp->count; i++)
    {
      const double *numbers = ramp->keys[i].value;
      MfValue value = { { numbers[0] } };
      JsonNode *key = mayfly_json_new_list ();

      for (int channel = 0; channel < 3 && (field->flags & MF_FIELD_GRADIENT); channel++)
        value.numbers[channel] = round (255 * numbers[channel]);
      json_array_add_element (json_node_get_array (key),
                              mf_field_new_json (&parts[0], &(MfValue){ { ramp->keys[i].progress } }));
      json_array_add_element (json_node_get_array (key), mf_field_new_json (&parts[1], &value));
      json_array_add_element (json_node_get_array (list), key);
    }
  return list;
}

const char *
mayfly_ramp_get_preset (const MfField *field, guint index, MayflyRamp *ramp)
{
  for (gsize i = 0; i < G_N_ELEMENTS (presets); i++)
    if (g_str_equal (presets[i].key, field->key) && index-- == 0)
      {
        g_autoptr (JsonNode) json = mf_document_read_fragment (field, presets[i].keys, NULL);

        *ramp = mayfly_ramp_from_json (field, json);
        return g_dpgettext2 (NULL, "preset", presets[i].name);
      }
  return NULL;
}
