/* Judging one value against its row of the field table, and saying what was expected instead. */

#include "level/compiler/journal.h"
#include "level/reading/source.h"

#include <math.h>

/* A part of a message. */
typedef struct
{
  char text[512];
} Phrase;

MF_PRINTF (1, 2)
static Phrase
phrase (const char *format, ...)
{
  Phrase result;
  MfText text = mf_text_in (result.text);
  va_list arguments;

  va_start (arguments, format);
  mf_text_vprint (&text, format, arguments);
  va_end (arguments);
  return result;
}

/* Limits are spelt 1,000,000, as the manual has them. */
static Phrase
format_limit (unsigned limit)
{
  return limit < 1000 ? phrase ("%u", limit) : phrase ("%s,%03u", format_limit (limit / 1000).text, limit % 1000);
}

static Phrase
describe_number (const MfField *field)
{
  bool whole = (field->flags & MF_FIELD_WHOLE) != 0;
  char min[MF_NUMBER_SIZE], max[MF_NUMBER_SIZE];

  mf_format_number (min, field->min);
  mf_format_number (max, field->max);
  if (field->min == field->max)
    return phrase ("%s", min);
  if (field->flags & MF_FIELD_ABOVE_MIN)
    return phrase (_ ("a number above %s"), min);
  if (field->min == -MF_MAX_NUMBER)
    return phrase ("%s", whole ? _ ("a whole number") : _ ("a number"));
  if (field->max == MF_MAX_NUMBER || field->limit != NULL)
    return phrase (whole ? _ ("a whole number of %s or more") : _ ("a number of %s or more"), min);
  return phrase (whole ? _ ("a whole number from %s to %s") : _ ("a number from %s to %s"), min, max);
}

static Phrase
describe_keyword (const MfField *field)
{
  Phrase list;
  MfText choices = mf_text_in (list.text);

  for (const MfChoice *choice = field->choices; choice->keyword != NULL; choice++)
    mf_append_quoted (mf_text_add (&choices, choices.count > 0 ? ", " : ""), choice->keyword);
  if (field->flags & MF_FIELD_CUSTOM)
    return phrase (_ ("one of %s, or a game’s own name with a colon"), list.text);
  return field->choices[1].keyword == NULL ? list : phrase (_ ("one of %s"), list.text);
}

static Phrase
describe_tuple (const MfField *field)
{
  Phrase form;
  MfText text = mf_text_in (form.text);

  for (const MfField *member = field->members; member->key != NULL; member++)
    mf_text_add (mf_text_add (&text, member == field->members ? "[" : ", "),
                 member->type == MF_FIELD_COLOR ? "\"#rrggbb\"" : member->key);
  mf_text_add (&text, "]");
  return form;
}

static Phrase
describe_form (const MfField *field)
{
  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      return phrase ("%s", _ ("true or false"));
    case MF_FIELD_NUMBER:
      return describe_number (field);
    case MF_FIELD_RANGE:
      return phrase ("%s", _ ("a number, or a range of two: [min, max]"));
    case MF_FIELD_VECTOR:
      return phrase ("%s", _ ("three numbers: [x, y, z]"));
    case MF_FIELD_KEYWORD:
      return describe_keyword (field);
    case MF_FIELD_COLOR:
      return phrase ("%s", _ ("a colour such as \"#ff8800\""));
    case MF_FIELD_REFERENCE:
      return phrase ("%s", _ ("a node’s id in quotes"));
    case MF_FIELD_OBJECT:
      return phrase ("%s", _ ("an object: {…}"));
    case MF_FIELD_TUPLE:
      return describe_tuple (field);
    case MF_FIELD_LIST:
      if (field->flags & MF_FIELD_POINTS)
        return phrase (_ ("a list of %d or more points: [[x, y, z], …]"), (int) field->min);
      if (field->flags & (MF_FIELD_CURVE | MF_FIELD_GRADIENT))
        return phrase (_ ("a list of one or more keys: [%s, …]"), describe_tuple (field->item).text);
      return phrase ("%s", field->flags & MF_FIELD_NOT_EMPTY ? _ ("a list that is not empty: […]") : _ ("a list: […]"));
    default:
      return phrase ("%s", _ ("a text in quotes"));
    }
}

