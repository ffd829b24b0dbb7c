/* Follows one shape from its birth until it is gone. */

#include <mayfly/tools/definitions.h>
#include <string.h>

#include "analysis/playhead.h"
#include "analysis/reporter.h"
#include "analysis/timeline.h"

#define MAX_PATH_POINTS 8192
#define MAX_POPULATION_GROWTH 1000000
#define DEATH_EVENTS (MF_EVENT_DYING | MF_EVENT_GONE)
#define LIFE_EVENTS (DEATH_EVENTS | MF_EVENT_TRIGGER_STARTED | MF_EVENT_HIT)

typedef struct
{
  MfTimeline *timeline;
  MfPlayhead *playhead;
  MfSim *sim;
  MfReporter reporter;
  gboolean stopped;
  guint32 max_population;
  MfStory *story;
  GArray *path;
  gint64 path_stride;
  GArray *offspring;
  GArray *hits;
} Follower;

/* The destructions of one tick. Events do not say whose they are, but their order does: a trigger's follow its start,
 * and those of inputs come last. */
typedef struct
{
  int trigger_node; /* of the trigger that started last */
  int trigger_of;   /* what it keeps to, or MF_NO_NODE */
  guint32 trigger_left;
  guint since_own; /* how many came after that of the shape followed */
} Destructions;

static gboolean
report (double fraction, void *data)
{
  Follower *follower = data;

  follower->stopped = !follower->reporter.func (fraction, follower->reporter.user_data);
  return !follower->stopped;
}

static gboolean
seek (Follower *follower, gint64 tick)
{
  return mf_playhead_seek (follower->playhead, tick, follower->reporter.func != NULL ? report : NULL, follower);
}

/* Returns FALSE where looking ends. */
static gboolean
step (Follower *follower, guint32 events, gint64 horizon)
{
  gint64 tick = mf_sim_get_tick (follower->sim);

  if (tick >= horizon || mf_sim_get_counts (follower->sim).population > follower->max_population)
    return FALSE;
  follower->stopped = !mf_reporter_update (&follower->reporter, tick, horizon);
  if (!follower->stopped)
    mf_playhead_step (follower->playhead, events);
  return !follower->stopped;
}

/* Returns the tick at which the shape is born, or -1. */
static gint64
find_birth (Follower *follower, guint64 key, gint64 alive_tick, gint64 horizon)
{
  MfShape shape;

  if (!seek (follower, alive_tick))
    return -1;
  follower->max_population = mf_sim_get_counts (follower->sim).population + MAX_POPULATION_GROWTH;
  if (mf_sim_get_shape (follower->sim, mf_sim_find_shape (follower->sim, key), &shape))
    return shape.birth_tick;

  mf_playhead_rewind (follower->playhead, MF_EVENT_BORN);
  do
    for (const MfEvent *event; (event = mf_sim_next_event (follower->sim)) != NULL;)
      if (mf_sim_get_shape (follower->sim, event->shape, &shape) && shape.key == key)
        return shape.birth_tick;
  while (step (follower, MF_EVENT_BORN, horizon));
  return -1;
}

/* The last point is always the latest seen; it stays only if it falls on the stride. */
static void
add_point (Follower *follower, const MfShape *shape)
{
  GArray *path = follower->path;
  MfPathPoint point = { mf_sim_get_tick (follower->sim),
                        { shape->position[0], shape->position[1], shape->position[2] },
                        shape->phase };

  if (path->len > 0 && (point.tick - 1 - shape->birth_tick) % follower->path_stride != 0)
    g_array_set_size (path, path->len - 1);
  if (path->len == MAX_PATH_POINTS)
    {
      for (guint i = 0; i < path->len / 2; i++)
        g_array_index (path, MfPathPoint, i) = g_array_index (path, MfPathPoint, 2 * i);
      g_array_set_size (path, path->len / 2);
      follower->path_stride *= 2;
    }
  g_array_append_val (path, point);
}

/* Whether the event is the start of a death by destruction. Such a death has two events only if it takes time. */
static gboolean
is_destruction (const MfLevel *level, const MfEvent *event)
{
  gboolean takes_time = mf_level_tick_at (level, mf_level_get_definition (level)->destroy_duration) > 0;

  return event->kind == (takes_time ? MF_EVENT_DYING : MF_EVENT_GONE) && event->cause == MF_CAUSE_DESTROYED
         && event->by == MF_NO_NODE;
}

