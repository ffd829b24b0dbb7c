/* The running simulation of a document: the playhead, and the frames that it shows. Use it on the main thread; the
 * simulation runs on others, so a change shows in a later frame, and the last frame stays up until then.
 *
 * Properties, all of which notify: "frame", "story", "playing", "time", "speed", "seed", "length", "looping",
 * "progress".
 *
 * Signals:
 *   "event" (MfLevel *level, const MfEvent *event): a sound, animation or emit event that play has just passed, never
 * one that a seek passed. It comes after its frame. Both pointers hold only during the call. "jumped" (): the playhead
 * was moved other than by playing on, so sounds under way no longer belong. "marks-changed" (): the inputs or the loop
 * region changed. */

#pragma once

#include <gdk/gdk.h>

#include "document/document.h"
#include "document/selection.h"
#include "preview/chart-data.h"
#include "preview/frame.h"

G_BEGIN_DECLS

#define MAYFLY_PREVIEW_MIN_SPEED 0.1
#define MAYFLY_PREVIEW_MAX_SPEED 10.0

/* Where a level keeps the length that its timeline starts with. */
#define MAYFLY_PREVIEW_LENGTH_PATH "editor/timeline_length"

#define MAYFLY_TYPE_PREVIEW (mayfly_preview_get_type ())
G_DECLARE_FINAL_TYPE (MayflyPreview, mayfly_preview, MAYFLY, PREVIEW, GObject)

/* It starts paused at 0, and follows the document's level and the selection's shape by itself. */
MayflyPreview *mayfly_preview_new (MayflyDocument *document, MayflySelection *selection);

/* Adds the preview's commands to a window, and keeps them enabled as they apply: play (boolean state), step-forward,
 * step-back, restart, speed (double), faster, slower, loop (boolean state), loop-all, loop-from-here, loop-to-here,
 * reroll, level-seed, keep-seed, spawn-one, destroy-one, use-node (the selected ones), clear-inputs, forecast,
 * worst-seed, go-to-birth, go-to-death, select-focal, close-story, stop-work. */
void mayfly_preview_add_actions (MayflyPreview *self, GActionMap *map);

/* Paces play by a display, or by a timer if @clock is NULL. */
void mayfly_preview_set_frame_clock (MayflyPreview *self, GdkFrameClock *clock);

/* The newest frame, or NULL before the first. Take a reference to keep it. */
MayflyFrame *mayfly_preview_get_frame (MayflyPreview *self);

/* Whether the frame shows all that has been asked of the preview. */
gboolean mayfly_preview_is_settled (MayflyPreview *self);

/* Transport. Times are in seconds. */

gboolean mayfly_preview_get_playing (MayflyPreview *self);
void mayfly_preview_set_playing (MayflyPreview *self, gboolean playing);
double mayfly_preview_get_time (MayflyPreview *self);
void mayfly_preview_seek (MayflyPreview *self, double time);
/* Pauses, and moves by a number of ticks either way. */
void mayfly_preview_step (MayflyPreview *self, int ticks);
double mayfly_preview_get_speed (MayflyPreview *self);
void mayfly_preview_set_speed (MayflyPreview *self, double speed);

/* How much time the timeline covers. It grows to hold the playhead. */
double mayfly_preview_get_length (MayflyPreview *self);
void mayfly_preview_set_length (MayflyPreview *self, double length);

/* The length that the level gives it, to grow from. */
double mayfly_preview_get_stored_length (MayflyPreview *self);

gboolean mayfly_preview_get_looping (MayflyPreview *self);
void mayfly_preview_set_looping (MayflyPreview *self, gboolean looping);
void mayfly_preview_get_loop (MayflyPreview *self, double *start, double *end);
void mayfly_preview_set_loop (MayflyPreview *self, double start, double end);

/* The seed being previewed. Setting it leaves the document alone; an edit of the level's seed sets it too. */
guint32 mayfly_preview_get_seed (MayflyPreview *self);
void mayfly_preview_set_seed (MayflyPreview *self, guint32 seed);

/* Inputs, stamped at the playhead and replayed on seeking. */

/* @node_id may be NULL but for MF_INPUT_USE. */
void mayfly_preview_add_input (MayflyPreview *self, MfInputKind kind, const char *node_id);
const MfInput *mayfly_preview_get_inputs (MayflyPreview *self, guint *count);
void mayfly_preview_clear_inputs (MayflyPreview *self);

/* Shapes. */

/* Selects a shape of the newest frame by one of its `poses.id`. The selection changes a moment later, once the shape's
 * key is known. */
void mayfly_preview_select_shape (MayflyPreview *self, MfShapeId id);

/* Pauses at @tick, and selects the shape with that key. */
void mayfly_preview_go_to_shape (MayflyPreview *self, guint64 key, gint64 tick);

/* The selected shape's story, with its path, or NULL. It holds until "story" next notifies. */
const MfStory *mayfly_preview_get_story (MayflyPreview *self);

/* Whether a story is being worked out. Until then the story is NULL, or that of the run before an edit. */
gboolean mayfly_preview_is_story_coming (MayflyPreview *self);

/* Long work. */

/* The history and the forecast. */
MayflyChartData *mayfly_preview_get_chart_data (MayflyPreview *self);

/* How far a slow seek has come, 0 to 1, or -1 if there is none. */
double mayfly_preview_get_progress (MayflyPreview *self);

/* The same for a slow story: the property "story-progress". */
double mayfly_preview_get_story_progress (MayflyPreview *self);

/* Stops all work under way, and pauses where a seek has got to. */
void mayfly_preview_stop_work (MayflyPreview *self);

G_END_DECLS
