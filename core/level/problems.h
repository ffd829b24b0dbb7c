/* Collecting a level's problems, each with its place. */

#pragma once

#include <mayfly/tools/document.h>

/* A value's place in a tree. Places chain up the stack, so a pointer is spelt out only when there is a problem. */
typedef struct MfPlace MfPlace;
struct MfPlace
{
  const MfPlace *parent; /* NULL at the root */
  const char *name;      /* NULL for an element of an array */
  guint index;
  JsonNode *json; /* NULL if absent */
  gboolean is_node;
  int node; /* its number, if it is one */
};

MfPlace mf_place_member (const MfPlace *object, const char *name);
MfPlace mf_place_element (const MfPlace *array, guint index);
char *mf_place_get_pointer (const MfPlace *place);

/* What the library knows of a problem. */
typedef struct
{
  MfProblem problem;
  MfError code;
  int node;
  JsonNode *json; /* what it is about, to find its line by; only ever compared */
  MfFix *fix;
} MfFinding;

typedef struct
{
  GPtrArray *items; /* of MfFinding */
  gboolean has_errors;
  gsize size;
  MfFinding *overflow; /* stands for all that came after the list was full */
} MfProblemList;

void mf_problem_list_init (MfProblemList *list);
void mf_problem_list_clear (MfProblemList *list);

/* Sets @error from the error that explains most, and hands the list over if the caller asked for it. */
void mf_problem_list_finish (MfProblemList *list, const char *file, GPtrArray **problems, GError **error);

/* These return the new problem. @place may be NULL for the file as a whole. */
MfFinding *mf_report_error (MfProblemList *list, const MfPlace *place, MfError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
MfFinding *mf_report_warning (MfProblemList *list, const MfPlace *place, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* These give a problem its remedy. They take over @value. */
void mf_offer_value (MfFinding *finding, const MfPlace *place, JsonNode *value);
void mf_offer_name (MfFinding *finding, const MfPlace *place, const char *name);
void mf_offer_removal (MfFinding *finding, const MfPlace *place);

/* Some text for a message, cut short and with control characters escaped. */
typedef struct
{
  char text[256];
} MfExcerpt;

MfExcerpt mf_excerpt (const char *text);

/* Shows a value as JSON, without what is nested in it. */
MfExcerpt mf_excerpt_json (JsonNode *json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MfProblemList, mf_problem_list_clear)
