/* Saving, exporting and reloading a document. Each flushes first. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Opens a bundled level as an untitled copy. Its first save copies its sounds too, so that it stands on its own. */
MayflyDocument *mayfly_document_open_copy (const char *path, GError **error);

/* Opens unsaved work, as modified. It belongs to the file `path`, or is untitled if that is NULL. `checksum` is
 * what the document knew of that file then, so that a change since is noticed. Returns NULL if it does not parse. */
MayflyDocument *mayfly_document_open_draft (const char *draft, const char *path, const char *folder,
                                            const char *checksum);

/* Saves to `path`, which becomes the document's file; sounds are still found from there. On failure nothing changes. */
gboolean mayfly_document_save (MayflyDocument *self, const char *path, GError **error);

/* The path that its export takes for the level's own. An untitled level has none, but its files are still relative to
 * its folder, so it gets a name there. */
char *mayfly_document_dup_source (MayflyDocument *self);

/* Writes the file for a game. */
gboolean mayfly_document_export (MayflyDocument *self, const char *target, GError **error);

typedef enum
{
  MAYFLY_FILE_SAME, /* as this document last read or wrote it; also if there is no file yet */
  MAYFLY_FILE_CHANGED,
  MAYFLY_FILE_MISSING,
} MayflyFileState;

/* Compares by content, so a file that was only touched is the same. */
MayflyFileState mayfly_document_check_file (MayflyDocument *self);

/* Makes the document what its file now holds, as one undo step. Nodes keep their keys by id. A file that does not
 * parse changes nothing. */
gboolean mayfly_document_reload (MayflyDocument *self, GError **error);

/* Takes note of what has become of the file without reading it in, which leaves the document modified. */
void mayfly_document_ignore_file_change (MayflyDocument *self);

G_END_DECLS
