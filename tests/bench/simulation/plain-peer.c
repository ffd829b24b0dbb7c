/* The peer that is a plain C loop over an array of shapes. */

#include "peer-rules.h"

#define ALONE G_MAXUINT32

typedef struct
{
  Newborn is;
  guint32 partner; /* the place of the other of its pair */
  Vector position;
  Bearing bearing;
} Shape;

typedef struct
{
  Clock clock;
  GArray *shapes;
} World;

static void *
create (const Workload *workload)
{
  World *world = g_new (World, 1);

  start_clock (&world->clock, workload);
  world->shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  return world;
}

static void
destroy (void *data)
{
  World *world = data;

  g_array_unref (world->shapes);
  g_free (world);
}

static void
remove_shape (World *world, guint32 place, guint32 last)
{
  Shape *shapes = (Shape *) world->shapes->data;

  if (shapes[place].partner != ALONE)
    {
      Shape *partner = &shapes[shapes[place].partner];

      partner->partner = ALONE;
      if (partner->is.motion.orbits)
        escape (&world->clock, &partner->is.life, &partner->is.motion);
    }
  if (place == last)
    return;
  shapes[place] = shapes[last];
  if (shapes[place].partner != ALONE)
    shapes[shapes[place].partner].partner = place;
}

static void
spawn_pair (World *world)
{
  guint32 first = world->shapes->len;
  Shape pair[2] = { { .partner = first + 1 }, { .partner = first } };

  draw_pair (&world->clock, &pair[0].is, &pair[1].is);
  for (int i = 0; i < 2; i++)
    {
      pair[i].position = position_at (&pair[i].is.motion, 0);
      pair[i].bearing.rotation = pair[i].is.body.attitude;
    }
  g_array_append_vals (world->shapes, pair, 2);
}

static void
step (void *data, gboolean poses)
{
  World *world = data;
  Clock *clock = &world->clock;
  const Workload *workload = clock->workload;
  int pairs = advance_clock (clock);
  Shape *shapes = (Shape *) world->shapes->data;
  guint32 count = world->shapes->len;

  for (guint32 place = 0; place < count;)
    {
      Shape *shape = &shapes[place];

      if (!live (clock, &shape->is.life))
        {
          remove_shape (world, place, --count);
          continue;
        }
      move (clock, &shape->is.life, &shape->is.motion, &shape->position, poses);
      if (poses)
        shape->bearing = bearing_of (clock, &shape->is.life, &shape->is.body);
      place++;
    }
  g_array_set_size (world->shapes, count);

  for (int i = 0; i < pairs; i++)
    spawn_pair (world);
  while (workload->limit > 0 && clock->living > workload->limit)
    {
      Life *life = &g_array_index (world->shapes, Shape, random_below (clock, world->shapes->len)).is.life;

      if (life->phase != MF_PHASE_DYING)
        start_dying (clock, life, MF_CAUSE_LIMIT, workload->destroy_duration);
    }
}

static MfCounts
count (void *data)
{
  return ((World *) data)->clock.counts;
}

const Peer plain_peer = { "plain C", create, destroy, step, count };
