/* The arithmetic of a curve or a gradient. */

#include "widgets/ramp.h"

#include "widgets/number-text.h"

static guint
count_up_to (const MayflyRamp *self, double progress)
{
  guint count = 0;

  while (count < self->count && self->keys[count].progress <= progress)
    count++;
  return count;
}

MayflyRampKey
mayfly_ramp_sample (const MayflyRamp *self, double progress)
{
  MayflyRampKey key = { progress, { 1, 1, 1 } };

  if (self->count == 0)
    return key;

  guint passed = count_up_to (self, progress);
  const MayflyRampKey *from = &self->keys[MAX (passed, 1) - 1], *to = &self->keys[MIN (passed, self->count - 1)];
  double share = from == to ? 0 : (progress - from->progress) / (to->progress - from->progress);

  for (int i = 0; i < 3; i++)
    key.value[i] = from->value[i] + share * (to->value[i] - from->value[i]);
  return key;
}

double
mayfly_ramp_get_peak (const MayflyRamp *self)
{
  double peak = self->count == 0;

  for (guint i = 0; i < self->count; i++)
    peak = MAX (peak, self->keys[i].value[0]);
  return peak;
}

gboolean
mayfly_ramp_equal (const MayflyRamp *self, const MayflyRamp *other)
{
  gboolean equal = self->count == other->count;

  for (guint i = 0; equal && i < self->count; i++)
    {
      const MayflyRampKey *a = &self->keys[i], *b = &other->keys[i];

      equal = a->progress == b->progress && a->value[0] == b->value[0] && a->value[1] == b->value[1]
              && a->value[2] == b->value[2];
    }
  return equal;
}

int
mayfly_ramp_insert (MayflyRamp *self, MayflyRampKey key)
{
  if (self->count == MAYFLY_RAMP_MOST_KEYS)
    return -1;

  guint place = count_up_to (self, key.progress);

  for (guint i = self->count++; i > place; i--)
    self->keys[i] = self->keys[i - 1];
  self->keys[place] = key;
  return (int) place;
}

int
mayfly_ramp_insert_beside (MayflyRamp *self, guint index)
{
  double own = self->keys[index].progress;
  double before = index > 0 ? self->keys[index - 1].progress : 0;
  double after = index + 1 < self->count ? self->keys[index + 1].progress : 1;
  double middle = (own + (own - before > after - own ? before : after)) / 2;
  MayflyRampKey key = mayfly_ramp_sample (self, mayfly_number_snap (middle, 0.001));

  key.value[0] = mayfly_number_snap (key.value[0], 1e-6);
  return mayfly_ramp_insert (self, key);
}

gboolean
mayfly_ramp_remove (MayflyRamp *self, guint index)
{
  if (self->count < 2)
    return FALSE;
  for (self->count--; index < self->count; index++)
    self->keys[index] = self->keys[index + 1];
  return TRUE;
}

guint
mayfly_ramp_move (MayflyRamp *self, guint index, double progress)
{
  MayflyRampKey key = self->keys[index];

  key.progress = CLAMP (progress, 0, 1);
  for (; index > 0 && self->keys[index - 1].progress > key.progress; index--)
    self->keys[index] = self->keys[index - 1];
  for (; index + 1 < self->count && self->keys[index + 1].progress < key.progress; index++)
    self->keys[index] = self->keys[index + 1];
  self->keys[index] = key;
  return index;
}
