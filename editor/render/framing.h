/* Points the camera at what matters in a level. */

#pragma once

#include "render/scene.h"

G_BEGIN_DECLS

/* Fits the shapes and nodes that are not hidden. A few strays, or a kill zone as wide as the world, do not count. */
void mayfly_camera_frame_scene (MayflyCamera *camera, float width, float height, const MayflyScene *scene);

/* Like mayfly_camera_frame_scene(), and chooses the direction too: from higher up for a level that lies flat. */
MayflyCamera mayfly_camera_for_scene (float width, float height, const MayflyScene *scene);

/* The same for several moments of a level, which all fit. */
MayflyCamera mayfly_camera_for_scenes (float width, float height, const MayflyScene *scenes, guint count);

/* Fits the selected nodes and all below them. */
void mayfly_camera_frame_selection (MayflyCamera *camera, float width, float height, const MayflyScene *scene);

G_END_DECLS
