/* From bytes to a tree, or on to a level: decode, scan, repair, compile, and give every problem its line. */

#include "level/reading/read.h"

#include "level/compiler/compiler.h"
#include "level/reading/repair.h"
#include "level/reading/scanner.h"
#include "math/environment.h"

#include <stdlib.h>

MfJson *
mf_read_json (const MfField *field, const void *data, size_t size, MfProblemList *problems)
{
  MF_STANDARD_ARITHMETIC;
  MF_TEXT (text, problems->memory);
  MfJson *root = mf_decode_source (&text, data, size, problems) ? mf_scan (mf_text_get (&text), problems) : NULL;

  if (root != NULL && field != NULL)
    mf_repair (field, &(MfPlace){ .json = root }, problems);
  return problems->memory->exhausted ? NULL : root;
}

/* A level whose `format` is misspelt or lost is still a level, with an error to mend. This looks only at what
 * saving never leaves out, so that what opened once opens again. */
static bool
looks_like_level (const MfJson *root)
{
  MfGuess format = { .typed = mf_json_get_text (mf_json_get_member (root, "format")) };
  double version = 0;

  if (format.typed == NULL)
    return mf_json_get_number (mf_json_get_member (root, "version"), &version) && version == MF_FORMAT_VERSION;
  mf_guess_consider (&format, MF_FORMAT_NAME);
  return format.best != NULL;
}

MfJson *
mf_read_level_json (const void *data, size_t size, MfProblemList *problems)
{
  MfJson *json = mf_read_json (mf_level_field (), data, size, problems);

  if (json == NULL || looks_like_level (json))
    return json;

  MfPlace root = { .json = json };
  MfPlace format = mf_place_member (&root, "format");

  *problems = (MfProblemList){ .memory = problems->memory };
  if (format.json != NULL)
    mf_report_error (problems, &format, MF_ERROR_INVALID,
                     _ ("This is not a Mayfly level: found the format %s; expected \"mayfly-level\"."),
                     mf_excerpt_json (format.json).text);
  else
    mf_report_error (problems, &root, MF_ERROR_INVALID,
                     _ ("This is not a Mayfly level: expected an object with \"format\": \"mayfly-level\"."));
  return NULL;
}

static int
compare_positions (const void *a, const void *b)
{
  const MfFinding *first = *(MfFinding *const *) a;
  const MfFinding *second = *(MfFinding *const *) b;

  /* Unsigned, so that a problem without a line comes last. */
  if (first->problem.line != second->problem.line)
    return (unsigned) first->problem.line - 1 < (unsigned) second->problem.line - 1 ? -1 : 1;
  return first->problem.column - second->problem.column ?: first->serial - second->serial;
}

void
mf_locate_problems (MfProblemList *problems)
{
  MfFinding **findings = problems->findings.items;

  for (unsigned i = 0; i < problems->findings.count; i++)
    {
      findings[i]->serial = (int) i;
      if (findings[i]->json != NULL)
        mf_finding_set_position (findings[i], findings[i]->json->position);
    }
  if (problems->findings.count > 1)
    qsort (findings, problems->findings.count, sizeof (MfFinding *), compare_positions);
}

MfLevel *
mf_read_level (const void *data, size_t size, const char *path, MfProblemList *problems, const MfJson **root)
{
  MF_TEXT (folder, problems->memory);

  *root = mf_read_level_json (data, size, problems);
  if (*root == NULL)
    return NULL;
  if (path != NULL)
    mf_print_folder (&folder, path);

  MfCompiler compiler = { .problems = problems, .folder = path != NULL ? mf_text_get (&folder) : NULL };
  MfLevel *level = mf_compile (&compiler, *root, &problems->memory->allocator);

  mf_locate_problems (problems);
  if (level == NULL || !problems->has_errors)
    return level;
  mf_level_unref (level);
  return NULL;
}
