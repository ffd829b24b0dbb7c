/* What a panel's rows show and edit: some nodes of a document, or its level, read as one.
 *
 * Signals:
 *   "changed" ()  the nodes, any value or the problems changed */

#pragma once

#include "document/compiled.h"
#include "document/selection.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_SUBJECT (mayfly_subject_get_type ())
G_DECLARE_FINAL_TYPE (MayflySubject, mayfly_subject, MAYFLY, SUBJECT, GObject)

typedef struct
{
  MfValue value;      /* the first node's */
  gboolean mixed[3];  /* by number; all three if the texts differ */
  gboolean unset;     /* the field is optional, and no node has it */
  double least, most; /* of a range, over all the nodes */
} MayflyReading;

/* It starts as the level, whatever is selected. */
MayflySubject *mayfly_subject_new (MayflySelection *selection);
MayflySelection *mayfly_subject_get_selection (MayflySubject *self);
MayflyDocument *mayfly_subject_get_document (MayflySubject *self);

/* No keys mean the level, so there is always at least one to get. */
void mayfly_subject_set_keys (MayflySubject *self, const MayflyKey *keys, guint count);
const MayflyKey *mayfly_subject_get_keys (MayflySubject *self, guint *count);
MayflyKey mayfly_subject_get_first (MayflySubject *self);

/* The types among its nodes, as MF_TYPE_BIT()s; 0 for the level. */
guint32 mayfly_subject_get_types (MayflySubject *self);

MayflyReading mayfly_subject_read (MayflySubject *self, const char *path);

/* The first node's JSON at @path, and whether another node's differs. */
JsonNode *mayfly_subject_get (MayflySubject *self, const char *path, gboolean *mixed);

gboolean mayfly_subject_is_default (MayflySubject *self, const char *path);

/* The worst problem of any of its nodes at or below @path, or NULL. */
const MayflyProblem *mayfly_subject_find_problem (MayflySubject *self, const char *path);

/* "error" or "warning", or NULL for no problem. */
const char *mayfly_problem_get_style (const MayflyProblem *problem);

G_END_DECLS
