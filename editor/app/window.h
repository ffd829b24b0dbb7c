/* The window of one level: its header bar, its commands, and its workspace. */

#pragma once

#include "preview/preview.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_WINDOW (mayfly_window_get_type ())
G_DECLARE_FINAL_TYPE (MayflyWindow, mayfly_window, MAYFLY, WINDOW, AdwApplicationWindow)

/* It starts paused. */
MayflyWindow *mayfly_window_new (GtkApplication *application, MayflyDocument *document);

/* Shows another level in place of the present one, without asking. */
void mayfly_window_set_document (MayflyWindow *self, MayflyDocument *document);

MayflyDocument *mayfly_window_get_document (MayflyWindow *self);
MayflySelection *mayfly_window_get_selection (MayflyWindow *self);
MayflyPreview *mayfly_window_get_preview (MayflyWindow *self);

/* Shows plain text for a moment. A panel does this with the action "win.tell", whose parameter is the text. */
void mayfly_window_tell (MayflyWindow *self, const char *text);

/* Leaves unsaved work as a draft, for when the program ends without asking. */
void mayfly_window_abandon (MayflyWindow *self);

G_END_DECLS
