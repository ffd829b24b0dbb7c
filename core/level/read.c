/* From bytes to a tree, or on to a level: decode, scan, parse, repair, compile, and give every problem its line. */

#include "config.h"

#include "level/read.h"

#include "level/compiler.h"
#include "level/repair.h"
#include "level/scanner.h"
#include "level/spelling.h"
#include "level/table.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  JsonNode *root;    /* NULL if reading failed */
  GArray *positions; /* an MfPosition for each value of the tree, parents first */
  MfProblemList problems;
} Reading;

static void
reading_clear (Reading *reading)
{
  g_clear_pointer (&reading->root, json_node_unref);
  g_clear_pointer (&reading->positions, g_array_unref);
  mf_problem_list_clear (&reading->problems);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static void
read_json (Reading *reading, const MfField *field, const void *data, gsize size)
{
  mf_problem_list_init (&reading->problems);
  reading->positions = g_array_new (FALSE, FALSE, sizeof (MfPosition));

  g_autofree char *text = mf_decode_source (data, size, &reading->problems);

  if (text != NULL)
    reading->root = mf_scan_and_parse (text, reading->positions, &reading->problems);
  if (reading->root != NULL && field != NULL)
    mf_repair (field, &(MfPlace){ .json = reading->root }, &reading->problems);
}

/* A level whose `format` is misspelt or lost is still a level, with an error to mend. This looks only at what
 * saving never leaves out, so that what opened once opens again. */
static gboolean
looks_like_level (JsonNode *root)
{
  MfGuess format = { .typed = mf_json_get_text (mf_json_get_member (root, "format")) };
  double version = 0;

  if (format.typed == NULL)
    return mf_json_get_number (mf_json_get_member (root, "version"), &version) && version == MF_FORMAT_VERSION;
  mf_guess_consider (&format, MF_FORMAT_NAME);
  return format.best != NULL;
}

static void
read_level_json (Reading *reading, const void *data, gsize size)
{
  read_json (reading, mf_level_field (), data, size);
  if (reading->root == NULL || looks_like_level (reading->root))
    return;

  MfPlace root = { .json = reading->root };
  MfPlace format = mf_place_member (&root, "format");

  mf_problem_list_clear (&reading->problems);
  mf_problem_list_init (&reading->problems);
  if (format.json != NULL)
    mf_report_error (&reading->problems, &format, MF_ERROR_INVALID,
                     _ ("This is not a Mayfly level: found the format %s; expected \"mayfly-level\"."),
                     mf_excerpt_json (format.json).text);
  else
    mf_report_error (&reading->problems, &root, MF_ERROR_INVALID,
                     _ ("This is not a Mayfly level: expected an object with \"format\": \"mayfly-level\"."));
  g_clear_pointer (&reading->root, json_node_unref);
}

/* Counts values as the scanner did, and gives each one in @wanted its position. */
static void
find_positions (JsonNode *json, MfPosition **next, GHashTable *wanted)
{
  MfMembers members;

  if (g_hash_table_contains (wanted, json))
    g_hash_table_insert (wanted, json, *next);
  ++*next;
  for (mf_members_init (&members, json); mf_members_next (&members);)
    find_positions (members.value, next, wanted);
  for (guint i = 0; i < mf_json_get_length (json); i++)
    find_positions (mf_json_get_element (json, i), next, wanted);
}

static int
compare_positions (const void *a, const void *b)
{
  const MfProblem *first = *(MfProblem *const *) a;
  const MfProblem *second = *(MfProblem *const *) b;

  /* Unsigned, so that a problem without a line comes last. */
  if (first->line != second->line)
    return (guint) first->line - 1 < (guint) second->line - 1 ? -1 : 1;
  return first->column - second->column;
}

static void
locate_problems (Reading *reading)
{
  GPtrArray *items = reading->problems.items;
  MfFinding **findings = (MfFinding **) items->pdata;
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  MfPosition *next = (MfPosition *) reading->positions->data;

  for (guint i = 0; i < items->len; i++)
    if (findings[i]->json != NULL)
      g_hash_table_add (wanted, findings[i]->json);
  if (g_hash_table_size (wanted) > 0)
    find_positions (reading->root, &next, wanted);
  for (guint i = 0; i < items->len; i++)
    if (findings[i]->json != NULL)
      mf_finding_set_position (findings[i], *(MfPosition *) g_hash_table_lookup (wanted, findings[i]->json));
  g_ptr_array_sort (items, compare_positions);
}

static void
finish (Reading *reading, const char *name, GPtrArray **problems, GError **error)
{
  if (reading->root != NULL)
    locate_problems (reading);
  mf_problem_list_finish (&reading->problems, name, problems, error);
}

/* A file that cannot be read is also its own one problem, so that a caller needs only the list. */
static GBytes *
read_file (const char *path, GPtrArray **problems, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GBytes *data = mf_read_source (path, &cause);

  if (data == NULL)
    {
      g_auto (MfProblemList) list = { 0 };

      mf_problem_list_init (&list);
      mf_report_error (&list, NULL, MF_ERROR_INVALID, "%s", cause->message);
      mf_problem_list_finish (&list, NULL, problems, NULL);
      g_propagate_error (error, g_steal_pointer (&cause));
    }
  return data;
}

static JsonNode *
read_document (const void *data, gsize size, const char *name, GPtrArray **problems, GError **error)
{
  g_auto (Reading) reading = { 0 };

  read_level_json (&reading, data, size);
  finish (&reading, name, problems, error);
  return g_steal_pointer (&reading.root);
}

JsonNode *
mf_document_read (const char *path, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GBytes) data = read_file (path, problems, error);

  if (data == NULL)
    return NULL;
  return read_document (g_bytes_get_data (data, NULL), g_bytes_get_size (data), path, problems, error);
}

JsonNode *
mf_document_read_data (const void *data, gsize size, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (data != NULL || size == 0, NULL);

  return read_document (data, size, NULL, problems, error);
}

JsonNode *
mf_document_read_fragment (const MfField *field, const char *text, GError **error)
{
  g_return_val_if_fail (text != NULL, NULL);

  g_auto (Reading) reading = { 0 };

  read_json (&reading, field, text, strlen (text));
  finish (&reading, NULL, NULL, error);
  return g_steal_pointer (&reading.root);
}

MfLevel *
mf_read_level (GBytes *data, const char *name, const char *folder, JsonNode **root, GPtrArray **problems,
               GError **error)
{
  g_auto (Reading) reading = { 0 };
  g_autoptr (MfLevel) level = NULL;

  read_level_json (&reading, g_bytes_get_data (data, NULL), g_bytes_get_size (data));
  if (reading.root != NULL)
    level = mf_compile (reading.root, folder, &reading.problems, NULL);
  finish (&reading, name, problems, error);
  if (reading.problems.has_errors)
    return NULL;
  if (root != NULL)
    *root = g_steal_pointer (&reading.root);
  return g_steal_pointer (&level);
}

MfLevel *
mf_level_load (const char *path, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GBytes) data = read_file (path, problems, error);
  g_autofree char *folder = g_path_get_dirname (path);

  return data != NULL ? mf_read_level (data, path, folder, NULL, problems, error) : NULL;
}

MfLevel *
mf_level_load_data (const void *data, gsize size, GPtrArray **problems, GError **error)
{
  g_return_val_if_fail (data != NULL || size == 0, NULL);

  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);

  return mf_read_level (bytes, NULL, NULL, NULL, problems, error);
}
