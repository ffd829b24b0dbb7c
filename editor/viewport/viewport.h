/* The editor's view of a level: the canvas with its tools, its toolbar and its status line.
 *
 * Properties: "document", "selection" and "preview", each set once, in any order. */

#pragma once

#include "viewport/tools.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_VIEWPORT (mayfly_viewport_get_type ())
G_DECLARE_FINAL_TYPE (MayflyViewport, mayfly_viewport, MAYFLY, VIEWPORT, GtkWidget)

/* Grabbing its focus focuses the canvas. */
GtkWidget *mayfly_viewport_new (MayflyDocument *document, MayflySelection *selection, MayflyPreview *preview);

/* Adds the viewport's commands to a window. Its own controls look for them under "win.".
 *
 *   tool           string state: move (W), rotate (E) or scale (R)
 *   local-axes     boolean state
 *   snap           boolean state
 *   snap-metres    double state
 *   snap-degrees   double state
 *   land           boolean state: whether nodes land on scenery
 *   land-nodes     a list of MayflyKey: gives new, adjacent siblings the place and the size that the view calls for
 *   frame          the selection, or all if nothing is selected (F)
 *   frame-all      (Shift+F)
 *   view           string parameter: perspective, top, bottom, front, back, right or left
 *   color-by       string state: own, phase or zone
 *   show-grid      boolean state
 *   show-nodes     boolean state
 *   show-names     boolean state
 *
 * The keys in brackets are the window's to bind. Those of the camera work while the canvas has the focus. */
void mayfly_viewport_add_actions (MayflyViewport *self, GActionMap *map);

G_END_DECLS
