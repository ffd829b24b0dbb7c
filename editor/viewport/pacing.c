/* Decides when a picture must be a draft or leave shapes out, from what pictures have been costing. */

#include "viewport/pacing.h"

#define MOVING_BUDGET (22 * G_TIME_SPAN_MILLISECOND)
#define SINGLE_BUDGET (80 * G_TIME_SPAN_MILLISECOND)
#define REFINABLE_DRAFT (70 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PICTURE (400 * G_TIME_SPAN_MILLISECOND)
#define NEVER_THINNED 20000
/* No driver is strained by this many, so they say nothing of how the cost grows. */
#define FEW_SHAPES 2000

static gboolean
follows_closely (const MayflyPacing *self, gint64 now)
{
  return self->last_end > 0 && now - self->last_end < MAYFLY_PACING_STILL;
}

guint
mayfly_pacing_get_thinning (const MayflyPacing *self, guint32 shapes)
{
  double affordable = self->shape_cost > 0 ? LONGEST_PICTURE / self->shape_cost : 0;
  guint thinning = 0;

  while (shapes >> thinning > MAX (affordable, NEVER_THINNED))
    thinning++;
  return thinning;
}

gboolean
mayfly_pacing_needs_draft (const MayflyPacing *self, gint64 now, guint32 shapes)
{
  gboolean moving = follows_closely (self, now) && self->streak >= 2;
  /* One dear picture may be a shader being built, so it takes two. */
  double cost = (double) MIN (self->costs[0], self->costs[1]) * (shapes + FEW_SHAPES) / (self->shapes + FEW_SHAPES);

  if (self->last_end == 0)
    return shapes > FEW_SHAPES;
  if (self->costs[1] == 0 && shapes > FEW_SHAPES && self->draft_cost > MOVING_BUDGET / 2)
    return TRUE;
  return cost > (moving ? MOVING_BUDGET : SINGLE_BUDGET);
}

void
mayfly_pacing_record (MayflyPacing *self, gint64 start, gint64 end, guint32 shapes, gboolean draft)
{
  if (follows_closely (self, start))
    {
      self->streak++;
      self->mean_interval += ((end - self->last_end) - self->mean_interval) / MIN (self->streak, 20);
    }
  else
    self->streak = 0;
  self->last_end = end;
  self->shape_cost = (double) (end - start) / (shapes + FEW_SHAPES);

  if (draft)
    self->draft_cost = end - start;
  else
    {
      self->costs[1] = self->costs[0];
      self->costs[0] = end - start;
      self->shapes = shapes;
    }
}

gboolean
mayfly_pacing_can_refine (const MayflyPacing *self)
{
  return self->draft_cost < REFINABLE_DRAFT;
}

double
mayfly_pacing_get_rate (const MayflyPacing *self, gint64 now)
{
  return self->streak >= 3 && follows_closely (self, now) ? G_USEC_PER_SEC / self->mean_interval : 0;
}
