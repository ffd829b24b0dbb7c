/* The editor as a whole: its own commands, and which window a level opens in. */

#pragma once

#include "app/window.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_APPLICATION (mayfly_application_get_type ())
G_DECLARE_FINAL_TYPE (MayflyApplication, mayfly_application, MAYFLY, APPLICATION, AdwApplication)

MayflyApplication *mayfly_application_new (void);

/* Shows a level, playing: in a window that holds nothing of the user's, or else in a new one. */
MayflyWindow *mayfly_application_show (MayflyApplication *self, MayflyDocument *document);

/* Ends the program without asking. Unsaved work is left as drafts, for the next start to offer back. */
void mayfly_application_abandon (MayflyApplication *self);

G_END_DECLS
