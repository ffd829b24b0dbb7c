/* Which nodes a reference can usefully name. */

#include "config.h"

#include "document/targets.h"

#include "document/compiled.h"
#include "document/json-edit.h"
#include "document/linked.h"

#include <glib/gi18n.h>

typedef enum
{
  NEED_NOTHING,
  NEED_SPAWN_ZONE,
  NEED_PROP,
  NEED_TRIGGERS,
  NEED_ZONES_BELOW,
  NEED_NO_CYCLE_OF_MEMBERS,
  NEED_NO_CYCLE_OF_SOURCES,
} Need;

/* What the parts of the trigger whose target is at `path` ask of it. */
static Need
get_need_of_parts (MayflyDocument *self, MayflyKey owner, const char *path)
{
  g_autofree char *trigger_path = g_strndup (path, strrchr (path, '/') - path);
  JsonNode *trigger = mayfly_document_get (self, owner, trigger_path);

  if (mayfly_json_get (trigger, "spawn_count") != NULL || mayfly_json_get (trigger, "rate") != NULL)
    return NEED_SPAWN_ZONE;
  return mayfly_json_get (trigger, "animation/color_to") != NULL ? NEED_PROP : NEED_NOTHING;
}

static Need
get_need (MayflyDocument *self, MayflyKey owner, const char *path)
{
  const char *name = mayfly_key_get_field (owner, path)->key;

  if (g_str_equal (name, "target"))
    return get_need_of_parts (self, owner, path);
  if (g_str_equal (name, "use_node"))
    return NEED_TRIGGERS;
  if (g_strv_contains ((const char *[]){ "of", "destroy_of", "cleared", NULL }, name))
    return NEED_ZONES_BELOW;
  if (g_str_equal (name, "members"))
    return NEED_NO_CYCLE_OF_MEMBERS;
  return g_str_equal (name, "source") ? NEED_NO_CYCLE_OF_SOURCES : NEED_NOTHING;
}

static gboolean
has_type (MayflyDocument *self, MayflyKey key, guint32 types)
{
  return (MF_TYPE_BIT (mayfly_document_get_node_type (self, key)) & types) != 0;
}

static void
mark (MayflyDocument *self, GHashTable *marked, MayflyKey key, gboolean with_ancestors)
{
  while (key > MAYFLY_LEVEL_KEY && g_hash_table_add (marked, GUINT_TO_POINTER (key)) && with_ancestors)
    key = mayfly_document_get_parent (self, key);
}

static gboolean
names_marked (MayflyDocument *self, GHashTable *marked, JsonNode *reference)
{
  const char *id = mayfly_json_get_text (reference, "");

  return id != NULL && g_hash_table_contains (marked, GUINT_TO_POINTER (mayfly_document_look_up (self, id)));
}

static gboolean
leads_to_marked (MayflyDocument *self, GHashTable *marked, MayflyKey key, gboolean by_source)
{
  JsonArray *members = mayfly_json_get_array (mayfly_document_get (self, key, ""), "members");

  if (by_source)
    return names_marked (self, marked, mayfly_document_get (self, key, "source"));
  for (guint i = 0; members != NULL && i < json_array_get_length (members); i++)
    if (names_marked (self, marked, json_array_get_element (members, i)))
      return TRUE;
  return FALSE;
}

/* Marks all that leads back to `owner`. A source is copied with all below it, so what holds a marked node is marked. A
 * longer chain than is followed here is an error already. */
static void
mark_cycles (MayflyDocument *self, GHashTable *marked, const GArray *all, MayflyKey owner, gboolean by_source)
{
  mark (self, marked, owner, by_source);
  for (guint pass = 0, before = 0; pass < MF_MAX_TREE_DEPTH && before < g_hash_table_size (marked); pass++)
    {
      before = g_hash_table_size (marked);
      for (guint i = 0; i < all->len; i++)
        if (leads_to_marked (self, marked, g_array_index (all, MayflyKey, i), by_source))
          mark (self, marked, g_array_index (all, MayflyKey, i), by_source);
    }
}

static gboolean
meets_need (MayflyDocument *self, MayflyKey key, Need need, gboolean is_marked)
{
  switch (need)
    {
    case NEED_NOTHING:
      break;
    case NEED_SPAWN_ZONE:
      return has_type (self, key, MF_TYPES_SPAWN_ZONE);
    case NEED_PROP:
      return has_type (self, key, MF_TYPE_BIT (MF_NODE_PROP));
    case NEED_TRIGGERS:
      return mayfly_document_get (self, key, "use") != NULL;
    case NEED_ZONES_BELOW:
      return is_marked;
    case NEED_NO_CYCLE_OF_MEMBERS:
      return !is_marked;
    case NEED_NO_CYCLE_OF_SOURCES:
      return !is_marked && mayfly_document_get_instance (self, key) == MAYFLY_NO_KEY;
    }
  return TRUE;
}

GArray *
mayfly_document_list_targets (MayflyDocument *self, MayflyKey owner, const char *path)
{
  const MfField *field = mayfly_key_get_field (owner, path);
  guint32 types = field->type == MF_FIELD_LIST ? field->item->targets : field->targets;
  Need need = get_need (self, owner, path);
  g_autoptr (GArray) all = mayfly_document_list_all_nodes (self);
  g_autoptr (GHashTable) marked = g_hash_table_new (NULL, NULL);
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (MayflyKey));

  if (need == NEED_NO_CYCLE_OF_MEMBERS || need == NEED_NO_CYCLE_OF_SOURCES)
    mark_cycles (self, marked, all, owner, need == NEED_NO_CYCLE_OF_SOURCES);
  for (guint i = 0; need == NEED_ZONES_BELOW && i < all->len; i++)
    if (has_type (self, g_array_index (all, MayflyKey, i), MF_TYPES_SPAWN_ZONE))
      mark (self, marked, g_array_index (all, MayflyKey, i), TRUE);

  for (guint i = 0; i < all->len; i++)
    {
      MayflyKey key = g_array_index (all, MayflyKey, i);
      const char *id = mayfly_document_get_id (self, key);

      if (id != NULL && *id != '\0' && has_type (self, key, types)
          && meets_need (self, key, need, g_hash_table_contains (marked, GUINT_TO_POINTER (key))))
        g_array_append_val (targets, key);
    }
  return targets;
}

const char *
mayfly_document_explain_targets (MayflyDocument *self, MayflyKey owner, const char *path)
{
  switch (get_need (self, owner, path))
    {
    case NEED_SPAWN_ZONE:
      return _ ("This trigger needs a spawn zone.");
    case NEED_PROP:
      return _ ("Only a prop has a colour to change.");
    case NEED_TRIGGERS:
      return _ ("Only a node with triggers can be used.");
    case NEED_ZONES_BELOW:
      return _ ("Only spawn zones, and nodes that hold some, have shapes.");
    default:
      return NULL;
    }
}

char *
mayfly_document_dup_target_label (MayflyDocument *self, MayflyKey owner, MayflyKey key)
{
  MayflyKey instance = mayfly_document_get_instance (self, key);

  if (instance == MAYFLY_NO_KEY || instance == owner || instance == mayfly_document_get_instance (self, owner))
    return g_strdup (mayfly_document_get_label (self, key));
  /* Translators: the name of a linked copy, and that of its instance. */
  return g_strdup_printf (C_ ("linked copy", "%s (%s)"), mayfly_document_get_label (self, key),
                          mayfly_document_get_label (self, instance));
}
