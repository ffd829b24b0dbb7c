/* Collecting a level's problems, each with its place. */

#include "config.h"

#include "level/problems.h"

#include "level/print.h"
#include "level/tokens.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

/* A file can hold millions of mistakes under one long name. This many bytes list some 200,000 ordinary ones. */
#define MAX_LIST_SIZE (32 << 20)

#define EXCERPT_CHARACTERS 60
#define EXCERPT_ELEMENTS 8

MfPlace
mf_place_member (const MfPlace *object, const char *name)
{
  return (MfPlace){ .parent = object, .name = name, .json = mf_json_get_member (object->json, name) };
}

MfPlace
mf_place_element (const MfPlace *array, guint index)
{
  return (MfPlace){ .parent = array, .index = index, .json = mf_json_get_element (array->json, index) };
}

/* Returns a member's name as the file has it. */
static const char *
unmarked (const char *name)
{
  name = mf_get_repeated_name (name) ?: name;
  return mf_get_verbatim (name) ?: name;
}

static void
append_pointer (GString *pointer, const MfPlace *place)
{
  if (place == NULL || place->parent == NULL)
    return;
  append_pointer (pointer, place->parent);
  g_string_append_c (pointer, '/');
  if (place->name == NULL)
    {
      g_string_append_printf (pointer, "%u", place->index);
      return;
    }
  for (const char *at = unmarked (place->name); *at != '\0'; at++)
    {
      if (*at == '~' || *at == '/')
        g_string_append (pointer, *at == '~' ? "~0" : "~1");
      else
        g_string_append_c (pointer, *at);
    }
}

char *
mf_place_get_pointer (const MfPlace *place)
{
  GString *pointer = g_string_new (NULL);

  append_pointer (pointer, place);
  return g_string_free (pointer, FALSE);
}

static void
free_finding (void *data)
{
  MfFinding *finding = data;

  if (finding->fix != NULL)
    {
      g_free (finding->fix->label);
      g_strfreev (finding->fix->path);
      g_free (finding->fix->key);
      g_clear_pointer (&finding->fix->value, json_node_unref);
      g_free (finding->fix);
    }
  g_free (finding->problem.pointer);
  g_free (finding->problem.message);
  g_free (finding);
}

void
mf_problem_list_init (MfProblemList *list)
{
  *list = (MfProblemList){ .items = g_ptr_array_new_with_free_func (free_finding) };
}

void
mf_problem_list_clear (MfProblemList *list)
{
  g_clear_pointer (&list->items, g_ptr_array_unref);
}

void
mf_problem_list_finish (MfProblemList *list, const char *file, GPtrArray **problems, GError **error)
{
  const MfFinding *first = NULL;

  /* What an older Mayfly finds wrong in a newer level is beside the point. */
  for (guint i = 0; i < list->items->len; i++)
    {
      const MfFinding *finding = list->items->pdata[i];

      if (finding->problem.severity == MF_SEVERITY_ERROR
          && (first == NULL || (finding->code == MF_ERROR_VERSION && first->code != MF_ERROR_VERSION)))
        first = finding;
    }
  if (first != NULL)
    {
      g_autofree char *message = mf_problem_format (&first->problem, file);

      g_set_error_literal (error, MF_ERROR, first->code, message);
    }
  if (problems != NULL)
    *problems = g_steal_pointer (&list->items);
}

static MfFinding *
add_finding (MfProblemList *list, const MfPlace *place, char *message)
{
  MfFinding *finding = g_new0 (MfFinding, 1);

  finding->problem.pointer = mf_place_get_pointer (place);
  finding->problem.message = message;
  finding->code = MF_ERROR_INVALID;
  finding->node = MF_NO_NODE;
  for (; place != NULL && finding->node == MF_NO_NODE; place = place->parent)
    {
      finding->json = finding->json ?: place->json;
      finding->node = place->is_node ? place->node : MF_NO_NODE;
    }
  list->size += sizeof *finding + strlen (finding->problem.pointer) + strlen (message);
  g_ptr_array_add (list->items, finding);
  return finding;
}

G_GNUC_PRINTF (3, 0)
static MfFinding *
report (MfProblemList *list, const MfPlace *place, const char *format, va_list arguments)
{
  if (list->size < MAX_LIST_SIZE)
    return add_finding (list, place, g_strdup_vprintf (format, arguments));
  if (list->overflow == NULL)
    list->overflow = add_finding (list, NULL, g_strdup (_ ("There are more problems than can be listed.")));
  return list->overflow;
}

MfFinding *
mf_report_error (MfProblemList *list, const MfPlace *place, MfError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  MfFinding *finding = report (list, place, format, arguments);
  va_end (arguments);

  finding->problem.severity = MF_SEVERITY_ERROR;
  finding->code = code;
  list->has_errors = TRUE;
  return finding;
}

MfFinding *
mf_report_warning (MfProblemList *list, const MfPlace *place, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  MfFinding *finding = report (list, place, format, arguments);
  va_end (arguments);

  return finding;
}

