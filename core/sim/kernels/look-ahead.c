/* Finds the next tick at which a still volume acts on a shape, so that the ticks before it cost nothing.
 *
 * A shape stays within a known distance of a straight line. That bounds, for many shapes at once, which volumes each
 * can reach and when. Those ticks are then searched for one shape at a time, many ticks at once: first coarsely, then
 * one by one, and last with the exact test that a tick would have made. */

#include "sim/kernels/draw.h"
#include "sim/kernels/nearness.h"

/* The ticks that one coarse sample stands for. */
#if MF_LANES > 8
#define SPAN MF_LANES
#else
#define SPAN 8
#endif

/* A falling shape is followed only while it keeps within this many metres of a straight line. */
#define LARGEST_SAG 0.5f
#define SHORTEST_LOOK 16.0f

/* The ticks for which one on a curved flight is followed. */
#define CURVED_LOOK 24

/* Where shapes go from the tick before this one to their last tick looked at. */
typedef struct
{
  Motion motion;
  Ints last;
  Vectors from, to;
  Floats reach;    /* how far they stray from the line between those */
  Floats step;     /* the most that they move in a tick */
  Floats rounding; /* metres */
} Courses;

LANES_INLINE void
chart_courses (const MfSim *sim, Courses *courses, Ints ends)
{
  const Path *path = &courses->motion.path;
  const Vectors *half_acceleration = flyer_of (sim, &courses->motion).half_acceleration;
  Floats bend = half_acceleration != NULL ? length (*half_acceleration) : floats (0);
  Floats straight = greater (square_root (4 * LARGEST_SAG / (bend + 1e-9f)), floats (SHORTEST_LOOK));
  Ints horizon = sim->tick + to_ints (lesser (straight, floats (MF_WHEEL_TICKS - 2)));

  courses->last = choose_ints (ends < horizon, ends, horizon);
  courses->from = movement_at (path, half_acceleration, (Moment){ ints (sim->tick - 1) });
  courses->to = movement_at (path, half_acceleration, (Moment){ courses->last });

  Floats ticks = to_floats (courses->last - (sim->tick - 1));
  Floats time = absolute (to_floats (courses->last - path->epoch)) + 1.0f;
  Floats amplitude = length (path->swing);
  Floats speed = length (path->velocity) + 2.0f * bend * time;
  Floats wobble = amplitude + absolute (path->radius);

  courses->rounding = ROUNDING * (taxicab_length (path->start) + speed * time + wobble);
  courses->reach = wobble + 0.25f * bend * ticks * ticks + courses->rounding;
  courses->step = speed + fastest_wobble (path, amplitude);
}

/* A flight that is no parabola, or has just bounced, keeps to no line. All that is known is how fast it can go. */
LANES_INLINE void
chart_flights (const MfSim *sim, Courses *courses)
{
  const Path *path = &courses->motion.path;
  const Flight *flight = &courses->motion.flight;
  Ints bouncing = ((flight->flags & FLIGHT_BOUNCED) != 0) & (path->epoch >= sim->tick);
  Ints curved = is_curved (flight) | bouncing;

  if (!lanes_of (curved))
    return;

  Ints last = choose_ints (courses->last < sim->tick + CURVED_LOOK, courses->last, ints (sim->tick + CURVED_LOOK));
  Vectors from = locate (sim, flyer_of (sim, &courses->motion), ints (sim->tick - 1), NULL);
  Floats ticks = to_floats (last - (sim->tick - 1));
  Floats time = absolute (to_floats (last - path->epoch)) + 1.0f;
  Floats gaining = lesser (time, 1.0f / greater (flight->drag, floats (1e-30f)));
  Floats travel = length (path->velocity) + absolute (flight->route_speed)
                  + 2.0f * length (courses->motion.half_acceleration) * gaining
                  + choose (bouncing, length (subtract (path->start, flight->before)), floats (0));
  Floats amplitude = length (path->swing);
  Floats wander = 2.0f * absolute (flight->wander_amplitude);
  Floats wobble = amplitude + absolute (path->radius) + wander;
  Floats swirl_radius = length (subtract (from, flight->centre)) + wobble + travel * ticks;
  Floats step = travel + fastest_wobble (path, amplitude) + 2.0f * wander * flight->wander_frequency
                + RADIANS_A_STEP * absolute (to_floats ((Ints) flight->swirl_step)) * swirl_radius;
  Floats rounding =
      ROUNDING * (taxicab_length (path->start) + taxicab_length (flight->centre) + swirl_radius + step * time);

  courses->last = choose_ints (curved, last, courses->last);
  courses->from = choose_vectors (curved, from, courses->from);
  courses->to = choose_vectors (curved, from, courses->to);
  courses->reach = choose (curved, step * ticks + rounding, courses->reach);
  courses->step = choose (curved, step, courses->step);
  courses->rounding = choose (curved, rounding, courses->rounding);
}

