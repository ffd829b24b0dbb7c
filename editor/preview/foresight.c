/* Paths ahead of time. */

#include "preview/foresight.h"

#include "document/compiled.h"
#include "preview/job.h"

#include <graphene.h>

#define PATHS 7
#define LONGEST_SECONDS 30
#define ENDLESS_SECONDS 10
#define MOST_WAYPOINTS 400     /* of a path */
#define STRAIGHT_ENOUGH 0.999f /* the cosine of the least bend that gets a waypoint */

struct _MayflyForesight
{
  GObject parent_instance;

  MayflySelection *selection;
  MayflyKey key;
  GArray *paths;
  MayflyJob *job;
  gboolean outdated; /* whether the level has changed since the job began */
};

typedef struct
{
  MfLevel *level;
  int zone;
} Question;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (MayflyForesight, mayfly_foresight, G_TYPE_OBJECT)

/* There is room for little but the shapes that are followed, so waves and triggers cannot make this costly. */
static MfSim *
new_quiet_sim (const Question *question)
{
  const MfLevelDefinition *level = mf_level_get_definition (question->level);
  MfSimOptions options = mf_sim_options_default (question->level);
  double satellites = 0;

  for (int node = 0; node < level->node_count; node++)
    if (level->nodes[node].spawn != NULL)
      satellites = MAX (satellites, level->nodes[node].spawn->satellites.count.max);
  options.prewarm = FALSE;
  options.capacity = PATHS * (1 + (guint32) satellites);

  MfSim *sim = mf_sim_new (question->level, &options);

  mf_sim_set_creation_rate (sim, 0);
  mf_sim_set_destruction_rate (sim, 0);
  for (int node = 0; node < level->node_count; node++)
    if (level->nodes[node].rate > 0)
      mf_sim_set_rate (sim, node, 0);
  for (int node = question->zone; node != MF_NO_NODE; node = level->nodes[node].parent)
    mf_sim_set_enabled (sim, node, TRUE);
  return sim;
}

static graphene_vec3_t
heading (const MayflyWaypoint *from, const MayflyWaypoint *to)
{
  graphene_vec3_t step;

  graphene_vec3_init (&step, to->position[0] - from->position[0], to->position[1] - from->position[1],
                      to->position[2] - from->position[2]);
  graphene_vec3_normalize (&step, &step);
  return step;
}

/* The last waypoint moves along for as long as the path runs straight or stands still. */
static void
extend (GArray *path, const MfShape *shape)
{
  MayflyWaypoint next = { { shape->position[0], shape->position[1], shape->position[2] },
                          shape->phase,
                          path->len == 0 };

  if (path->len >= 2)
    {
      MayflyWaypoint *last = &g_array_index (path, MayflyWaypoint, path->len - 1);
      graphene_vec3_t before = heading (last - 1, last), after = heading (last, &next);

      if (last->phase == last[-1].phase
          && (graphene_vec3_dot (&before, &after) > STRAIGHT_ENOUGH || graphene_vec3_length (&after) == 0))
        g_array_set_size (path, path->len - 1);
    }
  g_array_append_val (path, next);
}

static void *
foresee (void *input, MfProgressFunc progress, void *progress_data)
{
  const Question *question = input;
  const MfLevelDefinition *level = mf_level_get_definition (question->level);
  g_autoptr (MfSim) sim = new_quiet_sim (question);
  GArray *paths[PATHS];
  MfShapeId shapes[PATHS];
  gboolean going = TRUE;

  for (int i = 0; i < PATHS; i++)
    {
      paths[i] = g_array_new (FALSE, FALSE, sizeof (MayflyWaypoint));
      shapes[i] = mf_sim_spawn (sim, question->zone);
    }
  for (; going && progress (0, progress_data); mf_sim_step (sim))
    {
      MfShape shape;

      going = FALSE;
      for (int i = 0; i < PATHS; i++)
        if (paths[i]->len < MOST_WAYPOINTS && mf_sim_get_shape (sim, shapes[i], &shape)
            && shape.age <= (mf_spawn_never_dies (level->nodes[shape.zone].spawn) ? ENDLESS_SECONDS : LONGEST_SECONDS))
          {
            extend (paths[i], &shape);
            going = TRUE;
          }
    }
  for (int i = 1; i < PATHS; i++)
    {
      g_array_append_vals (paths[0], paths[i]->data, paths[i]->len);
      g_array_unref (paths[i]);
    }
  return paths[0];
}

static void
free_question (void *question)
{
  mf_level_unref (((Question *) question)->level);
  g_free (question);
}

static void
set_paths (MayflyForesight *self, GArray *paths)
{
  if (paths == self->paths)
    return;
  g_clear_pointer (&self->paths, g_array_unref);
  self->paths = paths;
  g_signal_emit (self, changed_signal, 0);
}

static void ask (MayflyForesight *self);

static void
on_done (void *owner, void *paths)
{
  MayflyForesight *self = owner;

  g_clear_pointer (&self->job, mayfly_job_free);
  set_paths (self, paths);
  if (self->outdated)
    ask (self);
}

/* A job that is under way may finish, or a drag would show nothing until it stopped. */
static void
ask (MayflyForesight *self)
{
  static const MayflyJobKind kind = { foresee, free_question, (GDestroyNotify) g_array_unref, on_done };
  MayflyDocument *document = mayfly_selection_get_document (self->selection);
  MfLevel *level = mayfly_document_get_level (document);
  int zone = self->key != MAYFLY_NO_KEY ? mayfly_document_get_node_number (document, level, self->key) : MF_NO_NODE;

  self->outdated = self->job != NULL;
  if (self->outdated)
    return;
  if (zone == MF_NO_NODE || mf_level_get_definition (level)->nodes[zone].spawn == NULL)
    set_paths (self, NULL);
  else
    self->job =
        mayfly_job_start (&kind, g_memdup2 (&(Question){ mf_level_ref (level), zone }, sizeof (Question)), self);
}

static void
on_selected (MayflyForesight *self)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  self->key = count == 1 ? keys[0] : MAYFLY_NO_KEY;
  g_clear_pointer (&self->job, mayfly_job_free);
  set_paths (self, NULL);
  ask (self);
}

static void
mayfly_foresight_finalize (GObject *object)
{
  MayflyForesight *self = MAYFLY_FORESIGHT (object);

  g_clear_pointer (&self->job, mayfly_job_free);
  g_clear_pointer (&self->paths, g_array_unref);
  g_object_unref (self->selection);
  G_OBJECT_CLASS (mayfly_foresight_parent_class)->finalize (object);
}

static void
mayfly_foresight_class_init (MayflyForesightClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_foresight_finalize;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_foresight_init (MayflyForesight *self)
{
}

MayflyForesight *
mayfly_foresight_new (MayflySelection *selection)
{
  MayflyForesight *self = g_object_new (MAYFLY_TYPE_FORESIGHT, NULL);

  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (mayfly_selection_get_document (selection), "compiled", G_CALLBACK (ask), self,
                           G_CONNECT_SWAPPED);
  on_selected (self);
  return self;
}

const MayflyWaypoint *
mayfly_foresight_get_paths (MayflyForesight *self, guint *count)
{
  *count = self->paths != NULL ? self->paths->len : 0;
  return self->paths != NULL ? (const MayflyWaypoint *) self->paths->data : NULL;
}
