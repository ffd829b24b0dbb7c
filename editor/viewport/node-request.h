/* Lets the user answer the selection's "request" by clicking a node on the canvas. */

#pragma once

#include "document/selection.h"
#include "viewport/markers.h"

G_BEGIN_DECLS

/* The prompt goes into the GtkOverlay that holds @canvas. Escape, an edit or another selection ends a request. */
void mayfly_node_request_attach (MayflyCanvas *canvas, MayflyMarkers *markers, MayflySelection *selection);

G_END_DECLS
