/* The inspector: every field of the selected nodes, or of the level, in sections made from the field table.
 *
 * Actions: inspector.filter, inspector.copy-spawn, inspector.paste-spawn, inspector.fold-all, inspector.unfold-all. */

#pragma once

#include "document/selection.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_INSPECTOR (mayfly_inspector_get_type ())
G_DECLARE_FINAL_TYPE (MayflyInspector, mayfly_inspector, MAYFLY, INSPECTOR, GtkBox)

GtkWidget *mayfly_inspector_new (MayflySelection *selection);

G_END_DECLS