/* Gives the lanes whose courses can touch a volume, and the ticks between which they can. */
LANES_INLINE unsigned
bound_ticks (const MfSim *sim, const Courses *courses, const MfGeometry *geometry, Ints *first, Ints *last)
{
  Stretch near = find_stretch_near (geometry, courses->from, courses->to, courses->reach);
  Floats ticks = to_floats (courses->last - (sim->tick - 1));

  *first = sim->tick - 1 + to_ints (saturate (near.enter) * ticks);
  *last = sim->tick + 1 + to_ints (saturate (near.leave) * ticks);
  return lanes_of (near.enter <= near.leave);
}

/* A kill zone acts anywhere inside; the others only where a shape crosses the surface. */
LANES_INLINE unsigned
lanes_within (const MfVolume *volume, Vectors position, float distance)
{
  Floats metres = clearance (&volume->now, position);

  return lanes_of (~((volume->role == MF_ROLE_KILL ? metres : absolute (metres)) > distance));
}

/* Points at later @ticks as a turning volume will see them, if it is taken to stay where it is now. */
LANES_INLINE Vectors
turn_back (const MfSim *sim, const MfCircuit *circuit, Ints ticks, Vectors point)
{
  Vectors axis = { floats ((float) circuit->axis[0]), floats ((float) circuit->axis[1]),
                   floats ((float) circuit->axis[2]) };
  Vectors arm = { point.x - (float) circuit->pivot[0], point.y - (float) circuit->pivot[1],
                  point.z - (float) circuit->pivot[2] };
  Bits phase = (Bits) (sim->tick - ticks) * circuit->step;
  Vectors round = cross (axis, arm);

  return add (point, add (times (round, sine (phase)), times (cross (axis, round), 1.0f - cosine (phase))));
}

/* Only in this tick is it known to the last bit where a turning volume stands. At a later one that comes close, the
 * shape is looked at again. */
LANES_INLINE int32_t
search_turning_finely (const MfSim *sim, Flyer flyer, const MfVolume *volume, int32_t first, float step, float slack)
{
  Ints ticks = first + lane_numbers ();
  Vectors position = locate (sim, flyer, ticks, NULL);
  Vectors seen = turn_back (sim, volume->circuit, ticks, position);
  unsigned lanes = lanes_within (volume, seen, step + slack);

  if (lanes == 0)
    return MF_NEVER;

  Vectors earlier = locate (sim, flyer, ticks - 1, NULL);
  Stretch near =
      find_stretch_near (&volume->now, turn_back (sim, volume->circuit, ticks, earlier), seen, floats (slack));
  lanes &= lanes_of (near.enter <= near.leave);
  if (first == sim->tick && (lanes & 1))
    lanes ^= 1 ^ lanes_acted_on (volume, 1, earlier, position, true);
  return lanes != 0 ? first + take_lane (&lanes) : MF_NEVER;
}

LANES_INLINE int32_t
search_finely (const MfSim *sim, Flyer flyer, const MfVolume *volume, int32_t first, float distance)
{
  Ints ticks = first + lane_numbers ();
  Vectors position = locate (sim, flyer, ticks, NULL);
  unsigned lanes = lanes_within (volume, position, distance);

  if (lanes == 0)
    return MF_NEVER;

  Vectors earlier = locate (sim, flyer, ticks - 1, NULL);
  lanes = lanes_acted_on (volume, lanes, earlier, position, true);
  return lanes != 0 ? first + take_lane (&lanes) : MF_NEVER;
}

/* A bit for each span from @start on whose middle is within @distance. No sample is later than @last, past which the
 * step is not known. */
LANES_INLINE unsigned
find_spans_near (const MfSim *sim, Flyer flyer, const MfVolume *volume, int32_t start, int32_t last, float distance,
                 bool turns)
{
  Ints starts = start + lane_numbers () * SPAN;
  Ints middles = choose_ints (starts + (SPAN / 2 - 1) < last, starts + (SPAN / 2 - 1), ints (last));
  Vectors samples = locate (sim, flyer, middles, NULL);

  if (turns)
    samples = turn_back (sim, volume->circuit, middles, samples);
  return lanes_within (volume, samples, distance) & lanes_of (starts <= last);
}

/* The first tick from @first on at which the volume acts on one shape. What it gives past @last means only "not yet".
 */
