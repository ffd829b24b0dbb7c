/* The peer that keeps each number in an array of its own and has a polynomial for its sine, so that the compiler turns
 * its pose loop into vector code. It knows no hazards and no limit. */

#include "peer-rules.h"

#define ALONE G_MAXUINT32
#define BLOCK 16

/* What the pose loop reads: a shape's numbers, in the order of these structs. */
typedef struct
{
  Motion motion;
  Rotation attitude;
  Vector axis;
  float turn_speed;
  float birth;             /* in seconds */
  float size, since, rate; /* presence goes from 0 at `since` at this rate, which is negative while it dies */
} Row;

#define ROW_WORDS (sizeof (Row) / sizeof (float))
#define AT(member) (offsetof (Row, member) / sizeof (float))

typedef struct
{
  float words[ROW_WORDS][BLOCK];
} Block;

typedef struct
{
  float position[3][BLOCK], rotation[4][BLOCK], size[BLOCK];
} Poses;

typedef struct
{
  Life life;
  Body body;
  guint32 partner;
} Shape;

typedef struct
{
  Clock clock;
  GArray *shapes, *next_ticks, *blocks, *poses;
} World;

static void *
create (const Workload *workload)
{
  World *world = g_new (World, 1);

  start_clock (&world->clock, workload);
  world->shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  world->next_ticks = g_array_new (FALSE, FALSE, sizeof (int));
  world->blocks = g_array_new (FALSE, TRUE, sizeof (Block));
  world->poses = g_array_new (FALSE, FALSE, sizeof (Poses));
  return world;
}

static void
destroy (void *data)
{
  World *world = data;

  g_array_unref (world->shapes);
  g_array_unref (world->next_ticks);
  g_array_unref (world->blocks);
  g_array_unref (world->poses);
  g_free (world);
}

static float *
word_of (World *world, guint32 place, gsize word)
{
  return &g_array_index (world->blocks, Block, place / BLOCK).words[word][place % BLOCK];
}

static Row
get_row (World *world, guint32 place)
{
  Row row;

  for (gsize word = 0; word < ROW_WORDS; word++)
    memcpy ((char *) &row + word * sizeof (float), word_of (world, place, word), sizeof (float));
  return row;
}

static void
set_row (World *world, guint32 place, Row row)
{
  for (gsize word = 0; word < ROW_WORDS; word++)
    memcpy (word_of (world, place, word), (char *) &row + word * sizeof (float), sizeof (float));
}

static void
add_shape (World *world, const Newborn *newborn, guint32 partner)
{
  const Body *body = &newborn->body;
  float now = (float) world->clock.tick * world->clock.tick_seconds;
  Shape shape = { newborn->life, *body, partner };
  guint32 place = world->shapes->len;

  g_array_append_val (world->shapes, shape);
  g_array_append_val (world->next_ticks, newborn->life.next_tick);
  if (place / BLOCK == world->blocks->len)
    g_array_set_size (world->blocks, world->blocks->len + 1);
  set_row (world, place,
           (Row){ newborn->motion, body->attitude, body->axis, body->turn_speed, now, body->full_size, now,
                  1 / newborn->life.growing });
}

static void
remove_shape (World *world, guint32 place)
{
  Shape *shapes = (Shape *) world->shapes->data;
  guint32 partner = shapes[place].partner, last = world->shapes->len - 1;

  if (partner != ALONE)
    {
      Row row = get_row (world, partner);

      shapes[partner].partner = ALONE;
      if (row.motion.orbits)
        escape (&world->clock, &shapes[partner].life, &row.motion);
      set_row (world, partner, row);
    }
  if (place != last && shapes[last].partner != ALONE)
    shapes[shapes[last].partner].partner = place;
  set_row (world, place, get_row (world, last));
  g_array_remove_index_fast (world->shapes, place);
  g_array_remove_index_fast (world->next_ticks, place);
}

