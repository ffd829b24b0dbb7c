/* What the document and the selection add to a frame: the marks on its nodes, and the subjects of the gizmo.
 *
 * A frame lags behind an edit while the level is compiled and played again. Subjects are read from the document, and
 * selected nodes are shown where it has them, so that what is dragged stays under the pointer. */

#pragma once

#include "document/selection.h"
#include "viewport/placement.h"

G_BEGIN_DECLS

typedef struct MayflyStage MayflyStage;

MayflyStage *mayfly_stage_new (MayflySelection *selection);
void mayfly_stage_free (MayflyStage *self);

/* Call it when the document has changed or, with a @change of 0, the selection. */
void mayfly_stage_invalidate (MayflyStage *self, MayflyChangeFlags change);

/* Returns: whether that is a change */
gboolean mayfly_stage_set_hovered (MayflyStage *self, MayflyKey key);

/* The selected nodes that can be moved, each unless an ancestor is among them, with the one selected last at the end.
 * The arrays hold until the stage is invalidated. */
const MayflyPlacement *mayfly_stage_get_subjects (MayflyStage *self, const MayflyKey **keys, guint *count);

/* By node of @frame. They hold until the next call. */
const guint8 *mayfly_stage_get_marks (MayflyStage *self, const MayflyFrame *frame);
const MfNodeState *mayfly_stage_get_nodes (MayflyStage *self, const MayflyFrame *frame);

G_END_DECLS
