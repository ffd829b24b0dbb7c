/* Shows frames, with a camera that the pointer moves, and nothing else. The player uses it as it is; the editor's
 * viewport draws its tools on it. Without OpenGL it says why.
 *
 * Signals:
 *   node-clicked (int node)  a prop, or a node that has a `use`, by its number in the frame's level; not while editing
 *   prepare ()               the scene is about to be read: set its marks now
 *   sketch (const MayflyScene *, MayflySketch *)  add to the picture that is being drawn
 *   view-changed ()          the camera moved, or the size or the colours changed */

#pragma once

#include <adwaita.h>

#include "render/scene.h"
#include "render/sketch.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_CANVAS (mayfly_canvas_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCanvas, mayfly_canvas, MAYFLY, CANVAS, GtkWidget)

/* Takes a reference. The first frame's level is framed, as by mayfly_canvas_frame_level(). */
void mayfly_canvas_set_frame (MayflyCanvas *self, MayflyFrame *frame);
MayflyFrame *mayfly_canvas_get_frame (MayflyCanvas *self);

/* Looks at how @level plays, on another thread, and then moves the camera to show it all. It stays framed as the canvas
 * changes size, until the camera is moved. */
void mayfly_canvas_frame_level (MayflyCanvas *self, MfLevel *level);

/* With @glide, the camera takes a moment to get there. */
void mayfly_canvas_set_camera (MayflyCanvas *self, const MayflyCamera *camera, gboolean glide);
MayflyView mayfly_canvas_get_view (MayflyCanvas *self);

/* Whether the camera has come to rest, and the picture is up to date and at its best. */
gboolean mayfly_canvas_is_settled (MayflyCanvas *self);

/* While editing, zones are outlined, and the primary button is left to the editor. */
void mayfly_canvas_set_editing (MayflyCanvas *self, gboolean editing);
gboolean mayfly_canvas_get_editing (MayflyCanvas *self);
void mayfly_canvas_set_grid (MayflyCanvas *self, gboolean grid);
void mayfly_canvas_set_bare (MayflyCanvas *self, gboolean bare);
void mayfly_canvas_set_coloring (MayflyCanvas *self, MayflyColoring coloring);

/* Otherwise it is as light or dark as the application. */
void mayfly_canvas_set_always_dark (MayflyCanvas *self, gboolean always_dark);
const MayflyPalette *mayfly_canvas_get_palette (MayflyCanvas *self);

/* For a handler of "prepare". The arrays are by node of the frame's level, and must hold until its next call.
 * @nodes: (nullable): to draw in place of the frame's */
void mayfly_canvas_set_marks (MayflyCanvas *self, const guint8 *marks, const MfNodeState *nodes);

/* Returns: %FALSE before the first frame. The scene holds until the main loop runs again. */
gboolean mayfly_canvas_get_scene (MayflyCanvas *self, MayflyScene *scene);

void mayfly_canvas_redraw (MayflyCanvas *self);

/* FALSE without OpenGL, and until it is shown. */
gboolean mayfly_canvas_can_draw (MayflyCanvas *self);

/* How many pictures a second it is drawing: 0 while it is still. */
double mayfly_canvas_get_frame_rate (MayflyCanvas *self);

/* How many times the last picture halved its shapes, because drawing them all would have frozen the window. */
guint mayfly_canvas_get_thinning (MayflyCanvas *self);

G_END_DECLS
