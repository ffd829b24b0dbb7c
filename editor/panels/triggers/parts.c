/* The parts that a card may have, and how a new one starts. */

#include "config.h"

#include "panels/triggers/parts.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "document/targets.h"

#include <glib/gi18n.h>

static const struct
{
  const char *part;
  const char *json;
} first_values[] = {
  { "movement", "{\"by\": [0, 1, 0], \"duration\": 1}" },
  { "animation", "{\"rotate_by\": [0, 90, 0], \"duration\": 1}" },
};

/* The members that say more of a part, and mean nothing without it. */
static const struct
{
  const char *key;
  const char *part;
} settings[] = {
  { "every", "time" },
  { "count", "enter" },
  { "of", "population_above" },
  { "of", "population_below" },
  { "destroy_of", "destroy_count" },
  { "target", "movement" },
  { "target", "animation" },
  { "target", "sound" },
  { "target", "spawn_count" },
  { "target", "rate" },
  { "target", "enable" },
  { "target", "emit" },
};

gboolean
mayfly_card_field_is_trigger (const MfField *card)
{
  return mf_field_find (card, "target") != NULL;
}

gboolean
mayfly_field_is_part (const MfField *member)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_equal (member->key, settings[i].key))
      return FALSE;
  return TRUE;
}

gboolean
mayfly_setting_applies (const MfField *member, JsonNode *card)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_equal (member->key, settings[i].key) && mayfly_json_get (card, settings[i].part) != NULL)
      return TRUE;
  return FALSE;
}

GMenuModel *
mayfly_parts_new_menu (const MfField *card, JsonNode *json, const char *action)
{
  GMenu *menu = g_menu_new ();

  for (const MfField *member = card->members; member->key != NULL; member++)
    if (mayfly_field_is_part (member) && mf_field_get_member (member, json) == NULL)
      {
        g_autofree char *detailed = g_strconcat (action, "::", member->key, NULL);
        g_menu_append (menu, _ (member->label), detailed);
      }
  return G_MENU_MODEL (menu);
}

static gboolean
has_type (MayflyDocument *document, MayflyKey key, guint32 types)
{
  return (MF_TYPE_BIT (mayfly_document_get_node_type (document, key)) & types) != 0;
}

/* The id of the first node other than @key that fits at @path; failing that, @key's own. */
static JsonNode *
new_reference (MayflyDocument *document, MayflyKey key, const char *path)
{
  g_autoptr (GArray) targets = mayfly_document_list_targets (document, key, path);

  for (guint i = 0; i < targets->len; i++)
    if (g_array_index (targets, MayflyKey, i) != key)
      return mayfly_json_new_text (mayfly_document_get_id (document, g_array_index (targets, MayflyKey, i)));
  return mayfly_json_new_text (mayfly_document_get_id (document, key) ?: "");
}

static JsonNode *
new_value (MayflyDocument *document, MayflyKey key, const MfField *part, const char *path)
{
  if (g_str_equal (part->key, "enter") && has_type (document, key, part->targets))
    return mayfly_json_new_text (mayfly_document_get_id (document, key) ?: "");
  if (part->type == MF_FIELD_REFERENCE)
    return new_reference (document, key, path);
  for (guint i = 0; i < G_N_ELEMENTS (first_values); i++)
    if (g_str_equal (first_values[i].part, part->key))
      return mf_document_read_fragment (part, first_values[i].json, NULL);
  return mf_field_new_json (part, NULL);
}

void
mayfly_parts_add (MayflyDocument *document, MayflyKey key, const char *path, const char *part)
{
  g_autofree char *part_path = g_strconcat (path, "/", part, NULL);
  g_autofree char *target_path = g_strconcat (path, "/target", NULL);
  const MfField *field = mayfly_key_get_field (key, part_path);
  JsonNode *card = mayfly_document_get (document, key, path);

  if (field == NULL)
    return;

  /* A burst, say, needs a spawn zone. A card that does nothing yet is aimed at one, so that it starts out valid. */
  gboolean is_empty =
      card != NULL && JSON_NODE_HOLDS_OBJECT (card) && json_object_get_size (json_node_get_object (card)) == 0;
  gboolean needs_target =
      field->type != MF_FIELD_REFERENCE && field->targets != 0 && !has_type (document, key, field->targets);
  g_autofree char *label = g_strdup_printf (_ ("Add %s"), _ (field->label));

  mayfly_document_begin_group (document, label);
  mayfly_document_set (document, key, part_path, new_value (document, key, field, part_path));
  if (is_empty && needs_target)
    mayfly_document_set (document, key, target_path, new_reference (document, key, target_path));
  mayfly_document_end_group (document);
}
