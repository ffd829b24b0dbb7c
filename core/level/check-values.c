/* Judging one value against its row of the field table, and saying what was expected instead. */

#include "config.h"

#include "level/compiler.h"
#include "level/spelling.h"
#include "level/tokens.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Limits are spelt 1,000,000, as the manual has them. */
static char *
format_limit (double limit)
{
  char number[MF_NUMBER_SIZE];
  GString *text = g_string_new (mf_format_number (number, limit));

  for (gssize at = (gssize) text->len - 3; at > 0; at -= 3)
    g_string_insert_c (text, at, ',');
  return g_string_free (text, FALSE);
}

static char *
describe_number (const MfField *field)
{
  gboolean whole = (field->flags & MF_FIELD_WHOLE) != 0;
  char min[MF_NUMBER_SIZE], max[MF_NUMBER_SIZE];

  mf_format_number (min, field->min);
  mf_format_number (max, field->max);
  if (field->min == field->max)
    return g_strdup (min);
  if (field->flags & MF_FIELD_ABOVE_MIN)
    return g_strdup_printf (_ ("a number above %s"), min);
  if (field->min == -MF_MAX_NUMBER)
    return g_strdup (whole ? _ ("a whole number") : _ ("a number"));
  if (field->max == MF_MAX_NUMBER || field->limit != NULL)
    return g_strdup_printf (whole ? _ ("a whole number of %s or more") : _ ("a number of %s or more"), min);
  return g_strdup_printf (whole ? _ ("a whole number from %s to %s") : _ ("a number from %s to %s"), min, max);
}

static char *
describe_keyword (const MfField *field)
{
  g_autoptr (GString) choices = g_string_new (NULL);

  for (const MfChoice *choice = field->choices; choice->keyword != NULL; choice++)
    mf_append_quoted (g_string_append (choices, choices->len > 0 ? ", " : ""), choice->keyword);
  if (field->flags & MF_FIELD_CUSTOM)
    return g_strdup_printf (_ ("one of %s, or a game’s own name with a colon"), choices->str);
  return field->choices[1].keyword == NULL ? g_strdup (choices->str) : g_strdup_printf (_ ("one of %s"), choices->str);
}

static char *
describe_form (const MfField *field)
{
  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      return g_strdup (_ ("true or false"));
    case MF_FIELD_NUMBER:
      return describe_number (field);
    case MF_FIELD_RANGE:
      return g_strdup (_ ("a number, or a range of two: [min, max]"));
    case MF_FIELD_VECTOR:
      return g_strdup (_ ("three numbers: [x, y, z]"));
    case MF_FIELD_KEYWORD:
      return describe_keyword (field);
    case MF_FIELD_COLOR:
      return g_strdup (_ ("a colour such as \"#ff8800\""));
    case MF_FIELD_REFERENCE:
      return g_strdup (_ ("a node’s id in quotes"));
    case MF_FIELD_OBJECT:
      return g_strdup (_ ("an object: {…}"));
    case MF_FIELD_LIST:
      return g_strdup (field->flags & MF_FIELD_NOT_EMPTY ? _ ("a list that is not empty: […]") : _ ("a list: […]"));
    default:
      return g_strdup (_ ("a text in quotes"));
    }
}

static gboolean
is_text_with_decimal_comma (JsonNode *json)
{
  const char *text = mf_json_get_text (json);
  const char *comma = text != NULL ? strchr (text, ',') : NULL;

  return comma != NULL && comma > text && g_ascii_isdigit (comma[-1]) && g_ascii_isdigit (comma[1])
         && strchr (comma + 1, ',') == NULL && text[strspn (text, "0123456789,.+-eE ")] == '\0';
}

/* Decimal commas in [1,5, 2,5] make up to twice as many numbers, and more of them whole. */
static gboolean
has_decimal_comma (const MfField *field, JsonNode *json)
{
  guint wanted = mf_field_count_numbers (field);
  guint length = mf_json_get_length (json);
  guint whole = 0;
  double number = 0;

  if (wanted == 0 || length > 2 * wanted)
    return FALSE;
  for (guint i = 0; i < length; i++)
    {
      if (is_text_with_decimal_comma (mf_json_get_element (json, i)))
        return TRUE;
      whole += mf_json_get_number (mf_json_get_element (json, i), &number) && number == trunc (number);
    }
  return is_text_with_decimal_comma (json) || (wanted > 1 && length > wanted && whole >= 2 * (length - wanted));
}

static gboolean
is_unholdable_text (JsonNode *json)
{
  double number = 0;

  return JSON_NODE_HOLDS_VALUE (json) && json_node_get_value_type (json) == G_TYPE_STRING
         && mf_json_get_text (json) == NULL && !mf_json_get_number (json, &number);
}

