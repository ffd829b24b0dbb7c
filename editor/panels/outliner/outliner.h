/* The outliner: the level's tree of nodes. Its menu needs the window's commands on nodes. */

#pragma once

#include "document/selection.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_OUTLINER (mayfly_outliner_get_type ())
G_DECLARE_FINAL_TYPE (MayflyOutliner, mayfly_outliner, MAYFLY, OUTLINER, GtkBox)

/* Grabbing its focus focuses the selected line. */
GtkWidget *mayfly_outliner_new (MayflySelection *selection);

/* Adds "rename" and "search" to a window. */
void mayfly_outliner_add_actions (MayflyOutliner *self, GActionMap *map);

G_END_DECLS
