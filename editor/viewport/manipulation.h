/* A drag of a handle as an edit of the document: one transaction, from the press to the release. */

#pragma once

#include "viewport/drag.h"
#include "viewport/route-tool.h"

G_BEGIN_DECLS

typedef struct MayflyManipulation MayflyManipulation;

/* Takes the stage's subjects, of which there must be one at least. */
MayflyManipulation *mayfly_manipulation_begin (MayflyDocument *document, MayflyStage *stage, const MayflyDrag *drag);

/* The same for a point of a route, which is added first if it is new. */
MayflyManipulation *mayfly_manipulation_begin_point (MayflyDocument *document, MayflyRouteTool *route,
                                                     const MayflyRouteGrip *grip, const MayflyDrag *drag);

/* @surface: (nullable): where a free move has landed */
void mayfly_manipulation_update (MayflyManipulation *self, graphene_point_t pointer, const MayflyVec *surface,
                                 MayflySnap snap);

/* Keeps the edit as one undo step or takes it back, and frees @self. */
void mayfly_manipulation_end (MayflyManipulation *self, gboolean keep);

const MayflyDrag *mayfly_manipulation_get_drag (const MayflyManipulation *self);

/* The numbers that the drag has come to, in words. */
char *mayfly_manipulation_dup_readout (const MayflyManipulation *self);

/* Draws the handle, and the line that it keeps to or the angle that it has swept.
 *
 * @now: the gizmo where the drag has taken it */
void mayfly_manipulation_sketch (const MayflyManipulation *self, MayflySketch *sketch, const MayflyPalette *palette,
                                 const MayflyGizmo *now);

G_END_DECLS
