/* The document object: its signals and properties, groups of edits, transactions, undo and redo. */

#include "config.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"

#include <glib/gi18n.h>
#include <stdlib.h>

enum
{
  PROP_MODIFIED = 1,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  PROP_TITLE,
  PROP_PATH,
  PROP_FOLDER,
  PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];
static guint changed_signal, flush_signal;

G_DEFINE_FINAL_TYPE (MayflyDocument, mayfly_document, G_TYPE_OBJECT)

static int
compare_keys (const void *a, const void *b)
{
  MayflyKey first = *(const MayflyKey *) a, second = *(const MayflyKey *) b;
  return (first > second) - (first < second);
}

gboolean
mayfly_change_touches (const MayflyChange *change, MayflyKey key)
{
  return change->key_count > 0 && bsearch (&key, change->keys, change->key_count, sizeof key, compare_keys) != NULL;
}

void
mayfly_document_note_change (MayflyDocument *self, MayflyKey key, JsonNode *old, JsonNode *present)
{
  self->changed_flags |= MAYFLY_CHANGE_VALUES;
  g_array_append_val (self->changed_keys, key);
  if (key != MAYFLY_LEVEL_KEY
      && (mayfly_json_get (old, "editor") != mayfly_json_get (present, "editor")
          || mayfly_json_get (old, "enabled") != mayfly_json_get (present, "enabled")))
    self->changed_flags |= MAYFLY_CHANGE_VISIBILITY;
}

static void
note_swap (MayflyKey key, const MayflyRecord *old, gpointer user_data)
{
  MayflyDocument *self = user_data;
  const MayflyRecord *present = mayfly_tree_get (self->tree, key);

  if (!mayfly_record_has_same_children (old, present))
    self->changed_flags |= MAYFLY_CHANGE_TREE;
  if (present->json == NULL && g_hash_table_remove (self->solo, GUINT_TO_POINTER (key)))
    self->changed_flags |= MAYFLY_CHANGE_VISIBILITY;
  if (present->json != NULL && present->json != old->json)
    mayfly_document_note_change (self, key, old->json, present->json);
}

static void
sort_unique (GArray *keys)
{
  guint kept = 0;

  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < keys->len; i++)
    if (kept == 0 || g_array_index (keys, MayflyKey, i) != g_array_index (keys, MayflyKey, kept - 1))
      g_array_index (keys, MayflyKey, kept++) = g_array_index (keys, MayflyKey, i);
  g_array_set_size (keys, kept);
}

void
mayfly_document_notify_state (MayflyDocument *self)
{
  for (guint id = PROP_MODIFIED; id <= PROP_TITLE; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

/* What is pending is taken first, because a handler may edit. */
static void
emit_changes (MayflyDocument *self, MayflyChangeFlags cause)
{
  if (self->changed_flags == 0)
    return;

  g_autoptr (GArray) keys = self->changed_keys;
  sort_unique (keys);
  MayflyChange change = { self->changed_flags | cause, (const MayflyKey *) keys->data, keys->len };

  self->changed_flags = 0;
  self->changed_keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  if (change.flags & (MAYFLY_CHANGE_VALUES | MAYFLY_CHANGE_TREE))
    mayfly_document_invalidate (self);
  g_signal_emit (self, changed_signal, 0, &change);
  mayfly_document_notify_state (self);
}

void
mayfly_document_announce_copies (MayflyDocument *self, MayflyChangeFlags flags, GArray *keys)
{
  sort_unique (keys);
  if (flags != 0)
    g_signal_emit (self, changed_signal, 0, &(MayflyChange){ flags, (const MayflyKey *) keys->data, keys->len });
}

void
mayfly_document_begin_group (MayflyDocument *self, const char *label)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  self->group_depth++;
  mayfly_history_offer_label (self->history, label);
}

void
mayfly_document_end_group (MayflyDocument *self)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && self->group_depth > 0);

  if (--self->group_depth > 0)
    return;
  if (!self->in_transaction)
    mayfly_history_commit (self->history);
  emit_changes (self, 0);
}

void
mayfly_document_begin_transaction (MayflyDocument *self, const char *label)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && self->group_depth == 0);

  mayfly_document_commit_transaction (self);
  self->in_transaction = TRUE;
  mayfly_history_offer_label (self->history, label);
}

void
mayfly_document_commit_transaction (MayflyDocument *self)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  if (!self->in_transaction)
    return;
  self->in_transaction = FALSE;
  mayfly_history_commit (self->history);
  mayfly_document_notify_state (self);
}

void
mayfly_document_cancel_transaction (MayflyDocument *self)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  if (!self->in_transaction)
    return;
  self->in_transaction = FALSE;
  mayfly_history_roll_back (self->history);
  emit_changes (self, MAYFLY_CHANGE_HISTORY);
}

gboolean
mayfly_document_in_transaction (MayflyDocument *self)
{
  return self->in_transaction;
}

void
mayfly_document_coalesce (MayflyDocument *self, gconstpointer source)
{
  mayfly_history_coalesce (self->history, source);
}

