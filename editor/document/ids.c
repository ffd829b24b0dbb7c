/* Checks and suggests the ids that users give. */

#include "config.h"

#include "document/ids.h"

#include "document/linked.h"
#include "document/names.h"

#include <glib/gi18n.h>

/* What the id of a copy becomes, which is made of those of its instances and its source. */
static char *
replace_step (const char *copy_id, const char *from, const char *to)
{
  g_auto (GStrv) steps = g_strsplit (copy_id, "/", -1);

  for (char **step = steps; *step != NULL; step++)
    if (g_str_equal (*step, from))
      {
        g_free (*step);
        *step = g_strdup (to);
      }
  return g_strjoinv ("/", steps);
}

/* Nodes that were made local have ids like those of copies. */
static char *
find_clash_of_copies (MayflyDocument *self, const char *from, const char *to)
{
  g_autoptr (GArray) all = mayfly_document_list_all_nodes (self);
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self, &count);

  for (guint i = 0; i < count; i++)
    g_hash_table_add (written, (char *) mayfly_document_get_id (self, keys[i]) ?: "");
  for (guint i = 0; i < all->len; i++)
    if (mayfly_document_get_instance (self, g_array_index (all, MayflyKey, i)) != MAYFLY_NO_KEY)
      {
        const char *present = mayfly_document_get_id (self, g_array_index (all, MayflyKey, i));
        g_autofree char *changed = replace_step (present, from, to);

        if (!g_str_equal (changed, present) && g_hash_table_contains (written, changed))
          return g_steal_pointer (&changed);
      }
  return NULL;
}

static gboolean
has_unseen_characters (const char *id)
{
  for (const char *place = id; *place != '\0'; place = g_utf8_next_char (place))
    {
      gunichar character = g_utf8_get_char (place);
      gboolean is_at_an_end = place == id || *g_utf8_next_char (place) == '\0';

      if (g_unichar_iscntrl (character) || (is_at_an_end && g_unichar_isspace (character)))
        return TRUE;
    }
  return FALSE;
}

char *
mayfly_document_check_id (MayflyDocument *self, MayflyKey key, const char *id)
{
  const char *present = mayfly_document_get_id (self, key);

  if (*id == '\0')
    return g_strdup (_ ("This cannot be empty."));
  if (g_strcmp0 (id, present) == 0)
    return NULL;
  if (has_unseen_characters (id))
    return g_strdup (_ ("An id cannot start or end with a space, or hold a tab or a line break."));
  if (strchr (id, '/') != NULL)
    return g_strdup (_ ("A slash is kept for the ids of linked copies."));
  if (mayfly_document_find (self, id) != MAYFLY_NO_KEY)
    return g_strdup_printf (_ ("Another node has the id “%s”."), id);

  g_autofree char *clash = present != NULL ? find_clash_of_copies (self, present, id) : NULL;

  return clash != NULL ? g_strdup_printf (_ ("A linked copy would get the id “%s”, which another node has."), clash)
                       : NULL;
}

char *
mayfly_document_suggest_id (MayflyDocument *self, MayflyKey key)
{
  const char *present = mayfly_document_get_id (self, key), *name = mayfly_document_read (self, key, "name").text;
  g_autofree char *stem =
      name != NULL && mayfly_document_get (self, key, "name") != NULL ? mayfly_name_to_stem (name) : NULL;
  g_autofree char *id = g_strdup (stem);

  if (stem == NULL || mayfly_document_get_instance (self, key) != MAYFLY_NO_KEY)
    return NULL;

  for (guint number = 2; g_strcmp0 (id, present) != 0; number++)
    {
      g_autofree char *refusal = mayfly_document_check_id (self, key, id);

      if (refusal == NULL)
        return g_steal_pointer (&id);
      g_free (id);
      id = g_strdup_printf ("%s-%u", stem, number);
    }
  return NULL;
}