static void
note_destruction (MfStory *story, Destructions *destructions, const MfEvent *event)
{
  const MfLevelDefinition *level = mf_level_get_definition (story->level);

  if (event->kind == MF_EVENT_TRIGGER_STARTED && event->state != MF_USE_NONE)
    {
      const MfUseDefinition *use = level->nodes[event->node].use;

      destructions->trigger_node = event->node;
      destructions->trigger_of = use->trigger_extras[event->state][event->trigger]->destroy_of;
      destructions->trigger_left = use->lists[event->state].items[event->trigger].destroy_count;
    }
  if (!is_destruction (story->level, event))
    return;

  int of = destructions->trigger_of;
  gboolean by_trigger = destructions->trigger_left > 0
                        && (of == MF_NO_NODE || (event->node >= of && event->node < level->nodes[of].subtree_end));

  destructions->trigger_left -= by_trigger;
  destructions->since_own++;
  if (event->shape == story->shape.id)
    {
      destructions->since_own = 0;
      story->destroyer = by_trigger ? MF_DESTROYER_TRIGGER : MF_DESTROYER_RATE;
      story->destroyed_by = by_trigger ? destructions->trigger_node : MF_NO_NODE;
    }
}

static guint
count_destroying_inputs (const MfTimeline *timeline, gint64 tick)
{
  guint count = 0;

  for (guint i = 0; i < timeline->stamps->len; i++)
    {
      const MfStamp *stamp = &g_array_index (timeline->stamps, MfStamp, i);

      count += stamp->kind == MF_INPUT_DESTROY && stamp->tick == tick;
    }
  return count;
}

static MfRelative
relative_of_event (const MfEvent *event)
{
  return (MfRelative){
    event->key, event->node, event->tick, { event->position[0], event->position[1], event->position[2] }
  };
}

static void
note_birth (Follower *follower, const MfEvent *event)
{
  MfRelative child = relative_of_event (event);
  MfShape shape;

  if (!event->has_parent || event->parent_key != follower->story->shape.key
      || (mf_sim_get_shape (follower->sim, event->shape, &shape) && shape.satellite > 0))
    return;
  if (follower->story->offspring_total++ < MF_STORY_MAX_LISTED)
    g_array_append_val (follower->offspring, child);
}

static void
note_hit (Follower *follower, const MfEvent *event)
{
  MfHit hit = { event->tick, event->by, { event->position[0], event->position[1], event->position[2] } };

  if (event->shape == follower->story->shape.id && follower->story->hit_total++ < MF_STORY_MAX_LISTED)
    g_array_append_val (follower->hits, hit);
}

static void
note_death (MfStory *story, const MfEvent *event)
{
  if (event->kind == MF_EVENT_GONE && event->shape == story->shape.focal)
    story->escape_tick = event->tick;
  if (event->shape != story->shape.id)
    return;

  if (story->dying_tick < 0)
    {
      story->dying_tick = event->tick;
      story->cause = event->cause;
      story->by = event->by;
    }
  else if (event->kind == MF_EVENT_GONE)
    story->removed_by = event->by != story->by ? event->by : MF_NO_NODE;
  if (event->kind == MF_EVENT_GONE)
    story->gone_tick = event->tick;
}

static void
note_tick (Follower *follower)
{
  MfStory *story = follower->story;
  gint64 tick = mf_sim_get_tick (follower->sim);
  Destructions destructions = { 0 };

  for (const MfEvent *event; (event = mf_sim_next_event (follower->sim)) != NULL;)
    {
      note_destruction (story, &destructions, event);
      if (event->kind == MF_EVENT_BORN)
        note_birth (follower, event);
      else if (event->kind == MF_EVENT_HIT)
        note_hit (follower, event);
      else if (event->kind & DEATH_EVENTS)
        note_death (story, event);
    }

  if (story->destroyer == MF_DESTROYER_RATE && story->dying_tick == tick
      && destructions.since_own < count_destroying_inputs (follower->timeline, tick))
    story->destroyer = MF_DESTROYER_INPUT;
}

/* Plays the last ticks up to the birth, for a parent may be gone by then. Returns FALSE if the work was stopped. */
static gboolean
reach_birth (Follower *follower, guint64 key, gint64 birth_tick)
{
  MfStory *story = follower->story;
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (MfRelative));
  gboolean has_offspring = mf_level_get_definition (story->level)->features & MF_FEATURE_BIT (MF_FEATURE_OFFSPRING);
  MfShape shape;

  if (!seek (follower, MAX (birth_tick - (has_offspring ? 2 : 0), 0)))
    return FALSE;
  while (mf_sim_next_event (follower->sim) != NULL)
    continue;

  while (mf_sim_get_tick (follower->sim) < birth_tick)
    {
      mf_playhead_step (follower->playhead, MF_EVENT_BORN | MF_EVENT_GONE | MF_EVENT_POSITIONS);
      for (const MfEvent *event; (event = mf_sim_next_event (follower->sim)) != NULL;)
        {
          MfRelative relative = relative_of_event (event);

          relative.tick--;
          if (event->kind == MF_EVENT_GONE)
            g_array_append_val (gone, relative);
          else if (event->key == key && event->has_parent)
            {
              story->has_parent = TRUE;
              story->parent = (MfRelative){ event->parent_key, MF_NO_NODE, birth_tick };
            }
        }
    }

  for (guint i = 0; story->has_parent && i < gone->len; i++)
    if (g_array_index (gone, MfRelative, i).key == story->parent.key)
      story->parent = g_array_index (gone, MfRelative, i);
  if (story->has_parent
      && mf_sim_get_shape (follower->sim, mf_sim_find_shape (follower->sim, story->parent.key), &shape))
    {
      story->parent.zone = shape.zone;
      memcpy (story->parent.position, shape.position, sizeof shape.position);
    }
  return TRUE;
}