void
mayfly_document_flush (MayflyDocument *self)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  /* Inside a group, what the handlers commit would become part of that step. */
  if (self->flushing || self->group_depth > 0)
    return;
  self->flushing = TRUE;
  g_signal_emit (self, flush_signal, 0);
  mayfly_document_commit_transaction (self);
  self->flushing = FALSE;
}

static gboolean
travel (MayflyDocument *self, MayflyDirection direction)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (self) && self->group_depth == 0, FALSE);

  mayfly_document_flush (self);
  if (!mayfly_history_travel (self->history, direction))
    return FALSE;
  emit_changes (self, MAYFLY_CHANGE_HISTORY);
  return TRUE;
}

gboolean
mayfly_document_undo (MayflyDocument *self)
{
  return travel (self, MAYFLY_UNDO);
}

gboolean
mayfly_document_redo (MayflyDocument *self)
{
  return travel (self, MAYFLY_REDO);
}

const char *
mayfly_document_get_undo_label (MayflyDocument *self)
{
  return mayfly_history_get_label (self->history, MAYFLY_UNDO);
}

const char *
mayfly_document_get_redo_label (MayflyDocument *self)
{
  return mayfly_history_get_label (self->history, MAYFLY_REDO);
}

gboolean
mayfly_document_get_modified (MayflyDocument *self)
{
  return !mayfly_history_is_saved (self->history);
}

const char *
mayfly_document_get_path (MayflyDocument *self)
{
  return self->path;
}

const char *
mayfly_document_get_folder (MayflyDocument *self)
{
  return self->folder;
}

char *
mayfly_document_dup_title (MayflyDocument *self)
{
  const char *name = mayfly_json_get_text (mayfly_tree_get (self->tree, MAYFLY_LEVEL_KEY)->json, "name");

  if (name != NULL && *name != '\0')
    return g_strdup (name);
  return self->path != NULL ? g_filename_display_basename (self->path) : g_strdup (_ ("Untitled Level"));
}

MayflyDocument *
mayfly_document_new_from_json (JsonNode *root, const char *folder)
{
  MayflyDocument *self = g_object_new (MAYFLY_TYPE_DOCUMENT, NULL);

  self->folder = g_canonicalize_filename (folder != NULL ? folder : g_get_home_dir (), NULL);
  mayfly_document_store_level (self, root);

  mayfly_history_free (self->history);
  self->history = mayfly_history_new (self->tree, note_swap, self);
  self->changed_flags = 0;
  g_array_set_size (self->changed_keys, 0);
  return self;
}

MayflyDocument *
mayfly_document_new (void)
{
  return mayfly_document_new_from_text ("{ \"format\": \"mayfly-level\", \"version\": " G_STRINGIFY (MF_FORMAT_VERSION) ", \"exact_emission\": true }", NULL, NULL);
}

static void
mayfly_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  MayflyDocument *self = MAYFLY_DOCUMENT (object);

  switch (id)
    {
    case PROP_MODIFIED:
      g_value_set_boolean (value, mayfly_document_get_modified (self));
      break;
    case PROP_CAN_UNDO:
      g_value_set_boolean (value, mayfly_document_get_undo_label (self) != NULL);
      break;
    case PROP_CAN_REDO:
      g_value_set_boolean (value, mayfly_document_get_redo_label (self) != NULL);
      break;
    case PROP_TITLE:
      g_value_take_string (value, mayfly_document_dup_title (self));
      break;
    case PROP_PATH:
      g_value_set_string (value, self->path);
      break;
    case PROP_FOLDER:
      g_value_set_string (value, self->folder);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
mayfly_document_finalize (GObject *object)
{
  MayflyDocument *self = MAYFLY_DOCUMENT (object);

  g_clear_pointer (&self->build, mayfly_build_unref);
  mayfly_linked_free (self->linked);
  mayfly_history_free (self->history);
  mayfly_tree_free (self->tree);
  g_array_unref (self->changed_keys);
  g_hash_table_unref (self->solo);
  g_hash_table_unref (self->sound_warnings);
  g_clear_pointer (&self->read_problems, g_ptr_array_unref);
  g_array_unref (self->read_problem_keys);
  g_free (self->path);
  g_free (self->folder);
  g_free (self->file_checksum);
  G_OBJECT_CLASS (mayfly_document_parent_class)->finalize (object);
}

static void
mayfly_document_class_init (MayflyDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = mayfly_document_get_property;
  object_class->finalize = mayfly_document_finalize;

  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags);
  properties[PROP_FOLDER] = g_param_spec_string ("folder", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, PROP_COUNT, properties);

  changed_signal =
      g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  flush_signal = g_signal_new ("flush", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("compiled", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_document_init (MayflyDocument *self)
{
  self->tree = mayfly_tree_new ();
  self->linked = mayfly_linked_new ();
  self->history = mayfly_history_new (self->tree, note_swap, self);
  self->changed_keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->read_problem_keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->solo = g_hash_table_new (NULL, NULL);
  self->sound_warnings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