static bool
is_text_with_decimal_comma (const MfJson *json)
{
  const char *text = mf_json_get_text (json);
  const char *comma = text != NULL ? strchr (text, ',') : NULL;

  return comma != NULL && comma > text && mf_is_digit (comma[-1]) && mf_is_digit (comma[1])
         && strchr (comma + 1, ',') == NULL && text[strspn (text, "0123456789,.+-eE ")] == '\0';
}

/* Decimal commas in [1,5, 2,5] make up to twice as many numbers, and more of them whole. */
static bool
has_decimal_comma (const MfField *field, const MfJson *json)
{
  unsigned wanted = mf_field_count_numbers (field);
  unsigned length = mf_json_get_length (json);
  unsigned whole = 0;
  double number = 0;

  if (wanted == 0 || length > 2 * wanted)
    return false;
  for (unsigned i = 0; i < length; i++)
    {
      if (is_text_with_decimal_comma (mf_json_get_element (json, i)))
        return true;
      whole += mf_json_get_number (mf_json_get_element (json, i), &number) && number == trunc (number);
    }
  return is_text_with_decimal_comma (json) || (wanted > 1 && length > wanted && whole >= 2 * (length - wanted));
}

static bool
is_unholdable_text (const MfJson *json)
{
  double number = 0;

  return mf_json_is (json, MF_JSON_TEXT) && mf_json_get_text (json) == NULL && !mf_json_get_number (json, &number);
}

void
mf_report_wrong_form (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  MfProblemList *problems = compiler->problems;
  Phrase expected = describe_form (field);
  MfExcerpt found = mf_excerpt_json (place->json);
  MfGuess guess = { .typed = mf_json_get_text (place->json) };

  for (const MfChoice *choice = field->choices; guess.typed != NULL && choice != NULL && choice->keyword; choice++)
    mf_guess_consider (&guess, choice->keyword);

  if (guess.best != NULL)
    {
      mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s; expected %s. Did you mean \"%s\"?"), found.text,
                       expected.text, guess.best);
      mf_offer_value (compiler->problems, place, mf_json_make_text (guess.best));
    }
  else if (has_decimal_comma (field, place->json))
    mf_report_error (problems, place, MF_ERROR_INVALID,
                     _ ("Found %s; expected %s. If that is a decimal comma, write a dot instead, as in 0.5."),
                     found.text, expected.text);
  else if (is_unholdable_text (place->json))
    mf_report_error (problems, place, MF_ERROR_INVALID,
                     _ ("Found %s, which has a NUL or an invalid character; expected %s."), found.text, expected.text);
  else
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s; expected %s."), found.text, expected.text);
}

void
mf_report_missing (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  Phrase expected = describe_form (field);
  mf_report_error (compiler->problems, place, MF_ERROR_INVALID, _ ("The member “%s” is missing; expected %s."),
                   field->key, expected.text);

  /* The level's own required members have only one right value. */
  if (place->parent->parent == NULL)
    mf_offer_value (compiler->problems, place, mf_field_make_json (compiler->scratch, field, NULL));
}

static bool
check_number (MfCompiler *compiler, const MfField *field, const MfPlace *place, double number)
{
  MfProblemList *problems = compiler->problems;
  bool too_low = number < field->min || (number == field->min && (field->flags & MF_FIELD_ABOVE_MIN));
  bool too_high = number > field->max;

  if (isfinite (number) && !too_low && !too_high && (!(field->flags & MF_FIELD_WHOLE) || number == trunc (number)))
    return true;

  MfExcerpt found = mf_excerpt_json (place->json);
  Phrase expected = describe_number (field);
  Phrase limit = format_limit ((unsigned) field->max);

  if (!isfinite (number))
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s, which is not finite; expected %s."), found.text,
                     expected.text);
  else if (too_high && field == mf_field_lookup (mf_level_field (), "version"))
    mf_report_error (problems, place, MF_ERROR_VERSION,
                     _ ("The level is of format version %s; a newer Mayfly is needed. This one reads version %d."),
                     found.text, MF_FORMAT_VERSION);
  else if (too_high && field->limit != NULL)
    /* Translators: the last is what the limit counts, such as "satellites a shape". */
    mf_report_error (problems, place, MF_ERROR_LIMIT, _ ("Found %s, which is past the limit of %s %s."), found.text,
                     limit.text, _ (field->limit));
  else if ((too_high && field->max == MF_MAX_NUMBER) || (too_low && field->min == -MF_MAX_NUMBER))
    mf_report_error (problems, place, MF_ERROR_LIMIT, _ ("Found %s, which is past the limit of ±1e9 for any number."),
                     found.text);
  else
    mf_report_error (problems, place, MF_ERROR_INVALID, _ ("Found %s; expected %s."), found.text, expected.text);
  return false;
}

