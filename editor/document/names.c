/* Ids and names for new nodes. */

#include "document/names.h"

#include <string.h>

#define SUFFIX_LENGTH 4
#define DIGITS "0123456789"
#define SUFFIX_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyz"

struct MayflyNames
{
  GHashTable *ids;
  GHashTable *labels;
  GHashTable *numbers; /* a name without its number to the last number tried */
};

MayflyNames *
mayfly_names_new (MayflyDocument *document)
{
  MayflyNames *names = g_new (MayflyNames, 1);
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (document, &count);

  names->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  names->labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  names->numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < count; i++)
    {
      if (mayfly_document_get_id (document, keys[i]) != NULL)
        mayfly_names_claim_id (names, mayfly_document_get_id (document, keys[i]));
      g_hash_table_add (names->labels, g_strdup (mayfly_document_get_label (document, keys[i])));
    }
  return names;
}

void
mayfly_names_free (MayflyNames *names)
{
  g_hash_table_unref (names->ids);
  g_hash_table_unref (names->labels);
  g_hash_table_unref (names->numbers);
  g_free (names);
}

gboolean
mayfly_names_claim_id (MayflyNames *names, const char *id)
{
  return g_hash_table_add (names->ids, g_strdup (id));
}

char *
mayfly_name_to_stem (const char *name)
{
  g_autofree char *lower = g_utf8_strdown (name, -1);
  g_auto (GStrv) words = g_regex_split_simple ("[^\\p{L}\\p{M}\\p{N}]+", lower, 0, 0);
  GString *stem = g_string_new (NULL);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_string_append_printf (stem, "%s%s", stem->len > 0 ? "-" : "", *word);
  return g_string_free (stem, stem->len == 0);
}

/* A suffix of ours has a digit second, which tells it from a word such as the "left" of "jet-left". */
static gsize
length_without_suffix (const char *id)
{
  const char *dash = strrchr (id, '-');

  if (dash != NULL && strlen (dash + 1) == SUFFIX_LENGTH && strspn (dash + 1, SUFFIX_CHARACTERS) == SUFFIX_LENGTH
      && g_ascii_isdigit (dash[2]))
    return dash - id;
  return strlen (id);
}

char *
mayfly_names_make_id (MayflyNames *names, const char *stem)
{
  for (;;)
    {
      GString *id = g_string_new_len (stem, length_without_suffix (stem));

      g_string_append_c (id, '-');
      for (int i = 0; i < SUFFIX_LENGTH; i++)
        g_string_append_c (id, SUFFIX_CHARACTERS[g_random_int_range (0, strlen (i == 1 ? DIGITS : SUFFIX_CHARACTERS))]);
      if (mayfly_names_claim_id (names, id->str))
        return g_string_free (id, FALSE);
      g_string_free (id, TRUE);
    }
}

char *
mayfly_names_make_name (MayflyNames *names, const char *name)
{
  if (g_hash_table_add (names->labels, g_strdup (name)))
    return g_strdup (name);

  const char *space = strrchr (name, ' ');
  gboolean numbered = space != NULL && space[1] != '\0' && strspn (space + 1, DIGITS) == strlen (space + 1);
  char *stem = numbered ? g_strndup (name, space - name) : g_strdup (name);
  guint number = MAX (1, GPOINTER_TO_UINT (g_hash_table_lookup (names->numbers, stem)));
  char *made;

  do
    made = g_strdup_printf ("%s %u", stem, ++number);
  while (!g_hash_table_add (names->labels, made));
  g_hash_table_insert (names->numbers, stem, GUINT_TO_POINTER (number));
  return g_strdup (made);
}
