/* The canonical printer: one text for each level, whatever its layout was, and the runtime form of an export. */

#include "config.h"

#include "level/print.h"

#include "level/table.h"
#include "level/tokens.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A game's JSON below this depth goes on one line, so that indentation cannot multiply a file's size. */
#define MAX_FREE_DEPTH 12

typedef struct
{
  GString *out;
  int indent;
  int free_depth;     /* how deep it is in JSON that the table does not describe */
  gboolean for_game;  /* whether that JSON is a game's, to which 1.0 may be something else than 1 */
  const char *own_id; /* of the node being printed, or NULL if it is an earlier node's too */
  GHashTable *ids;    /* of the nodes so far */
  gboolean exporting;
  GHashTable *sounds;
} Printer;

static void print_value (Printer *printer, const MfField *field, JsonNode *json);

static void
start_line (Printer *printer)
{
  gsize start = g_string_append_c (printer->out, '\n')->len;
  gsize width = 2 * (gsize) printer->indent;

  memset (g_string_set_size (printer->out, start + width)->str + start, ' ', width);
}

/* Starts an element or a member. @count is how many came before it. */
static void
start_entry (Printer *printer, guint count, gboolean one_line)
{
  if (count > 0)
    g_string_append (printer->out, one_line ? ", " : ",");
  if (!one_line)
    start_line (printer);
}

static void
open_container (Printer *printer, char bracket)
{
  g_string_append_c (printer->out, bracket);
  printer->indent++;
}

static void
close_container (Printer *printer, char bracket, gboolean one_line)
{
  printer->indent--;
  if (!one_line)
    start_line (printer);
  g_string_append_c (printer->out, bracket);
}

static void
print_text (Printer *printer, const char *text)
{
  const char *token = mf_get_verbatim (text);

  if (token != NULL)
    g_string_append (printer->out, token);
  else
    mf_append_quoted (printer->out, text);
}

static void
print_name (Printer *printer, const char *name)
{
  print_text (printer, mf_get_repeated_name (name) ?: name);
  g_string_append (printer->out, ": ");
}

static void
print_scalar (Printer *printer, JsonNode *json)
{
  GType type = JSON_NODE_HOLDS_VALUE (json) ? json_node_get_value_type (json) : G_TYPE_INVALID;
  char number[MF_NUMBER_SIZE];

  if (type == G_TYPE_STRING)
    print_text (printer, json_node_get_string (json));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append (printer->out, json_node_get_boolean (json) ? "true" : "false");
  else if (type == G_TYPE_INT64)
    g_string_append_printf (printer->out, "%" G_GINT64_FORMAT, json_node_get_int (json));
  else if (type == G_TYPE_DOUBLE)
    {
      g_string_append (printer->out, mf_format_number (number, json_node_get_double (json)));
      if (printer->for_game && strpbrk (number, ".e") == NULL)
        g_string_append (printer->out, ".0");
    }
  else
    g_string_append (printer->out, "null");
}

static gboolean
holds_only_scalars (JsonNode *array)
{
  for (guint i = 0; i < mf_json_get_length (array); i++)
    {
      JsonNode *element = mf_json_get_element (array, i);

      if (JSON_NODE_HOLDS_OBJECT (element) || JSON_NODE_HOLDS_ARRAY (element))
        return FALSE;
    }
  return TRUE;
}

/* An export repeats ids and defaults, so it can be far larger than its source. */
static gboolean
is_too_large (Printer *printer)
{
  return printer->exporting && printer->out->len > MF_MAX_FILE_SIZE;
}

static void
print_array (Printer *printer, const MfField *item, JsonNode *json)
{
  gboolean one_line = printer->free_depth > MAX_FREE_DEPTH || holds_only_scalars (json);

  open_container (printer, '[');
  for (guint i = 0; i < mf_json_get_length (json) && !is_too_large (printer); i++)
    {
      start_entry (printer, i, one_line);
      print_value (printer, item, mf_json_get_element (json, i));
    }
  close_container (printer, ']', one_line);
}

static void
print_free_object (Printer *printer, JsonNode *json)
{
  gboolean one_line = printer->free_depth > MAX_FREE_DEPTH;
  guint count = 0;
  MfMembers members;

  open_container (printer, '{');
  for (mf_members_init (&members, json); mf_members_next (&members);)
    {
      start_entry (printer, count++, one_line);
      print_name (printer, members.name);
      print_value (printer, NULL, members.value);
    }
  close_container (printer, '}', one_line || count == 0);
}

