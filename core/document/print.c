/* The canonical printer: one text for each level, whatever its layout was, and the runtime form of an export. */

#include "document/print.h"

#include "level/table/features.h"

#include <math.h>

/* A game's JSON below this depth goes on one line, so that indentation cannot multiply a file's size. */
#define MAX_FREE_DEPTH 12

typedef struct
{
  MfText *out;
  int indent;
  int free_depth;     /* how deep it is in JSON that the table does not describe */
  gboolean for_game;  /* whether that JSON is a game's, to which 1.0 may be something else than 1 */
  const char *own_id; /* of the node being printed, or NULL if it is an earlier node's too */
  GHashTable *ids;    /* of the nodes so far */
  gboolean exporting;
  guint32 features; /* those that the level uses, once it is being printed */
  GHashTable *sounds;
} Printer;

static void print_value (Printer *printer, const MfField *field, const MfJson *json);

static void
start_line (Printer *printer)
{
  static const char spaces[] = "                                ";

  mf_text_add_byte (printer->out, '\n');
  for (int width = 2 * printer->indent; width > 0; width -= (int) sizeof spaces - 1)
    mf_text_add_bytes (printer->out, spaces, MIN ((size_t) width, sizeof spaces - 1));
}

/* Starts an element or a member. @count is how many came before it. */
static void
start_entry (Printer *printer, guint count, gboolean one_line)
{
  if (count > 0)
    mf_text_add (printer->out, one_line ? ", " : ",");
  if (!one_line)
    start_line (printer);
}

static void
open_container (Printer *printer, char bracket)
{
  mf_text_add_byte (printer->out, bracket);
  printer->indent++;
}

static void
close_container (Printer *printer, char bracket, gboolean one_line)
{
  printer->indent--;
  if (!one_line)
    start_line (printer);
  mf_text_add_byte (printer->out, bracket);
}

static gboolean
holds_only_scalars (const MfJson *array)
{
  for (guint i = 0; i < mf_json_get_length (array); i++)
    {
      const MfJson *element = mf_json_get_element (array, i);

      if (mf_json_is (element, MF_JSON_OBJECT) || mf_json_is (element, MF_JSON_ARRAY))
        return FALSE;
    }
  return TRUE;
}

/* An export repeats ids and defaults, so it can be far larger than its source. */
static gboolean
is_too_large (Printer *printer)
{
  return printer->exporting && printer->out->count > MF_MAX_FILE_SIZE;
}

static void
print_array (Printer *printer, const MfField *field, const MfJson *json)
{
  gboolean one_line = holds_only_scalars (json);

  open_container (printer, '[');
  for (guint i = 0; i < mf_json_get_length (json) && !is_too_large (printer); i++)
    {
      start_entry (printer, i, one_line);
      print_value (printer, field != NULL ? mf_field_get_element (field, i) : NULL, mf_json_get_element (json, i));
    }
  close_container (printer, ']', one_line);
}

static void
print_free_object (Printer *printer, const MfJson *json)
{
  open_container (printer, '{');
  for (guint i = 0; i < json->count; i++)
    {
      start_entry (printer, i, FALSE);
      mf_json_print_name (printer->out, json->items[i].name);
      print_value (printer, NULL, &json->items[i]);
    }
  close_container (printer, '}', FALSE);
}

/* Prints what the table does not describe, or what does not fit its description, as it stands. */
static void
print_free (Printer *printer, const MfJson *json, gboolean for_game)
{
  if (printer->free_depth++ == 0)
    printer->for_game = for_game;
  if (printer->free_depth > MAX_FREE_DEPTH || json->count == 0)
    mf_json_print_line (printer->out, json, printer->for_game);
  else if (json->type == MF_JSON_OBJECT)
    print_free_object (printer, json);
  else
    print_array (printer, NULL, json);
  printer->free_depth--;
}

static gboolean
print_numbers (Printer *printer, const MfField *field, const MfJson *json)
{
  int count = mf_field_count_numbers (field);
  char number[MF_NUMBER_SIZE];
  MfValue value;

  if (!(printer->exporting ? mf_field_read_value : mf_field_parse) (field, json, &value))
    return FALSE;
  for (int i = 0; i < count; i++)
    if (!(fabs (value.numbers[i]) < 1e15))
      return FALSE;
  if (field->type == MF_FIELD_RANGE && value.numbers[0] == value.numbers[1] && !printer->exporting)
    count = 1;

  for (int i = 0; i < count; i++)
    {
      if (count > 1)
        mf_text_add (printer->out, i == 0 ? "[" : ", ");
      mf_text_add (printer->out, mf_format_number (number, value.numbers[i]));
    }
  if (count > 1)
    mf_text_add_byte (printer->out, ']');
  return TRUE;
}