/* A shape that dies of age is followed to the end, however far that is. */
static gint64
horizon_for (const MfLevel *level, const MfShape *shape, gint64 horizon)
{
  if (shape->adult == 0 && shape->dying == 0)
    return horizon;

  gint64 end = shape->birth_tick + mf_level_tick_at (level, shape->growing + shape->adult + shape->dying) + 1;

  return MIN (MAX (horizon, end), MF_TICK_MAX);
}

static void
follow (Follower *follower, gint64 horizon)
{
  MfStory *story = follower->story;
  const MfSpawnDefinition *spawn = mf_level_get_definition (story->level)->nodes[story->shape.zone].spawn;
  guint32 births = story->shape.satellite == 0 && spawn->offspring.count > 0 ? MF_EVENT_BORN | MF_EVENT_POSITIONS : 0;
  MfShape shape;

  if (mf_sim_get_shape (follower->sim, story->shape.focal, &shape))
    story->focal_key = shape.key;
  if (story->shape.phase == MF_PHASE_DYING)
    {
      story->dying_tick = story->shape.birth_tick;
      story->cause = story->shape.cause;
    }

  horizon = horizon_for (story->level, &story->shape, horizon);
  while (mf_sim_get_shape (follower->sim, story->shape.id, &shape))
    {
      add_point (follower, &shape);
      if (!step (follower, LIFE_EVENTS | births, horizon))
        break;
      note_tick (follower);
    }
  story->last_tick = mf_sim_get_tick (follower->sim);

  /* A shape that goes after the spawning step has its last offspring in the next tick. */
  if (births != 0 && story->gone_tick >= 0 && step (follower, births, story->gone_tick + 1))
    note_tick (follower);
}

MfStory *
mf_story_new (MfTimeline *timeline, guint64 key, gint64 alive_tick, gint64 horizon, MfProgressFunc progress,
              void *user_data)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  g_autoptr (MfPlayhead) playhead = mf_playhead_new (timeline);
  Follower follower = { timeline, playhead, mf_playhead_get_sim (playhead), { progress, user_data }, .path_stride = 1 };

  horizon = CLAMP (horizon, 0, MF_TICK_MAX);
  gint64 birth_tick = find_birth (&follower, key, CLAMP (alive_tick, 0, MF_TICK_MAX), horizon);
  if (birth_tick < 0)
    return NULL;

  g_autoptr (MfStory) story = g_new (MfStory, 1);
  *story = (MfStory){
    .level = mf_level_ref (timeline->level),
    .escape_tick = -1,
    .dying_tick = -1,
    .gone_tick = -1,
    .by = MF_NO_NODE,
    .removed_by = MF_NO_NODE,
    .destroyed_by = MF_NO_NODE,
  };
  follower.story = story;
  if (!reach_birth (&follower, key, birth_tick)
      || !mf_sim_get_shape (follower.sim, mf_sim_find_shape (follower.sim, key), &story->shape))
    return NULL;

  follower.path = g_array_new (FALSE, FALSE, sizeof (MfPathPoint));
  follower.offspring = g_array_new (FALSE, FALSE, sizeof (MfRelative));
  follower.hits = g_array_new (FALSE, FALSE, sizeof (MfHit));
  follow (&follower, horizon);
  story->path_count = follower.path->len;
  story->path = (MfPathPoint *) g_array_free (follower.path, FALSE);
  story->offspring_count = follower.offspring->len;
  story->offspring = (MfRelative *) g_array_free (follower.offspring, FALSE);
  story->hit_count = follower.hits->len;
  story->hits = (MfHit *) g_array_free (follower.hits, FALSE);
  return follower.stopped ? NULL : g_steal_pointer (&story);
}

void
mf_story_free (MfStory *story)
{
  if (story == NULL)
    return;
  mf_level_unref (story->level);
  g_free (story->path);
  g_free (story->offspring);
  g_free (story->hits);
  g_free (story);
}