static void
change_phase (World *world, guint32 place)
{
  Life *life = &g_array_index (world->shapes, Shape, place).life;

  if (!live (&world->clock, life))
    {
      remove_shape (world, place);
      return;
    }
  g_array_index (world->next_ticks, int, place) = life->next_tick;
  if (life->phase != MF_PHASE_DYING)
    return;
  *word_of (world, place, AT (since)) = *word_of (world, place, AT (birth)) + life->dying_from + life->dying;
  *word_of (world, place, AT (rate)) = -1 / life->dying;
}

/* From the end, a block at a time, so that a shape that fills a hole has been seen. */
static void
age_shapes (World *world)
{
  const int *next_ticks = (const int *) world->next_ticks->data;
  int tick = world->clock.tick;

  for (guint32 end = world->shapes->len, first; end > 0; end = first)
    {
      int earliest = G_MAXINT;

      first = end - MIN (end, BLOCK);
      if (end - first == BLOCK)
#pragma GCC unroll 1
        for (const int *next = &next_ticks[first]; next < &next_ticks[first] + BLOCK; next++)
          earliest = MIN (earliest, *next);
      for (guint32 place = end; (earliest <= tick || end - first < BLOCK) && place-- > first;)
        if (next_ticks[place] <= tick)
          change_phase (world, place);
    }
}

static inline float
quick_sine (float radians)
{
  float turns = radians * (1 / TURN);
  float x = turns - ((turns + 12582912.0f) - 12582912.0f);
  float square = x * x;

  return x
         * (6.2830553f + square * (-41.331228f + square * (81.366815f + square * (-70.993434f + square * 32.781380f))));
}

static inline float
quick_cosine (float radians)
{
  return quick_sine (radians + TURN / 4);
}

static inline void
pose_block (const Block *restrict block, float now, Poses *restrict poses)
{
#define OF(member) block->words[AT (member)][i]
#define VECTOR_OF(member)                                                                                              \
  ((Vector){ block->words[AT (member)][i], block->words[AT (member) + 1][i], block->words[AT (member) + 2][i] })
#pragma GCC unroll 1
  for (int i = 0; i < BLOCK; i++)
    {
      float age = now - OF (birth);
      float orbit = OF (motion.orbit_speed) * age, half_turn = OF (turn_speed) * age / 2;
      Vector at = plus (VECTOR_OF (motion.start), VECTOR_OF (motion.velocity), age);
      Rotation attitude = { OF (attitude.x), OF (attitude.y), OF (attitude.z), OF (attitude.w) };
      Rotation turned = turn (attitude, scaled (VECTOR_OF (axis), quick_sine (half_turn)), quick_cosine (half_turn));
      float presence = (now - OF (since)) * OF (rate);

      at = plus (at, VECTOR_OF (motion.swing), quick_sine (OF (motion.swing_speed) * age));
      at = plus (plus (at, VECTOR_OF (motion.u), quick_cosine (orbit)), VECTOR_OF (motion.v), quick_sine (orbit));
      poses->position[0][i] = at.x;
      poses->position[1][i] = at.y;
      poses->position[2][i] = at.z;
      poses->rotation[0][i] = turned.x;
      poses->rotation[1][i] = turned.y;
      poses->rotation[2][i] = turned.z;
      poses->rotation[3][i] = turned.w;
      poses->size[i] = OF (size) * smooth ((presence + 1 - fabsf (presence - 1)) / 2);
    }
}

static void
step (void *data, gboolean poses)
{
  World *world = data;
  int pairs = advance_clock (&world->clock);

  age_shapes (world);
  for (int i = 0; i < pairs; i++)
    {
      guint32 first = world->shapes->len;
      Newborn focal, satellite;

      draw_pair (&world->clock, &focal, &satellite);
      add_shape (world, &focal, first + 1);
      add_shape (world, &satellite, first);
    }
  if (!poses)
    return;

  g_array_set_size (world->poses, (world->shapes->len + BLOCK - 1) / BLOCK);
  for (guint block = 0; block < world->poses->len; block++)
    pose_block (&g_array_index (world->blocks, Block, block), (float) world->clock.tick * world->clock.tick_seconds,
                &g_array_index (world->poses, Poses, block));
}

static MfCounts
count (void *data)
{
  return ((World *) data)->clock.counts;
}

const Peer vector_peer = { "vector C", create, destroy, step, count };
