/* The timeline panel: the transport bar, the chart, and the selected shape's story. Its buttons need the actions of
 * mayfly_preview_add_actions() on the window. */

#pragma once

#include <gtk/gtk.h>

#include "preview/preview.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_TIMELINE (mayfly_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MayflyTimeline, mayfly_timeline, MAYFLY, TIMELINE, GtkBox)

GtkWidget *mayfly_timeline_new (MayflyDocument *document, MayflySelection *selection, MayflyPreview *preview);

/* Adds chart-by-zone (boolean state) to a window. */
void mayfly_timeline_add_actions (MayflyTimeline *self, GActionMap *map);

G_END_DECLS
