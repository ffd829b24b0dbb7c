/* Turning the edits of a copy into its instance's merge patch, and taking them out again. */

#include "config.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/edits.h"
#include "document/files.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/sounds.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyDocument *document;
  const MayflyCopy *copy;
} Naming;

static char *
to_source_id (const char *id, gpointer user_data)
{
  const Naming *naming = user_data;
  const MayflyCopy *named = mayfly_linked_find (naming->document, id);

  return named != NULL && named->instance == naming->copy->instance ? g_strdup (named->source_id) : NULL;
}

static char *
to_copy_id (const char *id, gpointer user_data)
{
  const Naming *naming = user_data;
  g_autofree char *prefixed = g_strconcat (naming->copy->prefix, id, NULL);

  return mayfly_linked_find (naming->document, prefixed) != NULL ? g_steal_pointer (&prefixed) : NULL;
}

static JsonNode *
rename_references (MayflyDocument *self, const MayflyCopy *copy, JsonNode *json, MayflyTextFunc func)
{
  return mayfly_json_map_texts (mf_node_field (), json, MF_FIELD_REFERENCE, func, &(Naming){ self, copy });
}

static JsonNode *
get_unpatched (MayflyDocument *self, MayflyCopy *copy)
{
  if (copy->unpatched == NULL)
    copy->unpatched = rename_references (self, copy, copy->json, to_source_id);
  return copy->unpatched;
}

static gboolean
is_object (JsonNode *json)
{
  return json != NULL && JSON_NODE_HOLDS_OBJECT (json);
}

/* Even a `null`. */
static JsonNode *
get_member (JsonNode *json, const char *name)
{
  return is_object (json) ? json_object_get_member (json_node_get_object (json), name) : NULL;
}

static gboolean
is_same (JsonNode *a, JsonNode *b)
{
  return a == b || (a != NULL && b != NULL && json_node_equal (a, b));
}

static JsonNode *revise_members (JsonNode *patch, JsonNode *source, JsonNode *before, JsonNode *after);

/* Returns the patch that makes `after` of `source`, or NULL if none is needed. `patch` made `before` of it, and is
 * kept wherever those two agree: a value that the designer has set stays set while the source happens to have it too.
 */
static JsonNode *
revise (JsonNode *patch, JsonNode *source, JsonNode *before, JsonNode *after)
{
  if (is_same (before, after))
    return patch != NULL ? json_node_ref (patch) : NULL;
  if (is_same (source, after))
    return NULL;
  if (!is_object (after) || !is_object (source))
    return after != NULL ? json_node_ref (after) : json_node_init_null (json_node_alloc ());
  return is_object (before) ? revise_members (patch, source, before, after)
                            : revise_members (NULL, source, source, after);
}

static JsonNode *
revise_members (JsonNode *patch, JsonNode *source, JsonNode *before, JsonNode *after)
{
  g_autoptr (JsonNode) revised = mayfly_json_new_object ();
  JsonObject *members = json_node_get_object (revised);
  JsonNode *holders[] = { patch, before, after };

  for (guint i = 0; i < G_N_ELEMENTS (holders); i++)
    {
      g_autoptr (GList) names =
          is_object (holders[i]) ? json_object_get_members (json_node_get_object (holders[i])) : NULL;

      for (GList *link = names; link != NULL; link = link->next)
        {
          const char *name = link->data;
          JsonNode *inner = json_object_has_member (members, name)
                                ? NULL
                                : revise (get_member (patch, name), get_member (source, name),
                                          get_member (before, name), get_member (after, name));

          if (inner != NULL)
            json_object_set_member (members, name, inner);
        }
    }
  return json_object_get_size (members) > 0 ? g_steal_pointer (&revised) : NULL;
}

static JsonNode *
get_patch (MayflyDocument *self, const MayflyCopy *copy)
{
  return get_member (mayfly_document_get (self, copy->instance, "overrides"), copy->source_id);
}

