/* Collecting a level's problems, each with its place. */

#pragma once

#include "base/messages.h"
#include "base/names.h"
#include "level/places.h"

#include <mayfly/tools/table.h>

/* What an MfFix is made from. */
typedef struct
{
  MfFixKind kind;
  const char **path; /* NULL if there is no remedy; NULL ends it */
  MfJson value;      /* of a renaming, the new name */
} MfRemedy;

/* What the library knows of a problem. Every MfProblem that it hands out is one of these. */
typedef struct
{
  MfProblem problem;
  MfError code;
  int node;
  int serial;         /* keeps sorting stable */
  const MfJson *json; /* what it is about, to find its line by */
  MfRemedy remedy;
  void *fix; /* the MfFix, once core/document/ has made it */
} MfFinding;

/* Start as `{ .memory = memory }`. */
typedef struct
{
  MfMemory *memory;
  MF_ARRAY (MfFinding *) findings;
  bool has_errors;
  bool wants_hints;
  bool merges_repeats; /* since many copies may have one mistake */
  MfNames seen;
  size_t reports; /* grows with each, also with one that is merged or left out */
  size_t size;
  MfFinding *overflow; /* stands for all that came after the list was full */
  MfFinding lost;      /* stands for those that found no memory, and for hints that nobody wants */
  MfFinding *latest;   /* if it can have a remedy */

  /* Set by a tool that wants more known of a model or a picture than that it is there. Returns a warning, or NULL. */
  const char *(*judge_asset) (MfMemory *memory, const MfField *field, const char *path, const char *name);
} MfProblemList;

/* These return the new problem. @place may be NULL for the file as a whole. */
MfFinding *mf_report_error (MfProblemList *list, const MfPlace *place, MfError code, const char *format, ...)
    MF_PRINTF (4, 5);
MfFinding *mf_report_warning (MfProblemList *list, const MfPlace *place, const char *format, ...) MF_PRINTF (3, 4);
MfFinding *mf_report_hint (MfProblemList *list, const MfPlace *place, const char *format, ...) MF_PRINTF (3, 4);

/* Passes on a problem that reading a prefab has found. */
void mf_report_from_file (MfProblemList *list, const MfMention *mention, const MfFinding *finding);

/* These give the latest problem its remedy. @value's texts and items must last as long as the list. */
void mf_offer_value (MfProblemList *list, const MfPlace *place, MfJson value);
void mf_offer_name (MfProblemList *list, const MfPlace *place, const char *name);
void mf_offer_removal (MfProblemList *list, const MfPlace *place);

/* Returns the error that explains most, or NULL. */
const MfFinding *mf_problem_list_get_main_error (const MfProblemList *list);

/* Appends one line, as a compiler would print it. @file may be NULL. */
void mf_problem_print (MfText *line, const MfProblem *problem, const char *file);

/* Keeps a problem on one line, and a level's text from steering a terminal. Returns what did not fit in @most. */
const char *mf_print_printable (MfText *out, const char *text, size_t most);

/* Some text for a message, cut short and with control characters escaped. */
typedef struct
{
  char text[256];
} MfExcerpt;

MfExcerpt mf_excerpt (const char *text);

/* Shows a value as JSON, without what is nested in it. */
MfExcerpt mf_excerpt_json (const MfJson *json);
