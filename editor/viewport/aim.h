/* Where on the canvas the user wants a new node. That is where the pointer was at the last press of a key or a button
 * in the window itself, since it then leaves for a menu or a gallery; or else the middle of the view. */

#pragma once

#include "document/arrival.h"
#include "viewport/canvas.h"

G_BEGIN_DECLS

void mayfly_aim_attach (MayflyCanvas *canvas);

/* For children of @parent. With @on_scenery it may lie there, and not only on the ground.
 *
 * @snap: the step that it keeps to, or 0 for one that suits the view */
MayflySite mayfly_aim_find_site (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey parent, gboolean on_scenery,
                                 double snap);

G_END_DECLS