static void
add_steps (GStrvBuilder *path, const MfPlace *place)
{
  char index[MF_NUMBER_SIZE];

  if (place->parent == NULL || place->is_node)
    return;
  add_steps (path, place->parent);
  g_strv_builder_add (path, place->name ?: mf_format_number (index, place->index));
}

/* Returns NULL for the problem that stands for an overflow, which is in no place. */
static MfFix *
add_fix (MfFinding *finding, const MfPlace *place, MfFixKind kind)
{
  if (finding->json == NULL)
    return NULL;

  g_autoptr (GStrvBuilder) path = g_strv_builder_new ();

  add_steps (path, place);
  finding->fix = g_new0 (MfFix, 1);
  finding->fix->kind = kind;
  finding->fix->path = g_strv_builder_end (path);
  return finding->fix;
}

void
mf_offer_value (MfFinding *finding, const MfPlace *place, JsonNode *value)
{
  MfFix *fix = add_fix (finding, place, MF_FIX_SET);

  if (fix == NULL)
    {
      json_node_unref (value);
      return;
    }
  fix->value = value;
  fix->label = g_strdup_printf (_ ("Change to %s"), mf_excerpt_json (value).text);
}

void
mf_offer_name (MfFinding *finding, const MfPlace *place, const char *name)
{
  MfFix *fix = add_fix (finding, place, MF_FIX_RENAME);

  if (fix == NULL)
    return;
  fix->key = g_strdup (name);
  fix->label = g_strdup_printf (_ ("Rename to “%s”"), name);
}

void
mf_offer_removal (MfFinding *finding, const MfPlace *place)
{
  MfFix *fix = add_fix (finding, place, MF_FIX_REMOVE);

  if (fix != NULL)
    fix->label = g_strdup (_ ("Remove"));
}

int
mf_problem_get_node (const MfProblem *problem)
{
  return ((const MfFinding *) problem)->node;
}

const MfFix *
mf_problem_get_fix (const MfProblem *problem)
{
  return ((const MfFinding *) problem)->fix;
}

/* Keeps a problem on one line, and a level's text from steering a terminal. Returns what did not fit in @most. */
static const char *
append_printable (GString *out, const char *text, gsize most)
{
  gsize count = 0;

  for (; *text != '\0' && count < most; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (g_unichar_iscntrl (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
      count += g_unichar_iscntrl (character) ? strlen ("\\u0000") : 1;
    }
  return text;
}

char *
mf_problem_format (const MfProblem *problem, const char *file)
{
  g_return_val_if_fail (problem != NULL, NULL);

  GString *line = g_string_new (NULL);

  if (file != NULL)
    {
      g_autofree char *name = g_filename_display_name (file);

      append_printable (line, name, G_MAXSIZE);
      g_string_append_c (line, ':');
    }
  if (problem->line > 0)
    g_string_append_printf (line, "%d:%d:", problem->line, problem->column);
  if (line->len > 0)
    g_string_append_c (line, ' ');
  g_string_append_printf (line, "%s: ", problem->severity == MF_SEVERITY_ERROR ? _ ("error") : _ ("warning"));
  if (problem->pointer[0] != '\0')
    {
      append_printable (line, problem->pointer, G_MAXSIZE);
      g_string_append (line, ": ");
    }
  g_string_append (line, problem->message);
  return g_string_free (line, FALSE);
}

MfExcerpt
mf_excerpt (const char *text)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  MfExcerpt excerpt;

  if (*append_printable (shown, unmarked (text), EXCERPT_CHARACTERS) != '\0')
    g_string_append (shown, "…");
  g_strlcpy (excerpt.text, shown->str, sizeof excerpt.text);
  return excerpt;
}

static void
append_outline (GString *out, JsonNode *json)
{
  char number[MF_NUMBER_SIZE];

  if (JSON_NODE_HOLDS_VALUE (json) && json_node_get_value_type (json) == G_TYPE_DOUBLE)
    g_string_append (out, mf_format_number (number, json_node_get_double (json)));
  else if (JSON_NODE_HOLDS_OBJECT (json) && json_object_get_size (json_node_get_object (json)) > 0)
    g_string_append (out, "{…}");
  else if (mf_json_get_length (json) > 0)
    g_string_append (out, "[…]");
  else
    mf_print_line (out, json);
}

MfExcerpt
mf_excerpt_json (JsonNode *json)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  guint length = mf_json_get_length (json);

  if (length == 0)
    append_outline (shown, json);
  for (guint i = 0; i < MIN (length, EXCERPT_ELEMENTS); i++)
    append_outline (g_string_append (shown, i == 0 ? "[" : ", "), mf_json_get_element (json, i));
  if (length > 0)
    g_string_append (shown, length > EXCERPT_ELEMENTS ? ", …]" : "]");
  return mf_excerpt (shown->str);
}
