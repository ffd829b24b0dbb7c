/* Counting sorts, which take the same time for each of a million shapes as for each of ten. */

#include "render/order.h"

#include <math.h>

#define SLICES 32
#define DIGIT_BITS 11

/* Turns the sizes of buckets into their starts. */
static void
add_up (guint *buckets, guint count)
{
  for (guint i = 0, start = 0; i < count; i++)
    {
      guint size = buckets[i];

      buckets[i] = start;
      start += size;
    }
}

/* Keeps the order of those with one key. */
static void
sort_by_keys (const MayflyCandidate *from, MayflyCandidate *to, const guint32 *keys, guint count, guint key_count)
{
  g_autofree guint *buckets = g_new0 (guint, key_count);

  for (guint i = 0; i < count; i++)
    buckets[keys[i]]++;
  add_up (buckets, key_count);
  for (guint i = 0; i < count; i++)
    to[buckets[keys[i]]++] = from[i];
}

static void
measure_depths (const MayflyCandidate *candidates, guint count, float *nearest, float *span)
{
  float farthest = -INFINITY;

  *nearest = INFINITY;
  for (guint i = 0; i < count; i++)
    {
      *nearest = MIN (*nearest, candidates[i].depth);
      farthest = MAX (farthest, candidates[i].depth);
    }
  *span = farthest - *nearest + 1e-6f;
}

void
mayfly_order_by_kind (MayflyCandidate *candidates, MayflyCandidate *scratch, guint count, guint kind_count)
{
  g_autofree guint32 *keys = g_new (guint32, count);
  guint slices = kind_count < 4096 ? SLICES : 1;
  float nearest, span;

  if (count == 0)
    return;
  measure_depths (candidates, count, &nearest, &span);
  for (guint i = 0; i < count; i++)
    {
      float place = (candidates[i].depth - nearest) / span;

      keys[i] = candidates[i].kind * slices + (place < 1 ? (guint) (place * slices) : slices - 1);
    }
  sort_by_keys (candidates, scratch, keys, count, kind_count * slices);
  memcpy (candidates, scratch, count * sizeof *candidates);
}

static void
sort_by_digit (const MayflyCandidate *from, MayflyCandidate *to, guint32 *keys, guint count, float nearest, float span,
               int digit)
{
  const guint32 last = (1 << 2 * DIGIT_BITS) - 1;

  for (guint i = 0; i < count; i++)
    {
      /* The root spares steps for what is near, however far one stray has flown. */
      float place = sqrtf ((from[i].depth - nearest) / span);

      keys[i] = (place < 1 ? last - (guint32) (place * last) : 0) >> digit * DIGIT_BITS & ((1 << DIGIT_BITS) - 1);
    }
  sort_by_keys (from, to, keys, count, 1 << DIGIT_BITS);
}

void
mayfly_order_by_depth (MayflyCandidate *candidates, MayflyCandidate *scratch, guint count, guint kind_count,
                       guint most_draws)
{
  g_autofree guint32 *keys = g_new (guint32, count);
  g_autofree guint *places = g_new0 (guint, kind_count); /* by kind: its place among those present, from 1 */
  guint draws = 0, present = 0;
  float nearest, span;

  if (count == 0)
    return;
  measure_depths (candidates, count, &nearest, &span);
  sort_by_digit (candidates, scratch, keys, count, nearest, span, 0);
  sort_by_digit (scratch, candidates, keys, count, nearest, span, 1);

  for (guint i = 0; i < count; i++)
    {
      draws += i == 0 || candidates[i].kind != candidates[i - 1].kind;
      places[candidates[i].kind] = 1;
    }
  if (draws <= most_draws)
    return;

  for (guint kind = 0; kind < kind_count; kind++)
    places[kind] = places[kind] != 0 ? ++present : 0;

  guint slices = MAX (most_draws / MAX (present, 1), 4);

  for (guint i = 0; i < count; i++)
    keys[i] = (guint64) i * slices / count * present + places[candidates[i].kind] - 1;
  sort_by_keys (candidates, scratch, keys, count, slices * present);
  memcpy (candidates, scratch, count * sizeof *candidates);
}