/* A repeat sorts as the name that it is printed with, or reading the result back could give another order. */
static int
compare_names (const void *a, const void *b)
{
  const char *first = (*(const MfJson *const *) a)->name;
  const char *second = (*(const MfJson *const *) b)->name;

  return strcmp (mf_get_repeated_name (first) ?: first, mf_get_repeated_name (second) ?: second);
}

/* An object's members, sorted into those of the table and the rest. */
typedef struct
{
  const MfJson *known[MF_MAX_MEMBERS];
  MfJson requirements;  /* of a level */
  GPtrArray *others;    /* of MfJson, or NULL */
  gboolean has_repeats; /* then every member is printed, lest leaving out the first settle the matter unasked */
} Sorted;

static void
sort_members (const MfField *field, const MfJson *json, Sorted *sorted)
{
  for (guint i = 0; i < json->count; i++)
    {
      const MfJson *value = &json->items[i];
      const MfField *member = mf_field_lookup (field, value->name);

      if (member != NULL)
        {
          sorted->known[member - field->members] = value;
          continue;
        }
      if (sorted->others == NULL)
        sorted->others = g_ptr_array_new ();
      g_ptr_array_add (sorted->others, (void *) value);
      if (mf_get_repeated_name (value->name) != NULL || mf_field_lookup_loosely (field, value->name) != NULL)
        sorted->has_repeats = TRUE;
    }
  if (sorted->others != NULL)
    g_ptr_array_sort (sorted->others, compare_names);
}

static void
derive_requirements (Printer *printer, const MfJson *level, Sorted *sorted)
{
  const MfField *field = mf_level_field ();
  const MfJson **written = &sorted->known[mf_field_lookup (field, "requires") - field->members];

  printer->features = mf_find_features (field, level);
  if (printer->features == 0 && mf_json_is_absent (*written))
    return;
  sorted->requirements = mf_make_requirements (printer->out->memory, printer->features, *written);
  *written = &sorted->requirements;
}

static gboolean
is_exported (Printer *printer, const MfField *field)
{
  return !(field->flags & MF_FIELD_EDITOR_ONLY)
         && (field->feature == MF_FEATURE_NONE || (printer->features & MF_FEATURE_BIT (field->feature)));
}

static gboolean
is_default (Printer *printer, const MfField *field, const MfJson *json)
{
  if ((field->flags & MF_FIELD_OWN_ID) && printer->own_id != NULL
      && g_strcmp0 (mf_json_get_text (json), printer->own_id) == 0)
    return TRUE;
  return mf_field_holds_default (field, json);
}

/* Returns what an export writes for an absent member of @object, or `null` if it stays absent. */
static MfJson
make_export_default (Printer *printer, const MfField *field, const MfJson *object)
{
  if (field == mf_field_lookup (mf_level_field (), "main_zone"))
    {
      const char *id = mf_find_first_spawn_zone (object);

      return id != NULL ? mf_json_make_text (id) : (MfJson){ 0 };
    }
  if (field->flags & MF_FIELD_OWN_ID)
    return mf_json_make_text (printer->own_id);
  return field->flags & MF_FIELD_OPTIONAL ? (MfJson){ 0 } : mf_field_make_json (printer->out->memory, field, NULL);
}

/* In the second node of one id, a `target` of that id names the first, and so is no default. */
static const char *
claim_id (Printer *printer, const MfJson *node)
{
  const char *id = mf_json_get_text (mf_json_get_member (node, "id"));

  return id != NULL && id[0] != '\0' && g_hash_table_add (printer->ids, (char *) id) ? id : NULL;
}

