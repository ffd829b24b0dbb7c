/* What a document compiles to: a level to simulate, and problems.
 *
 * A new document is compiled at once. After an edit it is compiled again on a worker thread, and emits "compiled";
 * until then these functions describe the document as it was. Edits made meanwhile are compiled together, next. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The latest level; never NULL, whatever errors the document has. Take a reference to keep it. */
MfLevel *mayfly_document_get_level (MayflyDocument *self);

/* Whether the latest level has every edit in it. */
gboolean mayfly_document_is_compiled (MayflyDocument *self);

/* Compiles now, on this thread, unless the latest level has every edit in it. */
void mayfly_document_compile_now (MayflyDocument *self);

/* Keys to node numbers and back, in constant time. `level` is one that this document compiled to, such as that of the
 * frame on screen, or NULL for the latest. They return MF_NO_NODE and MAYFLY_NO_KEY for a node that the other side
 * lacks. */
int mayfly_document_get_node_number (MayflyDocument *self, const MfLevel *level, MayflyKey key);
MayflyKey mayfly_document_get_node_key (MayflyDocument *self, const MfLevel *level, int number);

/* Like mayfly_document_find(), but in constant time once the latest level has that node. */
MayflyKey mayfly_document_look_up (MayflyDocument *self, const char *id);

typedef struct
{
  MfSeverity severity;
  const char *message;
  MayflyKey key;    /* the node that it is in, or MAYFLY_LEVEL_KEY */
  const char *path; /* below that */
  int line;         /* in the file as it was read, or 0 */
  const MfFix *fix; /* or NULL */
} MayflyProblem;

/* All problems, errors first. They hold until the next "compiled". */
const MayflyProblem *mayfly_document_get_problems (MayflyDocument *self, guint *count);

/* Hints are no problems. They are listed after those: `position` counts both, and one past them gives NULL. */
guint mayfly_document_count_hints (MayflyDocument *self);
const MayflyProblem *mayfly_document_get_advice (MayflyDocument *self, guint position);

/* The worst problem of a node at or below `path` ("" for any), or NULL. */
const MayflyProblem *mayfly_document_find_problem (MayflyDocument *self, MayflyKey key, const char *path);

/* The absolute paths of the latest level's sounds. They hold until the next "compiled". */
const GPtrArray *mayfly_document_get_sound_paths (MayflyDocument *self);

/* Gives every trigger that plays the file at `path` a warning, from the next "compiled" on; NULL takes it back. */
void mayfly_document_set_sound_warning (MayflyDocument *self, const char *path, const char *warning);

G_END_DECLS