/* Prints what the table does not describe, or what does not fit its description, as it stands. */
static void
print_free (Printer *printer, JsonNode *json, gboolean for_game)
{
  if (printer->free_depth++ == 0)
    printer->for_game = for_game;
  if (JSON_NODE_HOLDS_OBJECT (json))
    print_free_object (printer, json);
  else if (JSON_NODE_HOLDS_ARRAY (json))
    print_array (printer, NULL, json);
  else
    print_scalar (printer, json);
  printer->free_depth--;
}

static gboolean
print_numbers (Printer *printer, const MfField *field, JsonNode *json)
{
  int count = mf_field_count_numbers (field);
  char number[MF_NUMBER_SIZE];
  MfValue value;

  if (!(printer->exporting ? mf_field_read : mf_field_parse) (field, json, &value))
    return FALSE;
  for (int i = 0; i < count; i++)
    if (!(fabs (value.numbers[i]) < 1e15))
      return FALSE;
  if (field->type == MF_FIELD_RANGE && value.numbers[0] == value.numbers[1] && !printer->exporting)
    count = 1;

  for (int i = 0; i < count; i++)
    {
      if (count > 1)
        g_string_append (printer->out, i == 0 ? "[" : ", ");
      g_string_append (printer->out, mf_format_number (number, value.numbers[i]));
    }
  if (count > 1)
    g_string_append_c (printer->out, ']');
  return TRUE;
}

/* A repeat sorts as the name that it is printed with, or reading the result back could give another order. */
static int
compare_names (const void *a, const void *b)
{
  const char *first = *(const char *const *) a;
  const char *second = *(const char *const *) b;

  return strcmp (mf_get_repeated_name (first) ?: first, mf_get_repeated_name (second) ?: second);
}

/* An object's members, sorted into those of the table and the rest. */
typedef struct
{
  JsonNode *known[MF_MAX_MEMBERS];
  GPtrArray *others;    /* names, or NULL */
  gboolean has_repeats; /* then every member is printed, lest leaving out the first settle the matter unasked */
} Sorted;

static void
sort_members (const MfField *field, JsonNode *json, Sorted *sorted)
{
  MfMembers members;

  for (mf_members_init (&members, json); mf_members_next (&members);)
    {
      const MfField *member = mf_field_lookup (field, members.name);

      if (member != NULL)
        {
          sorted->known[member - field->members] = members.value;
          continue;
        }
      if (sorted->others == NULL)
        sorted->others = g_ptr_array_new ();
      g_ptr_array_add (sorted->others, (char *) members.name);
      if (mf_get_repeated_name (members.name) != NULL || mf_field_lookup_loosely (field, members.name) != NULL)
        sorted->has_repeats = TRUE;
    }
  if (sorted->others != NULL)
    g_ptr_array_sort (sorted->others, compare_names);
}

static gboolean
is_default (Printer *printer, const MfField *field, JsonNode *json)
{
  if ((field->flags & MF_FIELD_OWN_ID) && printer->own_id != NULL
      && g_strcmp0 (mf_json_get_text (json), printer->own_id) == 0)
    return TRUE;
  return mf_field_is_default (field, json);
}

/* Returns what an export writes for an absent member of @object, or NULL if it stays absent. */
static JsonNode *
new_export_default (Printer *printer, const MfField *field, JsonNode *object)
{
  if (field == mf_field_lookup (mf_level_field (), "main_zone"))
    {
      const char *id = mf_document_get_first_spawn_zone (object);

      return id != NULL ? mf_json_new_text (id) : NULL;
    }
  if (field->flags & MF_FIELD_OWN_ID)
    return mf_json_new_text (printer->own_id);
  return field->flags & MF_FIELD_OPTIONAL ? NULL : mf_field_new_json (field, NULL);
}

/* In the second node of one id, a `target` of that id names the first, and so is no default. */
static const char *
claim_id (Printer *printer, JsonNode *node)
{
  const char *id = mf_json_get_text (mf_json_get_member (node, "id"));

  return id != NULL && id[0] != '\0' && g_hash_table_add (printer->ids, (char *) id) ? id : NULL;
}

