/* The undo history. */

#include "document/history.h"

#define COALESCE_MICROSECONDS G_USEC_PER_SEC
#define NO_STATE G_MAXUINT64

typedef struct
{
  GHashTable *records; /* MayflyKey to the MayflyRecord that the tree does not hold now */
  char *label;
  gconstpointer source;
  gint64 time;
  guint64 state; /* numbers the state after this step */
} Step;

struct MayflyHistory
{
  MayflyTree *tree;
  MayflySwapFunc swapped;
  gpointer user_data;

  Step *open;
  GQueue steps[2]; /* by MayflyDirection, the nearest at the head */
  guint64 last_state;
  guint64 saved_state;
};

static void
record_free (gpointer record)
{
  mayfly_record_clear (record);
  g_free (record);
}

static Step *
step_new (void)
{
  Step *step = g_new0 (Step, 1);
  step->records = g_hash_table_new_full (NULL, NULL, NULL, record_free);
  return step;
}

static void
step_free (gpointer data)
{
  Step *step = data;

  g_hash_table_unref (step->records);
  g_free (step->label);
  g_free (step);
}

MayflyHistory *
mayfly_history_new (MayflyTree *tree, MayflySwapFunc swapped, gpointer user_data)
{
  MayflyHistory *history = g_new (MayflyHistory, 1);
  *history = (MayflyHistory){ .tree = tree, .swapped = swapped, .user_data = user_data, .open = step_new () };
  return history;
}

void
mayfly_history_free (MayflyHistory *history)
{
  step_free (history->open);
  g_queue_clear_full (&history->steps[MAYFLY_UNDO], step_free);
  g_queue_clear_full (&history->steps[MAYFLY_REDO], step_free);
  g_free (history);
}

static void
swap_record (gpointer key, gpointer record, gpointer data)
{
  MayflyHistory *history = data;

  mayfly_tree_swap (history->tree, GPOINTER_TO_UINT (key), record);
  history->swapped (GPOINTER_TO_UINT (key), record, history->user_data);
}

static gboolean
is_present (gpointer key, gpointer record, gpointer data)
{
  const MayflyHistory *history = data;
  const MayflyRecord *present = mayfly_tree_get (history->tree, GPOINTER_TO_UINT (key));

  return mayfly_record_has_same_children (present, record) && mayfly_record_has_same_json (present, record);
}

/* A step keeps the oldest version of a record that it has seen. */
static void
step_keep (Step *step, gpointer key, MayflyRecord *record)
{
  if (g_hash_table_contains (step->records, key))
    mayfly_record_clear (record);
  else
    g_hash_table_insert (step->records, key, g_memdup2 (record, sizeof *record));
  *record = (MayflyRecord){ 0 };
}

void
mayfly_history_store (MayflyHistory *history, MayflyKey key, MayflyRecord record)
{
  if (is_present (GUINT_TO_POINTER (key), &record, history))
    {
      mayfly_record_clear (&record);
      return;
    }
  swap_record (GUINT_TO_POINTER (key), &record, history);
  step_keep (history->open, GUINT_TO_POINTER (key), &record);
}

void
mayfly_history_offer_label (MayflyHistory *history, const char *label)
{
  if (history->open->label == NULL)
    history->open->label = g_strdup (label);
}

void
mayfly_history_coalesce (MayflyHistory *history, gconstpointer source)
{
  history->open->source = source;
}

static Step *
close_step (MayflyHistory *history)
{
  Step *step = history->open;

  history->open = step_new ();
  return step;
}

/* The saved state is never joined over: undo must be able to stop there. */
static gboolean
can_join (const MayflyHistory *history, const Step *last, const Step *step)
{
  return last != NULL && step->source != NULL && last->source == step->source
         && step->time - last->time < COALESCE_MICROSECONDS && last->state == history->last_state
         && last->state != history->saved_state;
}

static void
join_record (gpointer key, gpointer record, gpointer step)
{
  step_keep (step, key, record);
}

void
mayfly_history_commit (MayflyHistory *history)
{
  Step *step = close_step (history);
  Step *last = g_queue_peek_head (&history->steps[MAYFLY_UNDO]);

  g_hash_table_foreach_remove (step->records, is_present, history);
  if (g_hash_table_size (step->records) == 0)
    {
      step_free (step);
      return;
    }

  step->time = g_get_monotonic_time ();
  if (can_join (history, last, step))
    {
      g_hash_table_foreach (step->records, join_record, last);
      last->time = step->time;
      step_free (step);
      return;
    }

  step->state = ++history->last_state;
  g_queue_push_head (&history->steps[MAYFLY_UNDO], step);
  g_queue_clear_full (&history->steps[MAYFLY_REDO], step_free);
}

void
mayfly_history_roll_back (MayflyHistory *history)
{
  Step *step = close_step (history);

  g_hash_table_foreach (step->records, swap_record, history);
  step_free (step);
}

gboolean
mayfly_history_travel (MayflyHistory *history, MayflyDirection direction)
{
  Step *step = g_queue_pop_head (&history->steps[direction]);

  if (step == NULL)
    return FALSE;
  g_hash_table_foreach (step->records, swap_record, history);
  g_queue_push_head (&history->steps[direction == MAYFLY_UNDO ? MAYFLY_REDO : MAYFLY_UNDO], step);
  return TRUE;
}

static const Step *
get_nearest (const MayflyHistory *history, MayflyDirection direction)
{
  return history->steps[direction].head != NULL ? history->steps[direction].head->data : NULL;
}

const char *
mayfly_history_get_label (const MayflyHistory *history, MayflyDirection direction)
{
  const Step *step = get_nearest (history, direction);

  if (step == NULL)
    return NULL;
  return step->label != NULL ? step->label : "";
}

static guint64
get_state (const MayflyHistory *history)
{
  const Step *last = get_nearest (history, MAYFLY_UNDO);
  return last != NULL ? last->state : 0;
}

void
mayfly_history_set_saved (MayflyHistory *history, gboolean saved)
{
  history->saved_state = saved ? get_state (history) : NO_STATE;
}

gboolean
mayfly_history_is_saved (const MayflyHistory *history)
{
  return get_state (history) == history->saved_state && g_hash_table_size (history->open->records) == 0;
}

static void
rewrite_step (Step *step, MayflyRewriteFunc func, gpointer user_data)
{
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, step->records);
  while (g_hash_table_iter_next (&iter, &key, &value))
    {
      MayflyRecord *record = value;

      if (record->json != NULL)
        {
          g_autoptr (JsonNode) old = record->json;
          record->json = func (GPOINTER_TO_UINT (key), old, user_data);
        }
    }
}

void
mayfly_history_rewrite (MayflyHistory *history, MayflyRewriteFunc func, gpointer user_data)
{
  for (guint direction = 0; direction < G_N_ELEMENTS (history->steps); direction++)
    for (GList *link = history->steps[direction].head; link != NULL; link = link->next)
      rewrite_step (link->data, func, user_data);

  for (MayflyKey key = MAYFLY_LEVEL_KEY; key < mayfly_tree_get_key_limit (history->tree); key++)
    {
      const MayflyRecord *present = mayfly_tree_get (history->tree, key);

      if (present->json != NULL)
        {
          MayflyRecord record = { func (key, present->json, user_data),
                                  present->children != NULL ? g_bytes_ref (present->children) : NULL };

          swap_record (GUINT_TO_POINTER (key), &record, history);
          mayfly_record_clear (&record);
        }
    }
}
