/* Hiding, locking, soloing and disabling nodes. */

#include "config.h"

#include "document/visibility.h"

#include "document/document-private.h"
#include "document/edits.h"

#include <glib/gi18n.h>

/* How the marks that are edits are kept: `path` holds `value`, and is absent without the mark. */
static const struct
{
  const char *path;
  gboolean value;
  const char *set_label, *clear_label;
} marks[] = {
  [MAYFLY_MARK_HIDDEN] = { "editor/hidden", TRUE, N_ ("Hide"), N_ ("Show") },
  [MAYFLY_MARK_LOCKED] = { "editor/locked", TRUE, N_ ("Lock"), N_ ("Unlock") },
  [MAYFLY_MARK_DISABLED] = { "enabled", FALSE, N_ ("Disable"), N_ ("Enable") },
};

gboolean
mayfly_document_get_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark)
{
  if (mark == MAYFLY_MARK_SOLO)
    return g_hash_table_contains (self->solo, GUINT_TO_POINTER (key));

  JsonNode *json = key != MAYFLY_LEVEL_KEY ? mayfly_document_get (self, key, marks[mark].path) : NULL;
  return json != NULL && json_node_get_value_type (json) == G_TYPE_BOOLEAN
         && json_node_get_boolean (json) == marks[mark].value;
}

static void
set_solo (MayflyDocument *self, MayflyKey key, gboolean value)
{
  mayfly_document_begin_group (self, NULL);
  if (value)
    g_hash_table_add (self->solo, GUINT_TO_POINTER (key));
  else
    g_hash_table_remove (self->solo, GUINT_TO_POINTER (key));
  self->changed_flags |= MAYFLY_CHANGE_VISIBILITY;
  mayfly_document_end_group (self);
}

void
mayfly_document_set_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark, gboolean value)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  if (key == MAYFLY_LEVEL_KEY || !mayfly_document_contains (self, key)
      || mayfly_document_get_mark (self, key, mark) == !!value)
    return;

  if (mark == MAYFLY_MARK_SOLO)
    {
      set_solo (self, key, value);
      return;
    }

  mayfly_document_begin_group (self, value ? _ (marks[mark].set_label) : _ (marks[mark].clear_label));
  if (value)
    mayfly_document_set_boolean (self, key, marks[mark].path, marks[mark].value);
  else
    mayfly_document_reset (self, key, marks[mark].path);
  mayfly_document_end_group (self);
}

void
mayfly_document_set_marks (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyMark mark, gboolean value)
{
  mayfly_document_flush (self);
  mayfly_document_begin_group (self, NULL);
  for (guint i = 0; i < count; i++)
    mayfly_document_set_mark (self, keys[i], mark, value);
  mayfly_document_end_group (self);
}

gboolean
mayfly_document_inherits_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark)
{
  for (; key > MAYFLY_LEVEL_KEY; key = mayfly_document_get_parent (self, key))
    if (mayfly_document_get_mark (self, key, mark))
      return TRUE;
  return FALSE;
}

gboolean
mayfly_document_is_visible (MayflyDocument *self, MayflyKey key)
{
  return !mayfly_document_inherits_mark (self, key, MAYFLY_MARK_HIDDEN)
         && (g_hash_table_size (self->solo) == 0 || mayfly_document_inherits_mark (self, key, MAYFLY_MARK_SOLO));
}

gboolean
mayfly_document_is_locked (MayflyDocument *self, MayflyKey key)
{
  return mayfly_document_inherits_mark (self, key, MAYFLY_MARK_LOCKED);
}
