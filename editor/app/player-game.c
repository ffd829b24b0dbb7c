/* Carries out the player's orders on a simulation. */

#include "app/player-game.h"

#include <errno.h>

#define MAX_SOUNDS_A_REPORT 64
#define PROGRESS_STEPS 1000

/* Reference-counted: each errand holds it until its report has reached the main thread. */
struct MayflyGame
{
  GThreadPool *thread;
  MayflyReportFunc func; /* NULL once it is freed */
  void *user_data;
  guint unanswered;

  int start_count; /* atomic; a prewarm goes on only while its start is the latest */
  int queued;      /* atomic */
  int progress;    /* atomic */

  /* The thread's own. */
  MfSim *sim;
  gboolean has_advanced; /* since the start or a load */
};

typedef struct
{
  MayflyGame *game;
  int start_count;
  MayflyOrder order;
  MayflyReport report;
} Errand;

static void
clear_sound (void *data)
{
  g_free ((char *) ((MfEvent *) data)->name);
}

/* The prewarm is run here tick by tick, and not by mf_sim_new(), so that it can be watched and given up. */
static void
start (MayflyGame *game, const Errand *errand)
{
  MfLevel *level = errand->order.level;
  MfSimOptions options = mf_sim_options_default (level);
  gint64 last_tick = MIN (mf_level_tick_at (level, mf_level_get_definition (level)->prewarm), MF_TICK_MAX);

  options.seed = (guint32) errand->order.number;
  options.prewarm = FALSE;
  g_clear_pointer (&game->sim, mf_sim_free);
  game->sim = mf_sim_new (level, &options);
  mf_sim_use_all_cores (game->sim);
  game->has_advanced = FALSE;
  for (gint64 tick = 0; tick < last_tick && g_atomic_int_get (&game->start_count) == errand->start_count; tick++)
    {
      g_atomic_int_set (&game->progress, (int) (tick * PROGRESS_STEPS / last_tick));
      mf_sim_step (game->sim);
    }
  mf_sim_set_events (game->sim, MF_EVENT_SOUND);
}

static void
save (MfSim *sim, const char *path, GError **error)
{
  g_autoptr (GBytes) snapshot = mf_sim_save_lasting (sim);

  if (snapshot != NULL)
    mf_write_file (path, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), error);
  else
    g_set_error_literal (error, MF_ERROR, MF_ERROR_MEMORY, g_strerror (ENOMEM));
}

static void
obey (MayflyGame *game, Errand *errand)
{
  const MayflyOrder *order = &errand->order;
  MfLevel *level = game->sim != NULL ? mf_sim_get_level (game->sim) : NULL;

  switch (order->kind)
    {
    case MAYFLY_ORDER_START:
      start (game, errand);
      break;
    case MAYFLY_ORDER_ADVANCE:
      mf_sim_advance (game->sim, order->number);
      game->has_advanced = TRUE;
      break;
    case MAYFLY_ORDER_SPAWN:
      if (mf_level_get_definition (level)->main_zone != MF_NO_NODE)
        mf_sim_spawn (game->sim, MF_NO_NODE);
      break;
    case MAYFLY_ORDER_DESTROY:
      mf_sim_destroy_random (game->sim);
      break;
    case MAYFLY_ORDER_USE:
      if (mf_level_find_node (level, order->text) != MF_NO_NODE)
        mf_sim_use (game->sim, mf_level_find_node (level, order->text));
      break;
    case MAYFLY_ORDER_CREATION_RATE:
      mf_sim_set_creation_rate (game->sim, order->number);
      break;
    case MAYFLY_ORDER_DESTRUCTION_RATE:
      mf_sim_set_destruction_rate (game->sim, order->number);
      break;
    case MAYFLY_ORDER_SAVE:
      save (game->sim, order->text, &errand->report.error);
      break;
    case MAYFLY_ORDER_LOAD:
      if (mf_sim_reload_file (game->sim, level, order->text, &errand->report.losses, &errand->report.error))
        game->has_advanced = FALSE;
      break;
    case MAYFLY_ORDER_RELOAD:
      mf_sim_reload_file (game->sim, order->level, NULL, &errand->report.losses, &errand->report.error);
      break;
    }
}

static gboolean
deliver (void *data)
{
  Errand *errand = data;
  MayflyGame *game = errand->game;

  game->unanswered--;
  if (game->func != NULL)
    game->func (&errand->report, game->user_data);

  g_free ((char *) errand->order.text);
  g_clear_pointer (&errand->order.level, mf_level_unref);
  g_clear_pointer (&errand->report.frame, mayfly_frame_unref);
  g_clear_pointer (&errand->report.losses, g_ptr_array_unref);
  g_clear_error (&errand->report.error);
  g_array_unref (errand->report.sounds);
  g_free (errand);
  g_rc_box_release (game);
  return G_SOURCE_REMOVE;
}

static void
run_errand (void *data, void *user_data)
{
  Errand *errand = data;
  MayflyGame *game = errand->game;
  MayflyReport *report = &errand->report;

  obey (game, errand);
  for (const MfEvent *event; (event = mf_sim_next_event (game->sim)) != NULL;)
    if (report->sounds->len < MAX_SOUNDS_A_REPORT)
      {
        g_array_append_vals (report->sounds, event, 1);
        g_array_index (report->sounds, MfEvent, report->sounds->len - 1).name = g_strdup (event->name);
      }
  report->creation_rate = mf_sim_get_creation_rate (game->sim);
  report->destruction_rate = mf_sim_get_destruction_rate (game->sim);
  if (g_atomic_int_dec_and_test (&game->queued) && g_atomic_int_get (&game->start_count) == errand->start_count)
    report->frame = mayfly_frame_new (game->sim, game->has_advanced ? mf_sim_get_blend (game->sim) : 1);
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, errand, NULL);
}

MayflyGame *
mayfly_game_new (MayflyReportFunc func, void *user_data)
{
  MayflyGame *game = g_rc_box_new0 (MayflyGame);

  game->func = func;
  game->user_data = user_data;
  game->thread = g_thread_pool_new (run_errand, NULL, 1, TRUE, NULL);
  return game;
}

void
mayfly_game_free (MayflyGame *game)
{
  game->func = NULL;
  g_atomic_int_inc (&game->start_count);
  g_thread_pool_free (game->thread, FALSE, TRUE);
  g_clear_pointer (&game->sim, mf_sim_free);
  g_rc_box_release (game);
}

void
mayfly_game_order (MayflyGame *game, MayflyOrder order)
{
  Errand *errand = g_new0 (Errand, 1);

  if (order.kind == MAYFLY_ORDER_START)
    g_atomic_int_inc (&game->start_count);
  errand->game = g_rc_box_acquire (game);
  errand->start_count = g_atomic_int_get (&game->start_count);
  errand->order = order;
  errand->order.text = g_strdup (order.text);
  errand->order.level = order.level != NULL ? mf_level_ref (order.level) : NULL;
  errand->report.kind = order.kind;
  errand->report.sounds = g_array_new (FALSE, FALSE, sizeof (MfEvent));
  g_array_set_clear_func (errand->report.sounds, clear_sound);
  game->unanswered++;
  g_atomic_int_inc (&game->queued);
  g_thread_pool_push (game->thread, errand, NULL);
}

gboolean
mayfly_game_is_busy (MayflyGame *game)
{
  return game->unanswered > 0;
}

double
mayfly_game_get_progress (MayflyGame *game)
{
  return (double) g_atomic_int_get (&game->progress) / PROGRESS_STEPS;
}
