/* A window's commands on its level's file (save, save-as, reload, export, export-as, export-on-save), and all that
 * keeps its edits from being lost: the draft, the watch on the file, and the question before closing. */

#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_FILE_ACTIONS (mayfly_file_actions_get_type ())
G_DECLARE_FINAL_TYPE (MayflyFileActions, mayfly_file_actions, MAYFLY, FILE_ACTIONS, GObject)

/* They replace those that the window has for another document. */
MayflyFileActions *mayfly_file_actions_new (GtkApplicationWindow *window, MayflyDocument *document);

/* What to show above the workspace. */
GtkWidget *mayfly_file_actions_get_banner (MayflyFileActions *self);

/* Whether the window may close now. If not, this asks, and closes the window once the answer allows it. */
gboolean mayfly_file_actions_confirm_close (MayflyFileActions *self);

/* Leaves unsaved work as a draft for the next start, for when the program ends without asking. */
void mayfly_file_actions_abandon (MayflyFileActions *self);

G_END_DECLS
