/* Finding, redirecting and removing references. */

#include "document/references.h"

#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"

#include <string.h>

typedef struct
{
  MfFieldType type;
  GPtrArray *paths;
} Search;

static gboolean
collect_path (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  Search *search = user_data;

  if (field->type == search->type && json_node_get_value_type (json) == G_TYPE_STRING)
    g_ptr_array_add (search->paths, g_strdup (pointer + 1));
  return TRUE;
}

static GPtrArray *
find_texts (const MfField *field, JsonNode *json, MfFieldType type)
{
  Search search = { type, g_ptr_array_new_with_free_func (g_free) };

  mf_field_walk (field, json, collect_path, &search);
  return search.paths;
}

JsonNode *
mayfly_json_map_texts (const MfField *field, JsonNode *json, MfFieldType type, MayflyTextFunc func, gpointer user_data)
{
  g_autoptr (GPtrArray) paths = find_texts (field, json, type);
  JsonNode *result = json_node_ref (json);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *text = func (mayfly_json_get_text (json, paths->pdata[i]), user_data);

      if (text != NULL)
        mayfly_json_update (&result, paths->pdata[i], mayfly_json_new_text (text));
    }
  return result;
}

static gboolean
is_written (MayflyDocument *self, MayflyKey key)
{
  return mayfly_document_is_object (self, key) && mayfly_document_get_instance (self, key) == MAYFLY_NO_KEY;
}

typedef struct
{
  MayflyDocument *document;
  MayflyKey holder;
  MayflyTextFunc func;
  gpointer user_data;
} Mapping;

/* In the overrides of a prefab's instance, an id that the prefab has means its node, even if the level has one too. */
static char *
map_unless_in_prefab (const char *id, gpointer user_data)
{
  const Mapping *mapping = user_data;
  g_autofree char *inner =
      g_strconcat (mayfly_document_get_id (mapping->document, mapping->holder) ?: "", "/", id, NULL);

  return mayfly_linked_find (mapping->document, inner) != NULL ? NULL : mapping->func (id, mapping->user_data);
}

static void
map_overrides_of_prefab (JsonNode **json, JsonNode *old, Mapping *mapping)
{
  g_autoptr (JsonNode) mapped =
      mayfly_json_map_texts (mf_node_field (), old, MF_FIELD_REFERENCE, map_unless_in_prefab, mapping);

  mayfly_json_update (json, "overrides", json_node_ref (mayfly_json_get (mapped, "overrides")));
}

void
mayfly_document_map_references (MayflyDocument *self, MayflyTextFunc func, gpointer user_data)
{
  for (MayflyKey key = MAYFLY_LEVEL_KEY; key < mayfly_tree_get_key_limit (self->tree); key++)
    if (is_written (self, key))
      {
        JsonNode *old = mayfly_document_get (self, key, "");
        g_autoptr (JsonNode) json =
            mayfly_json_map_texts (mayfly_key_get_field (key, ""), old, MF_FIELD_REFERENCE, func, user_data);

        if (json != old && mayfly_json_get (old, "file") != NULL && mayfly_json_get (old, "overrides") != NULL)
          map_overrides_of_prefab (&json, old, &(Mapping){ self, key, func, user_data });
        mayfly_document_store_json (self, key, mayfly_json_map_overridden_ids (json, func, user_data));
      }
}

typedef struct
{
  MayflyDocument *document;
  const char *from, *to;
} Redirection;

static char *
redirect (const char *id, gpointer user_data)
{
  const Redirection *redirection = user_data;
  const MayflyCopy *copy = mayfly_linked_find (redirection->document, id);

  if (copy == NULL || g_str_equal (id, redirection->from))
    return g_str_equal (id, redirection->from) ? g_strdup (redirection->to) : NULL;

  gboolean is_from_file = mayfly_document_get (redirection->document, copy->instance, "source") == NULL;
  g_autofree char *rest = is_from_file ? NULL : redirect (copy->source_id, user_data);

  return g_strconcat (mayfly_document_get_id (redirection->document, copy->instance) ?: "", "/",
                      rest ?: copy->source_id, NULL);
}

void
mayfly_document_redirect_references (MayflyDocument *self, const char *from, const char *to)
{
  mayfly_document_map_references (self, redirect, &(Redirection){ self, from, to });
}

/* What goes with a reference, because it would mean something else without it: a trigger would act on its own node,
 * and a count would be of the whole level. */
static const struct
{
  const char *reference;
  const char *members[6];
} dependants[] = {
  { "target", { "movement", "animation", "spawn_count", "rate", "enable" } },
  { "of", { "population_above", "population_below", "min_population", "max_population" } },
  { "destroy_of", { "destroy_count" } },
  { "enter", { "count" } },
};

static void
remove_dependants (JsonNode **json, const char *holder, const char *reference)
{
  for (guint i = 0; i < G_N_ELEMENTS (dependants); i++)
    for (const char *const *member = dependants[i].members;
         g_str_equal (dependants[i].reference, reference) && *member != NULL; member++)
      {
        g_autofree char *path = g_strconcat (holder, "/", *member, NULL);

        mayfly_json_update (json, path, NULL);
      }
}

static void
remove_reference (JsonNode **json, const char *path)
{
  const char *slash = strrchr (path, '/');

  mayfly_json_update (json, path, NULL);
  if (slash == NULL)
    return;

  g_autofree char *holder_path = g_strndup (path, slash - path);
  remove_dependants (json, holder_path, slash + 1);

  JsonNode *holder = mayfly_json_get (*json, holder_path);
  if (g_str_equal (slash, "/zone") /* of an offspring, which is nothing without it */
      || (JSON_NODE_HOLDS_OBJECT (holder) && json_object_get_size (json_node_get_object (holder)) == 0))
    mayfly_json_update (json, holder_path, NULL);
}

void
mayfly_document_remove_references (MayflyDocument *self, GHashTable *ids)
{
  for (MayflyKey key = MAYFLY_LEVEL_KEY; key < mayfly_tree_get_key_limit (self->tree); key++)
    {
      if (!is_written (self, key))
        continue;

      JsonNode *old = mayfly_document_get (self, key, "");
      g_autoptr (GPtrArray) paths = find_texts (mayfly_key_get_field (key, ""), old, MF_FIELD_REFERENCE);
      JsonNode *json = json_node_ref (old);

      /* From the last, so that the places in lists of those still to come hold. */
      for (guint i = paths->len; i-- > 0;)
        if (g_hash_table_contains (ids, mayfly_json_get_text (old, paths->pdata[i])))
          remove_reference (&json, paths->pdata[i]);
      mayfly_document_store_json (self, key, json);
    }
}