/* Removes what is at `path`, and the objects that that leaves empty. */
static void
prune (JsonNode **json, const char *path)
{
  g_autofree char *rest = g_strdup (path);

  for (char *slash = rest + strlen (rest); slash != NULL; slash = strrchr (rest, '/'))
    {
      *slash = '\0';

      JsonNode *inner = mayfly_json_get (*json, rest);

      if (!g_str_equal (rest, path) && (!is_object (inner) || json_object_get_size (json_node_get_object (inner)) > 0))
        return;
      mayfly_json_update (json, rest, NULL);
    }
}

static char *
get_patch_path (const MayflyCopy *copy)
{
  return mayfly_json_join_path ((const char *[]){ "overrides", copy->source_id, NULL });
}

void
mayfly_linked_store (MayflyDocument *self, MayflyCopy *copy, JsonNode *json)
{
  g_autoptr (JsonNode) edited = json;

  if (is_same (json, copy->json) || !is_same (get_member (json, "id"), get_member (copy->json, "id"))
      || !is_same (get_member (json, "type"), get_member (copy->json, "type")))
    return;

  g_autoptr (JsonNode) before = rename_references (self, copy, copy->json, to_source_id);
  g_autoptr (JsonNode) after = rename_references (self, copy, json, to_source_id);
  g_autofree char *path = get_patch_path (copy);
  JsonNode *patch = revise_members (get_patch (self, copy), get_unpatched (self, copy), before, after);
  JsonNode *instance = json_node_ref (mayfly_document_get (self, copy->instance, ""));

  if (patch != NULL)
    mayfly_json_update (&instance, path, patch);
  else
    prune (&instance, path);
  mayfly_document_store_json (self, copy->instance, instance);

  mayfly_document_note_change (self, copy->key, copy->json, json);
  json_node_unref (copy->json);
  copy->json = g_steal_pointer (&edited);
  copy->edited = self->copies_edited = self->revision + 1;
}

/* Whether the patch names `path` itself. It cannot name what is inside a list. */
static gboolean
is_in_patch (JsonNode *patch, const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);

  for (char **step = steps; *step != NULL; step++)
    patch = get_member (patch, *step);
  return patch != NULL;
}

static JsonNode *
new_source_value (MayflyDocument *self, MayflyCopy *copy, const char *path)
{
  g_autoptr (JsonNode) source = rename_references (self, copy, get_unpatched (self, copy), to_copy_id);
  JsonNode *value = mayfly_json_get (source, path);

  return value != NULL ? json_node_ref (value) : NULL;
}

gboolean
mayfly_document_is_overridden (MayflyDocument *self, MayflyKey key, const char *path)
{
  MayflyCopy *copy = mayfly_linked_get (self, key);

  if (copy == NULL || get_patch (self, copy) == NULL || g_str_equal (path, "id"))
    return FALSE;
  if (is_in_patch (get_patch (self, copy), path))
    return TRUE;

  g_autoptr (JsonNode) source = new_source_value (self, copy, path);

  return !is_same (source, mayfly_json_get (copy->json, path));
}

void
mayfly_document_revert_override (MayflyDocument *self, MayflyKey key, const char *path)
{
  MayflyCopy *copy = mayfly_linked_get (self, key);

  if (!mayfly_document_is_overridden (self, key, path))
    return;

  g_autofree char *patch_path = get_patch_path (copy);
  g_autofree char *inner = g_strconcat (patch_path, "/", path, NULL);

  mayfly_document_begin_group (self, _ ("Revert Override"));
  mayfly_linked_store (self, copy, mayfly_json_with (copy->json, path, new_source_value (self, copy, path)));
  if (is_in_patch (get_patch (self, copy), path))
    {
      JsonNode *instance = json_node_ref (mayfly_document_get (self, copy->instance, ""));

      prune (&instance, inner);
      mayfly_document_store_json (self, copy->instance, instance);
    }
  mayfly_document_end_group (self);
}

