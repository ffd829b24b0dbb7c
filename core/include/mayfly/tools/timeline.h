/* Moving through a run in both directions, charting it, and following one shape through it. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

/**
 * MfProgressFunc:
 * @fraction: how much of the work is done, 0 to 1
 *
 * Called now and then during long work, on the thread that asked for the work.
 *
 * Returns: %FALSE to stop it
 */
typedef gboolean (*MfProgressFunc) (double fraction, void *user_data);

/**
 * SECTION: Timelines
 */

/**
 * MfInputKind:
 */
typedef enum
{
  MF_INPUT_USE,     /* uses the node in the tick of the stamp, which is 1 at the least */
  MF_INPUT_SPAWN,   /* spawns once from the node, or the main zone, after that tick */
  MF_INPUT_DESTROY, /* destroys a random shape after that tick */
} MfInputKind;

/**
 * MfInput:
 *
 * Something done to a run. It is stamped in seconds and names its node by id, so that it outlives edits. An input whose
 * node is missing, or of the wrong type, does nothing.
 */
typedef struct
{
  MfInputKind kind;
  double time;
  const char *node; /* or NULL */
} MfInput;

/**
 * MfTimeline:
 *
 * One run from tick 0: a level, a seed and inputs, none of which change. It gathers a history and checkpoints as it is
 * recorded. Any number of threads may use it at once.
 */
typedef struct MfTimeline MfTimeline;

#define MF_CHECKPOINT_BUDGET ((gsize) 256 << 20)

/**
 * mf_timeline_new:
 * @inputs: copied; those of one tick act in the order given
 * @checkpoint_budget: the most bytes to keep in checkpoints, such as %MF_CHECKPOINT_BUDGET
 *
 * Simulates nothing yet.
 */
MF_API MfTimeline *mf_timeline_new (MfLevel *level, guint32 seed, const MfInput *inputs, guint input_count,
                                    gsize checkpoint_budget);

/**
 * mf_timeline_ref:
 */
MF_API MfTimeline *mf_timeline_ref (MfTimeline *timeline);

/**
 * mf_timeline_unref:
 */
MF_API void mf_timeline_unref (MfTimeline *timeline);

/**
 * mf_timeline_record_to:
 * @progress: (nullable): it may call mf_timeline_get_history()
 *
 * Runs on to @tick from where the last recording ended, recording the history and laying checkpoints, which thin out to
 * stay within the budget. Seeking is right without a recording, and quick with one.
 *
 * Returns: %FALSE if @progress stopped it; what was done until then is kept
 */
MF_API gboolean mf_timeline_record_to (MfTimeline *timeline, gint64 tick, MfProgressFunc progress, void *user_data);

/* Release 1.0.0's name for mf_timeline_record_to(). */
MF_API gboolean mf_timeline_survey (MfTimeline *timeline, gint64 tick, MfProgressFunc progress, void *user_data);

/**
 * mf_timeline_get_checkpoint_size:
 *
 * Returns: the bytes in its checkpoints
 */
MF_API gsize mf_timeline_get_checkpoint_size (MfTimeline *timeline);

/**
 * MfCensus:
 *
 * The population by phase.
 */
typedef struct
{
  guint32 growing, adult, dying;
} MfCensus;

/**
 * MfSpan:
 *
 * The ticks in which a trigger ran. Where a history would hold too many, close spans of one node are joined.
 */
typedef struct
{
  int node;
  MfUseState state; /* the list that the first of them is in */
  int trigger;      /* its place in that list */
  guint32 count;    /* how many triggers ran: 1 unless spans were joined */
  gint64 start;
  gint64 end; /* the tick at which it finished, or the history's last if it has not */
} MfSpan;

/**
 * MfClockRun:
 *
 * Ticks in a row in which a zone with waves was enabled, so that its clock ran.
 */
typedef struct
{
  int node;
  gint64 start; /* the tick before the first of them */
  gint64 end;   /* the last of them */
  gint64 clock; /* at `start` */
} MfClockRun;

#define MF_HISTORY_MAX_ZONES 24
#define MF_HISTORY_MAX_CLOCK_RUNS 32768

/**
 * MfHistory:
 *
 * What a recording saw. Its size is bounded, however long the run. Only the library makes these, and it may add members
 * at the end.
 */
typedef struct
{
  MfLevel *level;
  gint64 last_tick; /* -1 before any recording */
  gint64 stride;    /* census `i` is of the fullest of the `stride` ticks from `i * stride` */
  MfCensus *censuses;
  guint census_count;
  MfSpan *spans; /* in order of start */
  guint span_count;
  MfCounts counts; /* at `last_tick` */

  int zones[MF_HISTORY_MAX_ZONES]; /* the first zones to have shapes, in that order */
  guint zone_count;
  guint32 *zone_populations[MF_HISTORY_MAX_ZONES]; /* for each of them, its shapes in each census */

  MfClockRun *clock_runs; /* the first MF_HISTORY_MAX_CLOCK_RUNS, in order of start */
  guint clock_run_count;
} MfHistory;

/**
 * mf_timeline_get_history:
 *
 * Returns: (transfer full): a copy of all that has been recorded
 */
MF_API MfHistory *mf_timeline_get_history (MfTimeline *timeline);

/**
 * mf_history_free:
 */
MF_API void mf_history_free (MfHistory *history);

/**
 * SECTION: Playheads
 */

/**
 * MfPlayhead:
 *
 * A simulation that stands at some tick of a timeline. It belongs to one thread at a time.
 */
