/* The plain C loop for shapes that fall onto the plane y = 0, where they splash or bounce. */

#include "peer-rules.h"

typedef struct
{
  Newborn is;
  Vector position, velocity;
  gboolean falls; /* a splash meets nothing, so only its last pose needs its position */
  Bearing bearing;
} Shape;

typedef struct
{
  Clock clock;
  GArray *shapes, *landings;
} World;

static void *
create (const Workload *workload)
{
  World *world = g_new (World, 1);

  start_clock (&world->clock, workload);
  world->shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  world->landings = g_array_new (FALSE, FALSE, sizeof (Vector));
  return world;
}

static void
destroy (void *data)
{
  World *world = data;

  g_array_unref (world->shapes);
  g_array_unref (world->landings);
  g_free (world);
}

static void
add_shape (World *world, const MfSpawnDefinition *spawn, Vector position)
{
  Clock *clock = &world->clock;
  Vector direction = spawn->direction == MF_DIRECTION_UP ? (Vector){ 0, 1, 0 } : random_direction (clock);
  Shape shape = { .position = position, .falls = spawn == clock->workload->spawn };

  shape.velocity = scaled (direction, random_in (clock, spawn->speed));
  shape.is.body.axis = random_direction (clock);
  shape.is.body.turn_speed = random_in (clock, spawn->angular_speed) * (TURN / 360);
  shape.is.body.full_size = random_in (clock, spawn->size);
  draw_life_and_body (clock, spawn, &shape.is);
  g_array_append_val (world->shapes, shape);
}

/* Returns FALSE if it has splashed. */
static inline gboolean
fall (World *world, Shape *shape)
{
  const Workload *workload = world->clock.workload;

  shape->velocity.y += (float) workload->spawn->acceleration[1] * world->clock.tick_seconds;
  shape->position = plus (shape->position, shape->velocity, world->clock.tick_seconds);
  if (G_LIKELY (shape->position.y >= 0))
    return TRUE;

  shape->position.y = 0;
  shape->velocity = (Vector){ shape->velocity.x * (1 - workload->friction), -shape->velocity.y * workload->bounce,
                              shape->velocity.z * (1 - workload->friction) };
  if (workload->splash == NULL)
    return TRUE;
  g_array_append_val (world->landings, shape->position);
  world->clock.counts.population--;
  world->clock.counts.died[MF_CAUSE_ZONE]++;
  return FALSE;
}

static void
step (void *data, gboolean poses)
{
  World *world = data;
  Clock *clock = &world->clock;
  const Workload *workload = clock->workload;
  int births = advance_clock (clock);
  Shape *shapes = (Shape *) world->shapes->data;
  guint32 count = world->shapes->len;

  for (guint32 place = 0; place < count;)
    {
      Shape *shape = &shapes[place];

      if (!live (clock, &shape->is.life) || (shape->falls && !fall (world, shape)))
        {
          *shape = shapes[--count];
          continue;
        }
      if (poses)
        shape->bearing = bearing_of (clock, &shape->is.life, &shape->is.body);
      place++;
    }
  g_array_set_size (world->shapes, count);

  for (int i = 0; i < births; i++)
    {
      Vector direction = random_direction (clock);

      add_shape (world, workload->spawn,
                 plus ((Vector){ 0, workload->zone_height, 0 }, direction,
                       workload->zone_radius * cbrtf (random_fraction (clock))));
    }
  for (guint i = 0; i < world->landings->len; i++)
    for (int splash = 0; splash < workload->splash_count; splash++)
      add_shape (world, workload->splash, g_array_index (world->landings, Vector, i));
  g_array_set_size (world->landings, 0);
}

static MfCounts
count (void *data)
{
  return ((World *) data)->clock.counts;
}

const Peer falling_peer = { "plain C", create, destroy, step, count };
