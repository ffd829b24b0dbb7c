/* The triggers of the node selected last: what uses it, its condition and its four lists, with what is running now.
 *
 * Actions: triggers.use, which uses the node and plays on. The mute button runs the window's win.mute. */

#pragma once

#include "preview/preview.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_TRIGGERS_PANEL (mayfly_triggers_panel_get_type ())
G_DECLARE_FINAL_TYPE (MayflyTriggersPanel, mayfly_triggers_panel, MAYFLY, TRIGGERS_PANEL, GtkBox)

GtkWidget *mayfly_triggers_panel_new (MayflySelection *selection, MayflyPreview *preview);

G_END_DECLS
