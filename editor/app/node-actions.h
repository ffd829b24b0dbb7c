/* A window's commands on the selected nodes:
 *
 *   add (the keyword of a type), delete, duplicate, cut, copy, paste, group, select-all, select-none,
 *   move-up, move-down, move-in, move-out, and with a boolean state: disabled, hidden, locked, solo. */

#pragma once

#include "preview/preview.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* They replace those that the window has for another selection. */
void mayfly_node_actions_add (GtkApplicationWindow *window, MayflySelection *selection, MayflyPreview *preview);

G_END_DECLS
