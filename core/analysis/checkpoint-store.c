/* Decides which moments of a run are worth their memory. */

#include "analysis/checkpoint-store.h"

#define MAX_CHECKPOINTS 1024
#define MIN_SPACING_SECONDS 1

/* Reference-counted, so that one may be restored on one thread while it is thinned out on another. */
typedef struct
{
  gint64 tick;
  MfCheckpoint *checkpoint;
} Entry;

static void
clear_entry (void *data)
{
  mf_checkpoint_free (((Entry *) data)->checkpoint);
}

static void
release_entry (void *data)
{
  g_atomic_rc_box_release_full (data, clear_entry);
}

void
mf_checkpoint_store_init (MfCheckpointStore *store, gsize budget)
{
  *store = (MfCheckpointStore){ .entries = g_ptr_array_new_with_free_func (release_entry), .budget = budget };
  g_mutex_init (&store->lock);
}

void
mf_checkpoint_store_clear (MfCheckpointStore *store)
{
  g_ptr_array_unref (store->entries);
  g_mutex_clear (&store->lock);
}

gsize
mf_checkpoint_store_get_size (MfCheckpointStore *store)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store->lock);

  return store->size;
}

/* Tick 0 stands before the first entry: every run can start there. */
static gint64
tick_before (const MfCheckpointStore *store, guint place)
{
  return place == 0 ? 0 : ((Entry *) store->entries->pdata[place - 1])->tick;
}

/* Drops the checkpoint that leaves the shortest gap, where @next_tick is about to be added. */
static void
thin_out (MfCheckpointStore *store, gint64 next_tick)
{
  guint count = store->entries->len, best = 0;
  gint64 best_gap = G_MAXINT64;

  for (guint place = 0; place < count; place++)
    {
      gint64 gap = (place + 1 < count ? tick_before (store, place + 2) : next_tick) - tick_before (store, place);

      if (gap < best_gap)
        {
          best_gap = gap;
          best = place;
        }
    }
  store->size -= mf_checkpoint_get_size (((Entry *) store->entries->pdata[best])->checkpoint);
  g_ptr_array_remove_index (store->entries, best);
}

static gboolean
is_due (const MfCheckpointStore *store, MfSim *sim, gint64 last_tick)
{
  gint64 gap = mf_sim_get_tick (sim) - tick_before (store, store->entries->len);

  if (gap < MIN_SPACING_SECONDS * mf_level_get_tick_rate (mf_sim_get_level (sim)))
    return FALSE;

  double expected_size = store->bytes_per_shape * (mf_sim_get_counts (sim).population + 1.0);
  double room = MIN ((double) store->budget / MAX (expected_size, 1), MAX_CHECKPOINTS);

  return room >= 1 && (double) gap * room >= (double) last_tick;
}

void
mf_checkpoint_store_offer (MfCheckpointStore *store, MfSim *sim, gint64 last_tick)
{
  if (!is_due (store, sim, last_tick))
    return;

  Entry *entry = g_atomic_rc_box_new (Entry);
  *entry = (Entry){ mf_sim_get_tick (sim), mf_checkpoint_new (sim) };

  gsize size = mf_checkpoint_get_size (entry->checkpoint);
  /* In a small population it is the nodes that take the room, and they say nothing of what a shape costs. */
  store->bytes_per_shape =
      (double) size / MAX (mf_sim_get_counts (sim).population + 1.0, size <= store->budget ? 4096 : 1);
  if (size > store->budget)
    {
      release_entry (entry);
      return;
    }

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store->lock);
  while (store->size + size > store->budget || store->entries->len >= MAX_CHECKPOINTS)
    thin_out (store, entry->tick);
  g_ptr_array_add (store->entries, entry);
  store->size += size;
}

gboolean
mf_checkpoint_store_restore (MfCheckpointStore *store, MfSim *sim, gint64 earliest, gint64 latest)
{
  Entry *found = NULL;

  g_mutex_lock (&store->lock);
  guint place = store->entries->len;
  while (place > 0 && tick_before (store, place) > latest)
    place--;
  if (place > 0 && tick_before (store, place) >= earliest)
    found = g_atomic_rc_box_acquire (store->entries->pdata[place - 1]);
  g_mutex_unlock (&store->lock);

  if (found == NULL)
    return FALSE;
  mf_checkpoint_restore (found->checkpoint, sim);
  release_entry (found);
  return TRUE;
}
