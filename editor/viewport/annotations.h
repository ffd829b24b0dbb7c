/* What the canvas draws to explain the selection. */

#pragma once

#include "render/scene.h"
#include "render/sketch.h"

G_BEGIN_DECLS

/* A dot for each node, which stands in where there is no room for its icon. A draft of very many nodes has none. */
void mayfly_sketch_node_dots (MayflySketch *sketch, const MayflyScene *scene);

/* For each selected node: where its shapes fly, arrows to the nodes that it refers to and, if play has moved it, a
 * ghost of its rest pose.
 *
 * @played: the nodes as the simulation has them */
void mayfly_sketch_selection (MayflySketch *sketch, const MayflyScene *scene, const MfNodeState *played);

/* Whether play has left a node where its level puts it. */
gboolean mayfly_node_is_at_rest (const MfLevelDefinition *level, const MfNodeState *played, int node);

/* A ring around the selected shape, if it is alive, and its path: solid behind it and dotted ahead.
 *
 * @story: (nullable) */
void mayfly_sketch_story (MayflySketch *sketch, const MayflyScene *scene, const MayflyFrame *frame,
                          const MfStory *story);

G_END_DECLS
