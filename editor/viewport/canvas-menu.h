/* The menu of the editor's canvas: nodes to add at the pointer, and commands for the node under it. A click of the
 * secondary button opens it, and so does the Menu key. */

#pragma once

#include "viewport/tools.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_CANVAS_MENU (mayfly_canvas_menu_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCanvasMenu, mayfly_canvas_menu, MAYFLY, CANVAS_MENU, GObject)

/* @owner is an ancestor of the canvas with a layout manager. It holds the popover, so it must drop this when disposed.
 */
MayflyCanvasMenu *mayfly_canvas_menu_new (GtkWidget *owner, MayflyCanvas *canvas, MayflyTools *tools,
                                          MayflySelection *selection);

/* The commands for selected nodes, which the outliner offers too. */
GMenuModel *mayfly_node_menu_new (void);

G_END_DECLS