gboolean
mayfly_document_can_apply_override (MayflyDocument *self, MayflyKey key, const char *path)
{
  const MayflyCopy *copy = mayfly_linked_get (self, key);

  return copy != NULL
         && (copy->parent != copy->instance || mayfly_document_get (self, copy->instance, "source") == NULL
             || (!mayfly_path_is_within (path, "position") && !g_str_equal (path, "enabled")));
}

/* What is inside a list goes with all of that list, since the source's may have other elements. */
static char *
cut_at_list (JsonNode *json, const char *path)
{
  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *start = g_strndup (path, slash - path);

      if (mayfly_json_get_array (json, start) != NULL)
        return g_steal_pointer (&start);
    }
  return g_strdup (path);
}

/* `from` has the value at `path`, with paths of files relative to `folder`. */
static gboolean
give_to_source (MayflyDocument *holder, const char *id, JsonNode *from, const char *folder, const char *path,
                GError **error)
{
  MayflyKey key = mayfly_document_find (holder, id);
  g_autoptr (JsonNode) rebased = mayfly_json_rebase_sounds (from, folder, holder->folder);
  JsonNode *value = mayfly_json_get (rebased, path);

  if (key == MAYFLY_NO_KEY)
    g_set_error (error, MF_ERROR, MF_ERROR_INVALID, _ ("The source no longer has a node “%s”"), id);
  else if (value != NULL)
    mayfly_document_set (holder, key, path, json_node_ref (value));
  else
    mayfly_document_reset (holder, key, path);
  return key != MAYFLY_NO_KEY;
}

static gboolean
give_to_prefab (MayflyDocument *self, const MayflyCopy *copy, JsonNode *from, const char *path, GError **error)
{
  g_autofree char *file =
      mayfly_document_resolve_sound (self, mayfly_document_read (self, copy->instance, "file").text);
  g_autoptr (MayflyDocument) prefab = mayfly_document_open (file, error);

  return prefab != NULL && give_to_source (prefab, copy->source_id, from, self->folder, path, error)
         && mayfly_document_save (prefab, file, error);
}

gboolean
mayfly_document_apply_override (MayflyDocument *self, MayflyKey key, const char *path, GError **error)
{
  mayfly_document_flush (self);
  mayfly_document_compile_now (self);
  if (!mayfly_document_can_apply_override (self, key, path))
    return TRUE;

  const MayflyCopy *copy = mayfly_linked_get (self, key);
  g_autoptr (JsonNode) from = rename_references (self, copy, copy->json, to_source_id);
  g_autofree char *whole = cut_at_list (from, path);

  mayfly_document_begin_group (self, _ ("Apply to Source"));

  gboolean given = mayfly_document_get (self, copy->instance, "source") != NULL
                       ? give_to_source (self, copy->source_id, from, self->folder, whole, error)
                       : give_to_prefab (self, copy, from, whole, error);

  if (given)
    mayfly_document_revert_override (self, key, whole);
  mayfly_document_end_group (self);
  mayfly_document_compile_now (self);
  return given;
}

JsonNode *
mayfly_json_map_overridden_ids (JsonNode *node, MayflyTextFunc func, gpointer user_data)
{
  JsonNode *overrides = mayfly_json_get (node, "overrides");

  if (mayfly_json_get (node, "source") == NULL || !is_object (overrides))
    return json_node_ref (node);

  g_autoptr (GList) ids = json_object_get_members (json_node_get_object (overrides));
  JsonNode *renamed = mayfly_json_new_object ();

  for (GList *id = ids; id != NULL; id = id->next)
    {
      g_autofree char *other = func (id->data, user_data);

      json_object_set_member (json_node_get_object (renamed),
                              other != NULL && get_member (overrides, other) == NULL ? other : id->data,
                              json_node_ref (get_member (overrides, id->data)));
    }
  return mayfly_json_with (node, "overrides", renamed);
}