typedef struct MfPlayhead MfPlayhead;

/**
 * mf_playhead_new:
 *
 * Returns: a playhead at tick 0
 */
MF_API MfPlayhead *mf_playhead_new (MfTimeline *timeline);

/**
 * mf_playhead_free:
 */
MF_API void mf_playhead_free (MfPlayhead *playhead);

/**
 * mf_playhead_set_timeline:
 *
 * Moves to another timeline: to the same tick if that costs nothing, as when only later inputs differ, or else to 0.
 */
MF_API void mf_playhead_set_timeline (MfPlayhead *playhead, MfTimeline *timeline);

/**
 * mf_playhead_get_sim:
 *
 * Returns: (transfer none): the simulation, until the timeline is next set. Look at it; never step it or act on it.
 */
MF_API MfSim *mf_playhead_get_sim (MfPlayhead *playhead);

/**
 * mf_playhead_seek:
 * @progress: (nullable)
 *
 * Goes to @tick, earlier or later, by the shortest way. The state is that of stepping there from 0.
 *
 * Returns: %FALSE if @progress stopped it, at some tick before @tick
 */
MF_API gboolean mf_playhead_seek (MfPlayhead *playhead, gint64 tick, MfProgressFunc progress, void *user_data);

/**
 * mf_playhead_glimpse:
 * @progress: (nullable)
 *
 * Like mf_playhead_seek(), but leaves out the spawns that would be gone by @tick and that no rule needs, so its cost
 * hardly grows with @tick. The shapes and nodes, there and from there on, are exactly those of stepping from 0.
 * Handles, the hash and the counts of births and deaths are not, until the next mf_playhead_seek().
 *
 * Returns: %FALSE if @progress stopped it, at some tick before @tick whose shapes are exact
 */
MF_API gboolean mf_playhead_glimpse (MfPlayhead *playhead, gint64 tick, MfProgressFunc progress, void *user_data);

/**
 * mf_playhead_step:
 * @events: the #MfEventKind bits to record in this tick; take them with mf_sim_next_event()
 *
 * Runs one tick, with its inputs.
 */
MF_API void mf_playhead_step (MfPlayhead *playhead, guint32 events);

/**
 * SECTION: Stories
 */

/**
 * MfPathPoint:
 */
typedef struct
{
  gint64 tick;
  float position[3];
  MfPhase phase;
} MfPathPoint;

/**
 * MfRelative:
 *
 * A shape's parent, or one of its offspring.
 */
typedef struct
{
  guint64 key;
  int zone;    /* MF_NO_NODE where it could not be found */
  gint64 tick; /* an offspring's birth; for a parent, the last tick up to the birth at which it is there */
  float position[3];
} MfRelative;

/**
 * MfHit:
 *
 * A shape's touch of a barrier.
 */
typedef struct
{
  gint64 tick;
  int barrier;
  float position[3];
} MfHit;

/**
 * MfDestroyer:
 *
 * What started a death whose cause is %MF_CAUSE_DESTROYED.
 */
typedef enum
{
  MF_DESTROYER_NONE,
  MF_DESTROYER_RATE, /* the level's `destruction_rate` */
  MF_DESTROYER_TRIGGER,
  MF_DESTROYER_INPUT,
} MfDestroyer;

#define MF_STORY_MAX_LISTED 1000

/**
 * MfStory:
 *
 * The whole life of one shape. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  MfLevel *level;
  MfShape shape;      /* as it was born */
  guint64 focal_key;  /* of the shape that it was born orbiting, if `shape.focal` is one */
  gint64 escape_tick; /* the tick at which that shape is gone, or -1 if not in this one's life */
  gint64 dying_tick;  /* when its death starts, or -1 if that is not by `last_tick` */
  gint64 gone_tick;   /* the first tick without it, or -1 likewise */
  gint64 last_tick;   /* how far it was followed */
  MfCause cause;      /* if it starts dying */
  int by;             /* the kill or life zone that started its death, or MF_NO_NODE */
  int removed_by;     /* the zone that cut a slow death short, or MF_NO_NODE */
  MfPathPoint *path;  /* from its birth to the last tick that it was seen; a long life skips ticks evenly */
  guint path_count;

  MfDestroyer destroyer;
  int destroyed_by; /* the node whose trigger it was, or MF_NO_NODE */

  gboolean has_parent;
  MfRelative parent;

  /* These list the first MF_STORY_MAX_LISTED, and count all. Offspring are focal shapes. */
  MfRelative *offspring;
  guint offspring_count;
  guint64 offspring_total;
  MfHit *hits;
  guint hit_count;
  guint64 hit_total;
} MfStory;

/**
 * mf_story_new:
 * @key: the shape's `key`
 * @alive_tick: a tick at which it is likely to be alive; a wrong one only costs time
 * @horizon: the last tick at which to look for its birth and, unless it dies of age later, its death. Looking ends
 *   sooner where the population grows by more than a million.
 * @progress: (nullable)
 *
 * Returns: (transfer full) (nullable): %NULL if no such shape is born, or @progress stopped the work
 */
MF_API MfStory *mf_story_new (MfTimeline *timeline, guint64 key, gint64 alive_tick, gint64 horizon,
                              MfProgressFunc progress, void *user_data);

/**
 * mf_story_free:
 */
MF_API void mf_story_free (MfStory *story);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfTimeline, mf_timeline_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfHistory, mf_history_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfPlayhead, mf_playhead_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfStory, mf_story_free)

G_END_DECLS