static void
print_object (Printer *printer, const MfField *field, const MfJson *json)
{
  const char *outer_id = printer->own_id;
  MfNodeType type = MF_NODE_GROUP;
  gboolean typed = field == mf_node_field () && mf_read_node_type (json, &type);
  Sorted sorted = { 0 };
  guint count = 0;

  if (field == mf_node_field ())
    printer->own_id = claim_id (printer, json);
  sort_members (field, json, &sorted);
  if (field == mf_level_field ())
    derive_requirements (printer, json, &sorted);

  open_container (printer, '{');
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      const MfJson *value = sorted.known[member - field->members];
      gboolean applies = !typed || mf_field_applies (member, type);
      MfJson written_out;

      if (printer->exporting && (!applies || !is_exported (printer, member)))
        value = NULL;
      else if (printer->exporting && mf_json_is_absent (value))
        {
          written_out = make_export_default (printer, member, json);
          value = mf_json_is_absent (&written_out) ? NULL : &written_out;
        }
      else if (!printer->exporting && !sorted.has_repeats)
        value = (applies ? is_default (printer, member, value) : mf_json_is_absent (value)) ? NULL : value;
      if (value == NULL)
        continue;
      start_entry (printer, count++, FALSE);
      mf_json_print_name (printer->out, member->key);
      print_value (printer, member, value);
    }
  for (guint i = 0; sorted.others != NULL && i < sorted.others->len; i++)
    {
      const MfJson *other = sorted.others->pdata[i];

      start_entry (printer, count++, FALSE);
      mf_json_print_name (printer->out, other->name);
      print_value (printer, NULL, other);
    }
  close_container (printer, '}', count == 0);

  g_clear_pointer (&sorted.others, g_ptr_array_unref);
  printer->own_id = outer_id;
}

static gboolean
print_described (Printer *printer, const MfField *field, const MfJson *json)
{
  MfSortedKeys keys;
  MfValue value;

  if (mf_field_count_numbers (field) > 0)
    return print_numbers (printer, field, json);

  if (field->type == MF_FIELD_OBJECT && mf_json_is (json, MF_JSON_OBJECT))
    print_object (printer, field, json);
  else if ((field->type == MF_FIELD_LIST || field->type == MF_FIELD_TUPLE) && mf_json_is (json, MF_JSON_ARRAY))
    print_array (printer, field, printer->exporting ? mf_field_sort_keys (field, json, &keys) : json);
  else if (field->type == MF_FIELD_COLOR && mf_field_parse (field, json, &value))
    {
      g_autofree char *lower = g_ascii_strdown (value.text, -1);

      mf_append_quoted (printer->out, lower);
    }
  else if (field->type == MF_FIELD_SOUND && printer->sounds != NULL && mf_field_parse (field, json, &value))
    mf_append_quoted (printer->out, g_hash_table_lookup (printer->sounds, value.text) ?: value.text);
  else
    return FALSE;
  return TRUE;
}

static void
print_value (Printer *printer, const MfField *field, const MfJson *json)
{
  if (field == NULL || !print_described (printer, field, json))
    print_free (printer, json, field == NULL || !(field->flags & MF_FIELD_EDITOR_ONLY));
}

/* Returns NULL if an export is too large. */
static char *
print_tree (Printer *printer, const MfField *field, const MfJson *json, const char *ending)
{
  MF_TOOL_SCRATCH (scratch);
  MfText out = { .memory = &scratch };
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  Printer own = *printer;

  own.out = &out;
  own.ids = ids;
  print_value (&own, field, json);
  mf_text_add (&out, ending);
  return is_too_large (&own) ? NULL : g_strdup (mf_text_get (&out));
}

static char *
print_node (const MfField *field, JsonNode *node, const char *ending)
{
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, node);

  return print_tree (&(Printer){ 0 }, field, &json, ending);
}

void
mf_append_json_text (GString *out, const char *text)
{
  MF_TOOL_SCRATCH (scratch);
  MfText quoted = { .memory = &scratch };

  mf_append_quoted (&quoted, text);
  g_string_append (out, mf_text_get (&quoted));
}

char *
mf_document_print_fragment (const MfField *field, JsonNode *json)
{
  g_return_val_if_fail (json != NULL, NULL);

  return print_node (field, json, "");
}

char *
mf_document_print (JsonNode *root)
{
  g_return_val_if_fail (root != NULL, NULL);

  return print_node (mf_level_field (), root, "\n");
}

char *
mf_print_export (const MfJson *root, GHashTable *sounds, GError **error)
{
  char *text = print_tree (&(Printer){ .exporting = TRUE, .sounds = sounds }, mf_level_field (), root, "\n");

  if (text == NULL)
    g_set_error_literal (error, MF_ERROR, MF_ERROR_LIMIT,
                         _ ("With its defaults written out, the level is past the size limit of 64 MiB."));
  return text;
}
