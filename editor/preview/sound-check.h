/* Tries each of a level's sounds in the background, so that one that cannot be decoded is among its problems. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_SOUND_CHECK (mayfly_sound_check_get_type ())
G_DECLARE_FINAL_TYPE (MayflySoundCheck, mayfly_sound_check, MAYFLY, SOUND_CHECK, GObject)

/* A file is tried once, and again after an edit if it has changed on disk. */
MayflySoundCheck *mayfly_sound_check_new (MayflyDocument *document);

G_END_DECLS