LANES_INLINE int32_t
search_lane (const MfSim *sim, const Courses *courses, int lane, const MfVolume *volume, int32_t first, int32_t last,
             bool flies, bool turns)
{
  float step = courses->step[lane];
  float slack = 2 * courses->rounding[lane] + volume->now.bounds.slack + (turns ? volume->circuit->slack : 0);
  float closing = step + (turns ? volume->circuit->speed : 0);
  Motion motion;

  /* For one that does not move, every tick is like the first. */
  last = closing == 0 ? first : last;
  spread_lane (&motion, &courses->motion, lane, offsetof (Motion, flight));
  if (flies)
    spread_lane (&motion.flight, &courses->motion.flight, lane, sizeof motion.flight);

  Flyer flyer = { &motion.path, flyer_of (sim, &motion).half_acceleration, flies ? &motion.flight : NULL };

  for (int32_t start = first; start <= last; start += SPAN * MF_LANES)
    {
      unsigned spans = last - start < SPAN
                           ? 1
                           : find_spans_near (sim, flyer, volume, start, last, closing * SPAN / 2 + slack, turns);

      while (spans != 0)
        {
          int32_t span_start = start + take_lane (&spans) * SPAN;

          for (int32_t tick = span_start; tick < span_start + SPAN && tick <= last; tick += MF_LANES)
            {
              int32_t found = turns ? search_turning_finely (sim, flyer, volume, tick, step, slack)
                                    : search_finely (sim, flyer, volume, tick, step + slack);

              if (found != MF_NEVER)
                return found;
            }
        }
    }
  return MF_NEVER;
}

/* A search that may call out has to keep its lanes in memory, so a level without flights gets one that does not. */
static int32_t
search (const MfSim *sim, const Courses *courses, int lane, const MfVolume *volume, int32_t first, int32_t last)
{
  bool turns = mf_volume_turns (volume);

  if (sim->recipes.flies)
    return search_lane (sim, courses, lane, volume, first, last, true, turns);
  return turns ? search_lane (sim, courses, lane, volume, first, last, false, true)
               : search_lane (sim, courses, lane, volume, first, last, false, false);
}

/* Brings each lane's @next watch forward to where this volume acts. */
LANES_INLINE void
look_at_volume (MfSim *sim, const Courses *courses, const uint32_t *slots, unsigned lanes, const MfVolume *volume,
                Ints *next)
{
  const MfGeometry *bound = mf_volume_turns (volume) ? &volume->circuit->envelope : &volume->now;
  Ints first, last;

  for (lanes &= bound_ticks (sim, courses, bound, &first, &last); lanes != 0;)
    {
      int lane = take_lane (&lanes);
      const MfRecord *record = mf_population_at (&sim->population, slots[lane]);
      int32_t from = MAX (first[lane], sim->tick);
      int32_t until = MIN (last[lane], (*next)[lane] - 1);

      if (from > until || !mf_volume_concerns (volume, sim->definition->nodes[record->zone].layer, record->phase))
        continue;

      int32_t found = search (sim, courses, lane, volume, from, until);
      if (found == sim->tick)
        mf_volumes_act (sim, volume, slots[lane]);
      if (found <= until)
        (*next)[lane] = MAX (found, sim->tick + 1);
    }
}

LANES_INLINE Ints
misses_slab (Floats from, Floats to, Floats reach, float low, float high)
{
  return (lesser (from, to) - reach > high) | (greater (from, to) + reach < low);
}

/* Walks the tree with all lanes at once, and gives the tick at which each must be looked at again. */
LANES_INLINE Ints
look_at_tree (MfSim *sim, const MfVolumes *volumes, const Courses *courses, const uint32_t *slots, unsigned filled)
{
  const MfVolumeTree *tree = &volumes->still;
  Ints next = courses->last + 1;

  for (uint32_t i = 0; i < tree->count;)
    {
      const MfVolumeBranch *branch = &tree->items[i];
      Ints misses = misses_slab (courses->from.x, courses->to.x, courses->reach, branch->low[0], branch->high[0])
                    | misses_slab (courses->from.y, courses->to.y, courses->reach, branch->low[1], branch->high[1])
                    | misses_slab (courses->from.z, courses->to.z, courses->reach, branch->low[2], branch->high[2]);
      unsigned lanes = filled & ~lanes_of (misses);

      if (lanes != 0 && branch->volume >= 0)
        look_at_volume (sim, courses, slots, lanes, &volumes->all.items[branch->volume], &next);
      i = lanes != 0 ? i + 1 : branch->end;
    }
  return next;
}

void
look_ahead_kernel (MfSim *sim, MfVolumes *volumes, const uint32_t *slots, uint32_t count)
{
  Batch batch;
  Courses courses = { 0 };

  batch_init (&batch, sim, slots[0]);
  for (uint32_t first = 0; first < count; first += MF_LANES)
    {
      int filled = MIN (MF_LANES, count - first);
      Ints ends = ints (sim->tick);

      for (int lane = 0; lane < filled; lane++)
        {
          const MfRecord *record = mf_population_at (&sim->population, slots[first + lane]);

          ends[lane] = volumes->still_concern_dying ? record->schedule.gone : record->schedule.dying;
        }
      batch_set (&batch, sim, &slots[first], filled);
      draw_motions (sim, &batch, &courses.motion);
      chart_courses (sim, &courses, ends);
      if (sim->recipes.flies)
        chart_flights (sim, &courses);

      Ints next = look_at_tree (sim, volumes, &courses, &slots[first], (1u << filled) - 1);
      for (int lane = 0; lane < filled; lane++)
        if (next[lane] <= ends[lane])
          mf_volumes_watch_at (volumes, slots[first + lane], next[lane]);
    }
}
