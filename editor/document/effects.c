/* Adding an effect. */

#include "config.h"

#include "document/effects.h"

#include "document/sounds.h"
#include "document/structure.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *from, *to;
  gboolean found;
} Search;

static gboolean
look_for_outside_file (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  Search *search = user_data;
  MfValue file;

  if (field->type == MF_FIELD_SOUND && mf_field_read (field, json, &file))
    {
      g_autofree char *rebased = mayfly_rebase_sound (file.text, search->from, search->to);

      search->found |= rebased != NULL ? g_str_has_prefix (rebased, "../") : *file.text != '\0';
    }
  return TRUE;
}

GArray *
mayfly_document_add_effect (MayflyDocument *self, const char *path, MayflyKey parent, int index, gboolean *borrows,
                            GError **error)
{
  g_autoptr (MayflyDocument) prefab = mayfly_document_open (path, error);
  guint count;

  if (prefab == NULL)
    return NULL;

  const MayflyKey *roots = mayfly_document_get_children (prefab, MAYFLY_LEVEL_KEY, &count);

  if (count == 0)
    {
      g_set_error_literal (error, MF_ERROR, MF_ERROR_INVALID, _ ("This prefab has no nodes"));
      return NULL;
    }

  g_autofree char *text = mayfly_document_copy_nodes (prefab, roots, count);
  g_autoptr (JsonNode) copy = mf_document_read_fragment (mf_level_field (), text, NULL);
  Search search = { mayfly_document_get_folder (prefab), mayfly_document_get_folder (self) };

  if (copy != NULL)
    mf_field_walk (mf_level_field (), copy, look_for_outside_file, &search);
  *borrows = search.found;

  mayfly_document_flush (self);
  mayfly_document_begin_group (self, _ ("Add Effect"));
  GArray *keys = mayfly_document_paste_nodes (self, text, parent, index, error);
  mayfly_document_end_group (self);
  return keys;
}
