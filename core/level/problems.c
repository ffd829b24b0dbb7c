/* Collecting a level's problems, each with its place. */

#include "level/problems.h"

/* A file can hold millions of mistakes under one long name. This many bytes list some 200,000 ordinary ones. */
#define MAX_LIST_SIZE (32 << 20)
#define FINDING_SIZE 56 /* without its texts; fixed, so that every machine lists as many */

#define EXCERPT_CHARACTERS 60
#define EXCERPT_ELEMENTS 8

const MfFinding *
mf_problem_list_get_main_error (const MfProblemList *list)
{
  const MfFinding *first = NULL;

  /* What an older Mayfly finds wrong in a newer level is beside the point. */
  for (unsigned i = 0; i < list->findings.count; i++)
    {
      const MfFinding *finding = list->findings.items[i];

      if (finding->problem.severity == MF_SEVERITY_ERROR
          && (first == NULL || (finding->code == MF_ERROR_VERSION && first->code != MF_ERROR_VERSION)))
        first = finding;
    }
  return first;
}

static MfFinding *
add_finding (MfProblemList *list, const MfPlace *place, const char *message)
{
  MfFinding *finding = mf_memory_new (list->memory, MfFinding, 1);
  MF_TEXT (pointer, list->memory);

  if (finding == NULL || !mf_array_add (list->memory, &list->findings, finding))
    return &list->lost;
  mf_place_print_pointer (&pointer, place);
  finding->problem.pointer = (char *) mf_text_keep (list->memory, mf_text_get (&pointer));
  finding->problem.message = (char *) mf_text_keep (list->memory, message);
  finding->code = MF_ERROR_INVALID;
  finding->node = MF_NO_NODE;
  for (; place != NULL && finding->node == MF_NO_NODE; place = place->parent)
    {
      finding->json = finding->json ?: place->json;
      finding->node = place->is_node ? place->node : MF_NO_NODE;
    }
  list->size += FINDING_SIZE + pointer.count + strlen (message);
  return finding;
}

MF_PRINTF (3, 0)
/* Messages about copies name the copy, so they are told apart by their formats. */
static bool
is_repeat (MfProblemList *list, const MfPlace *place, const char *format)
{
  const MfMention *mention = mf_place_get_mention (place);
  unsigned count = list->seen.texts.count;
  MF_TEXT (key, list->memory);

  mf_text_print (&key, "%p %p ", (const void *) format, (const void *) mention);
  mf_place_print_pointer (&key, place);
  if (mention != NULL && place->json != NULL)
    mf_text_print (&key, " %d %d", place->json->position.line, place->json->position.column);
  return mf_names_add (list->memory, &list->seen, mf_text_get (&key)) < (int) count;
}

/* A problem in a prefab file stands at what names that file. */
static MfFinding *
add_from_file (MfProblemList *list, const MfMention *mention, int line, const char *message)
{
  const MfMention *outer = mf_place_get_mention (mention->place);
  MF_TEXT (text, list->memory);

  if (line > 0)
    /* Translators: the last is a whole message about that file. */
    mf_text_print (&text, _ ("In “%s”, line %d: %s"), mf_excerpt (mention->name).text, line, message);
  else
    mf_text_print (&text, _ ("In “%s”: %s"), mf_excerpt (mention->name).text, message);
  if (outer != NULL)
    return add_from_file (list, outer, mention->place->json->position.line, mf_text_get (&text));
  return add_finding (list, mention->place, mf_text_get (&text));
}

static int
get_nearest_line (const MfPlace *place)
{
  return place->json != NULL ? place->json->position.line : get_nearest_line (place->parent);
}

MF_PRINTF (3, 0)
static MfFinding *
report (MfProblemList *list, const MfPlace *place, const char *format, va_list arguments)
{
  MF_TEXT (message, list->memory);

  list->latest = NULL;
  list->reports++;
  if (list->size >= MAX_LIST_SIZE)
    return list->overflow =
               list->overflow ?: add_finding (list, NULL, _ ("There are more problems than can be listed."));

  place = mf_place_find_written (list->memory, place);
  if (list->memory->exhausted || (list->merges_repeats && is_repeat (list, place, format)))
    return &list->lost;
  mf_text_vprint (&message, format, arguments);
  if (mf_place_get_mention (place) != NULL)
    return add_from_file (list, mf_place_get_mention (place), get_nearest_line (place), mf_text_get (&message));
  return list->latest = add_finding (list, place, mf_text_get (&message));
}

