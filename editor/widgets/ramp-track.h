/* Shows a curve or a gradient, and lets its keys be dragged, added and removed.
 *
 * A press away from every key adds one, and the secondary button removes one. Each key takes the focus: the arrow keys
 * move it, Insert or + adds one beside it, and Delete or - removes it. Scrolling never changes it.
 *
 * Signals, which only the user causes:
 *   "edited" (gboolean stepping)  the ramp is already the new one; with an arrow key, more may follow at once
 *   "chosen" ()                   another key is the current one
 *   "full" ()                     there is no room for another key
 *   "drag-began" ()
 *   "drag-ended" (gboolean keep)  FALSE after Escape */

#pragma once

#include "widgets/ramp.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_RAMP_TRACK (mayfly_ramp_track_get_type ())
G_DECLARE_FINAL_TYPE (MayflyRampTrack, mayfly_ramp_track, MAYFLY, RAMP_TRACK, GtkWidget)

/* @name is what the keys are called after. A curve's numbers run from 0 to @most. */
GtkWidget *mayfly_ramp_track_new_curve (const char *name, double most);
GtkWidget *mayfly_ramp_track_new_gradient (const char *name);

const MayflyRamp *mayfly_ramp_track_get_ramp (MayflyRampTrack *self);
void mayfly_ramp_track_set_ramp (MayflyRampTrack *self, const MayflyRamp *ramp);

/* The key that was touched last. The ramp must have one. */
MayflyRampKey mayfly_ramp_track_get_current (MayflyRampTrack *self);

/* These act on the current key as the user would, signals included. */
void mayfly_ramp_track_change_current (MayflyRampTrack *self, MayflyRampKey key);
void mayfly_ramp_track_add_key (MayflyRampTrack *self);
void mayfly_ramp_track_remove_key (MayflyRampTrack *self);

/* Ends a drag where it stands. */
void mayfly_ramp_track_commit (MayflyRampTrack *self);

G_END_DECLS