static void
check_numbers (MfCompiler *compiler, const MfField *field, const MfPlace *place, const double *numbers)
{
  bool sound = true;

  if (!mf_json_is (place->json, MF_JSON_ARRAY))
    check_number (compiler, field, place, numbers[0]);
  for (unsigned i = 0; i < mf_json_get_length (place->json); i++)
    {
      MfPlace element = mf_place_element (place, i);

      sound &= check_number (compiler, field, &element, numbers[i]);
    }

  if (sound && field->type == MF_FIELD_RANGE && !(field->flags & MF_FIELD_WRAPS) && numbers[0] > numbers[1])
    {
      mf_report_warning (compiler->problems, place, _ ("The range %s has its min above its max; it is read swapped."),
                         mf_excerpt_json (place->json).text);
      mf_offer_value (
          compiler->problems, place,
          mf_field_make_json (compiler->scratch, field, &(MfValue){ .numbers = { numbers[1], numbers[0] } }));
    }
}

void
mf_check_length (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  unsigned length = mf_json_get_length (place->json);

  if (!mf_json_is (place->json, MF_JSON_ARRAY) || length < field->min
      || (length == 0 && (field->flags & MF_FIELD_NOT_EMPTY)))
    mf_report_wrong_form (compiler, field, place);
  else if (field->max > 0 && length > field->max)
    /* Translators: the last is what the limit counts, such as "waves a zone". */
    mf_report_error (compiler->problems, place, MF_ERROR_LIMIT,
                     _ ("Found a list of %s, which is past the limit of %s %s."), format_limit (length).text,
                     format_limit ((unsigned) field->max).text, _ (field->limit));
}

static void
check_asset (MfCompiler *compiler, const MfField *field, const MfPlace *place, const char *path, const char *file)
{
  MfProblemList *problems = compiler->problems;
  const char *warning =
      problems->judge_asset != NULL ? problems->judge_asset (compiler->scratch, field, path, file) : NULL;

  if (warning != NULL)
    mf_report_warning (problems, place, "%s", warning);
  else if (!mf_is_regular_file (path))
    mf_report_warning (problems, place, _ ("“%s” cannot be drawn. %s"), mf_excerpt (file).text, _ ("It is missing."));
}

static void
check_path (MfCompiler *compiler, const MfField *field, const MfPlace *place, const char *file)
{
  /* "sounds\bell.ogg" is valid JSON, with a backspace in it. */
  if (strpbrk (file, "\b\f\n\r\t") != NULL)
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     _ ("The path %s has a control character. Write a backslash as \\\\, or use /."),
                     mf_excerpt_json (place->json).text);
  else if (file[0] == '\0' && (field->flags & MF_FIELD_MODEL_FILE))
    mf_report_warning (compiler->problems, place, _ ("This model has no file."));
  else if (compiler->folder != NULL && file[0] != '\0')
    {
      MF_TEXT (path, compiler->scratch);

      mf_print_located_path (&path, compiler->folder, file);
      if (field->flags & (MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE))
        check_asset (compiler, field, place, mf_text_get (&path), file);
      else if (!mf_is_regular_file (mf_text_get (&path)))
        mf_report_warning (compiler->problems, place, _ ("The sound file “%s” is missing."), mf_excerpt (file).text);
      else if (compiler->journal != NULL)
        mf_names_add (compiler->scratch, &compiler->journal->sounds, mf_text_get (&path));
    }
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
    check_path (compiler, field, place, value.text);
  else if ((field->flags & MF_FIELD_GAME_NAME) && !mf_is_game_name (value.text))
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     _ ("Found %s; expected a name of the game’s own, with a colon, such as \"mygame:loot\"."),
                     mf_excerpt_json (place->json).text);
}