void
mf_report_from_file (MfProblemList *list, const MfMention *mention, const MfFinding *finding)
{
  MfFinding *passed = list->size < MAX_LIST_SIZE
                          ? add_from_file (list, mention, finding->problem.line, finding->problem.message)
                          : &list->lost;

  list->reports++;
  passed->problem.severity = finding->problem.severity;
  passed->code = finding->code;
  list->has_errors |= finding->problem.severity == MF_SEVERITY_ERROR;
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
  list->has_errors = true;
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

MfFinding *
mf_report_hint (MfProblemList *list, const MfPlace *place, const char *format, ...)
{
  va_list arguments;

  list->latest = NULL;
  list->reports++;
  if (!list->wants_hints || list->size >= MAX_LIST_SIZE)
    return &list->lost;
  va_start (arguments, format);
  MfFinding *finding = report (list, place, format, arguments);
  va_end (arguments);

  finding->problem.severity = MF_SEVERITY_HINT;
  return finding;
}

static void
offer (MfProblemList *list, const MfPlace *place, MfFixKind kind, MfJson value)
{
  char index[MF_NUMBER_SIZE];
  unsigned length = 0;

  if (list->latest == NULL || list->memory->exhausted)
    return;
  place = mf_place_find_written (list->memory, place);
  for (const MfPlace *step = place; step->parent != NULL && !step->is_node; step = step->parent)
    length++;

  const char **path = mf_memory_new (list->memory, const char *, length + 1);

  for (; path != NULL && length > 0; place = place->parent)
    path[--length] = place->name ?: mf_text_keep (list->memory, mf_format_number (index, place->index));
  list->latest->remedy = (MfRemedy){ kind, path, value };
}

void
mf_offer_value (MfProblemList *list, const MfPlace *place, MfJson value)
{
  offer (list, place, MF_FIX_SET, value);
}

void
mf_offer_name (MfProblemList *list, const MfPlace *place, const char *name)
{
  offer (list, place, MF_FIX_RENAME, mf_json_make_text (name));
}

void
mf_offer_removal (MfProblemList *list, const MfPlace *place)
{
  offer (list, place, MF_FIX_REMOVE, (MfJson){ 0 });
}

const char *
mf_print_printable (MfText *out, const char *text, size_t most)
{
  size_t count = 0;

  for (; *text != '\0' && count < most; text = mf_utf8_next (text))
    {
      uint32_t character = mf_utf8_get (text);

      if (mf_is_control (character))
        mf_text_print (out, "\\u%04x", character);
      else
        mf_text_add_character (out, character);
      count += mf_is_control (character) ? strlen ("\\u0000") : 1;
    }
  return text;
}

void
mf_problem_print (MfText *line, const MfProblem *problem, const char *file)
{
  if (file != NULL)
    {
      mf_print_printable (line, file, SIZE_MAX);
      mf_text_add_byte (line, ':');
    }
  if (problem->line > 0)
    mf_text_print (line, "%d:%d:", problem->line, problem->column);
  if (file != NULL || problem->line > 0)
    mf_text_add_byte (line, ' ');
  mf_text_print (line, "%s: ",
                 problem->severity == MF_SEVERITY_ERROR  ? _ ("error")
                 : problem->severity == MF_SEVERITY_HINT ? _ ("hint")
                                                         : _ ("warning"));
  if (problem->pointer[0] != '\0')
    {
      mf_print_printable (line, problem->pointer, SIZE_MAX);
      mf_text_add (line, ": ");
    }
  mf_text_add (line, problem->message);
}

MfExcerpt
mf_excerpt (const char *text)
{
  MfExcerpt excerpt;
  MfText shown = mf_text_in (excerpt.text);

  if (*mf_print_printable (&shown, mf_get_unmarked_name (text), EXCERPT_CHARACTERS) != '\0')
    mf_text_add (&shown, "…");
  return excerpt;
}

static void
append_outline (MfText *out, const MfJson *json)
{
  if (mf_json_count_members (json) > 0)
    mf_text_add (out, "{…}");
  else if (mf_json_get_length (json) > 0)
    mf_text_add (out, "[…]");
  else
    mf_json_print_line (out, json, false);
}

MfExcerpt
mf_excerpt_json (const MfJson *json)
{
  char buffer[2 * sizeof (MfExcerpt)];
  MfText shown = mf_text_in (buffer);
  unsigned length = mf_json_get_length (json);

  if (length == 0)
    append_outline (&shown, json);
  for (unsigned i = 0; i < MIN (length, EXCERPT_ELEMENTS); i++)
    append_outline (mf_text_add (&shown, i == 0 ? "[" : ", "), mf_json_get_element (json, i));
  if (length > 0)
    mf_text_add (&shown, length > EXCERPT_ELEMENTS ? ", …]" : "]");
  return mf_excerpt (buffer);
}
