/* The paths of sounds, which a level holds relative to its folder. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The absolute path of a sound's `file`. */
char *mayfly_document_resolve_sound (MayflyDocument *self, const char *file);

/* The `file` to write for a sound at an absolute path. */
char *mayfly_document_relate_sound (MayflyDocument *self, const char *path);

G_END_DECLS