static void
print_object (Printer *printer, const MfField *field, JsonNode *json)
{
  const char *outer_id = printer->own_id;
  MfNodeType type = MF_NODE_GROUP;
  gboolean typed = field == mf_node_field () && mf_read_node_type (json, &type);
  Sorted sorted = { 0 };
  guint count = 0;

  if (field == mf_node_field ())
    printer->own_id = claim_id (printer, json);
  sort_members (field, json, &sorted);

  open_container (printer, '{');
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      JsonNode *value = sorted.known[member - field->members];
      gboolean applies = !typed || mf_field_applies (member, type);
      g_autoptr (JsonNode) written_out = NULL;

      if (printer->exporting && (!applies || (member->flags & MF_FIELD_EDITOR_ONLY)))
        value = NULL;
      else if (printer->exporting && mf_json_is_absent (value))
        {
          written_out = new_export_default (printer, member, json);
          value = written_out;
        }
      else if (!printer->exporting && !sorted.has_repeats)
        value = (applies ? is_default (printer, member, value) : mf_json_is_absent (value)) ? NULL : value;
      if (value == NULL)
        continue;
      start_entry (printer, count++, FALSE);
      print_name (printer, member->key);
      print_value (printer, member, value);
    }
  for (guint i = 0; sorted.others != NULL && i < sorted.others->len; i++)
    {
      const char *name = sorted.others->pdata[i];

      start_entry (printer, count++, FALSE);
      print_name (printer, name);
      print_value (printer, NULL, json_object_get_member (json_node_get_object (json), name));
    }
  close_container (printer, '}', count == 0);

  g_clear_pointer (&sorted.others, g_ptr_array_unref);
  printer->own_id = outer_id;
}

static gboolean
print_described (Printer *printer, const MfField *field, JsonNode *json)
{
  MfValue value;

  if (mf_field_count_numbers (field) > 0)
    return print_numbers (printer, field, json);

  if (field->type == MF_FIELD_OBJECT && JSON_NODE_HOLDS_OBJECT (json))
    print_object (printer, field, json);
  else if (field->type == MF_FIELD_LIST && JSON_NODE_HOLDS_ARRAY (json))
    print_array (printer, field->item, json);
  else if (field->type == MF_FIELD_COLOR && mf_field_parse (field, json, &value))
    {
      g_autofree char *lower = g_ascii_strdown (value.text, -1);

      print_text (printer, lower);
    }
  else if (field->type == MF_FIELD_SOUND && printer->sounds != NULL && mf_field_parse (field, json, &value))
    print_text (printer, g_hash_table_lookup (printer->sounds, value.text) ?: value.text);
  else
    return FALSE;
  return TRUE;
}

static void
print_value (Printer *printer, const MfField *field, JsonNode *json)
{
  if (field == NULL || !print_described (printer, field, json))
    print_free (printer, json, field == NULL || !(field->flags & MF_FIELD_EDITOR_ONLY));
}

static GString *
print_tree (Printer *printer, const MfField *field, JsonNode *json)
{
  printer->out = g_string_new (NULL);
  printer->ids = g_hash_table_new (g_str_hash, g_str_equal);
  print_value (printer, field, json);
  g_clear_pointer (&printer->ids, g_hash_table_unref);
  return printer->out;
}

void
mf_print_line (GString *out, JsonNode *json)
{
  Printer printer = { .out = out, .free_depth = MAX_FREE_DEPTH + 1, .for_game = TRUE };

  print_value (&printer, NULL, json);
}

char *
mf_document_print_fragment (const MfField *field, JsonNode *json)
{
  g_return_val_if_fail (json != NULL, NULL);

  return g_string_free (print_tree (&(Printer){ 0 }, field, json), FALSE);
}

char *
mf_document_print (JsonNode *root)
{
  g_return_val_if_fail (root != NULL, NULL);

  return g_string_free (g_string_append_c (print_tree (&(Printer){ 0 }, mf_level_field (), root), '\n'), FALSE);
}

char *
mf_print_export (JsonNode *root, GHashTable *sounds, GError **error)
{
  Printer printer = { .exporting = TRUE, .sounds = sounds };

  g_string_append_c (print_tree (&printer, mf_level_field (), root), '\n');
  if (!is_too_large (&printer))
    return g_string_free (printer.out, FALSE);

  g_set_error_literal (error, MF_ERROR, MF_ERROR_LIMIT,
                       _ ("With its defaults written out, the level is past the size limit of 64 MiB."));
  g_string_free (printer.out, TRUE);
  return NULL;
}