void
mf_report_wrong_form (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  MfProblemList *problems = compiler->problems;
  g_autofree char *expected = describe_form (field);
  MfExcerpt found = mf_excerpt_json (place->json);
  MfGuess guess = { .typed = mf_json_get_text (place->json) };

  for (const MfChoice *choice = field->choices; guess.typed != NULL && choice != NULL && choice->keyword; choice++)
    mf_guess_consider (&guess, choice->keyword);

  if (guess.best != NULL)
    mf_offer_value (mf_report_error (problems, place, MF_ERROR_INVALID,
                                     _ ("Found %s; expected %s. Did you mean \"%s\"?"), found.text, expected,
                                     guess.best),
                    place, mf_json_new_text (guess.best));
  else if (has_decimal_comma (field, place->json))
    mf_report_error (problems, place, MF_ERROR_INVALID,
                     _ ("Found %s; expected %s. If that is a decimal comma, write a dot instead, as in 0.5."),
                     found.text, expected);
  else if (is_unholdable_text (place->json))
    mf_report_error (problems, place, MF_ERROR_INVALID,
                     _ ("Found %s, which has a NUL or an invalid character; expected %s."), found.text, expected);
  else
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s; expected %s."), found.text, expected);
}

void
mf_report_missing (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  g_autofree char *expected = describe_form (field);
  MfFinding *finding = mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                                        _ ("The member “%s” is missing; expected %s."), field->key, expected);

  /* The level's own required members have only one right value. */
  if (compiler->node == MF_NO_NODE)
    mf_offer_value (finding, place, mf_field_new_json (field, NULL));
}

static gboolean
check_number (MfCompiler *compiler, const MfField *field, const MfPlace *place, double number)
{
  MfProblemList *problems = compiler->problems;
  gboolean too_low = number < field->min || (number == field->min && (field->flags & MF_FIELD_ABOVE_MIN));
  gboolean too_high = number > field->max;

  if (isfinite (number) && !too_low && !too_high && (!(field->flags & MF_FIELD_WHOLE) || number == trunc (number)))
    return TRUE;

  MfExcerpt found = mf_excerpt_json (place->json);
  g_autofree char *expected = describe_number (field);
  g_autofree char *limit = format_limit (field->max);

  if (!isfinite (number))
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s, which is not finite; expected %s."), found.text,
                     expected);
  else if (too_high && field == mf_field_lookup (mf_level_field (), "version"))
    mf_report_error (problems, place, MF_ERROR_VERSION,
                     _ ("The level is of format version %s; a newer Mayfly is needed. This one reads version %d."),
                     found.text, MF_FORMAT_VERSION);
  else if (too_high && field->limit != NULL)
    /* Translators: the last is what the limit counts, such as "satellites a shape". */
    mf_report_error (problems, place, MF_ERROR_LIMIT, _ ("Found %s, which is past the limit of %s %s."), found.text,
                     limit, _ (field->limit));
  else if ((too_high && field->max == MF_MAX_NUMBER) || (too_low && field->min == -MF_MAX_NUMBER))
    mf_report_error (problems, place, MF_ERROR_LIMIT, _ ("Found %s, which is past the limit of ±1e9 for any number."),
                     found.text);
  else
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s; expected %s."), found.text, expected);
  return FALSE;
}

static void
check_numbers (MfCompiler *compiler, const MfField *field, const MfPlace *place, const double *numbers)
{
  gboolean sound = TRUE;

  if (!JSON_NODE_HOLDS_ARRAY (place->json))
    check_number (compiler, field, place, numbers[0]);
  for (guint i = 0; i < mf_json_get_length (place->json); i++)
    {
      MfPlace element = mf_place_element (place, i);

      sound &= check_number (compiler, field, &element, numbers[i]);
    }

  if (sound && field->type == MF_FIELD_RANGE && !(field->flags & MF_FIELD_WRAPS) && numbers[0] > numbers[1])
    mf_offer_value (mf_report_warning (compiler->problems, place,
                                       _ ("The range %s has its min above its max; it is read swapped."),
                                       mf_excerpt_json (place->json).text),
                    place, mf_field_new_json (field, &(MfValue){ .numbers = { numbers[1], numbers[0] } }));
}

static void
check_sound (MfCompiler *compiler, const MfPlace *place, const char *file)
{
  /* "sounds\bell.ogg" is valid JSON, with a backspace in it. */
  if (strpbrk (file, "\b\f\n\r\t") != NULL)
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     _ ("The path %s has a control character. Write a backslash as \\\\, or use /."),
                     mf_excerpt_json (place->json).text);
  else if (compiler->folder != NULL && file[0] != '\0')
    {
      g_autofree char *path = mf_locate_sound (compiler->folder, file);

      if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
        mf_report_warning (compiler->problems, place, _ ("The sound file “%s” is missing."), mf_excerpt (file).text);
    }
}

char *
mf_locate_sound (const char *folder, const char *file)
{
  return g_path_is_absolute (file) ? g_strdup (file) : g_build_filename (folder, file, NULL);
}

void
mf_check_value (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  MfValue value;

  if (!mf_field_parse (field, place->json, &value))
    mf_report_wrong_form (compiler, field, place);
  else if (mf_field_count_numbers (field) > 0)
    check_numbers (compiler, field, place, value.numbers);
  else if (field->type == MF_FIELD_SOUND)
    check_sound (compiler, place, value.text);
}
