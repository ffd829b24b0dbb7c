/* Turns keys, clicks and the display's beat into orders for the game, and shows its reports. */

#include "config.h"

#include "app/player.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>

#include "app/player-game.h"
#include "app/player-playlist.h"
#include "panels/timeline/time-text.h"
#include "preview/seeds.h"
#include "preview/speaker.h"
#include "viewport/canvas.h"

#define RATE_SPAN 50.0 /* of a slider, unless the level's own rate needs more */
#define SLOW_START_US 300000
#define MOST_LOSSES_TOLD 3

struct _MayflyPlayer
{
  AdwApplicationWindow parent_instance;

  MayflyPlaylist *playlist;
  MayflyGame *game;
  MayflySpeaker *speaker;
  guint32 seed;
  guint starts;    /* ordered, and not yet answered */
  gint64 start_us; /* of the first of them */
  gboolean paused;
  gboolean showing_rates;
  guint beat;
  gint64 last_beat_us;
  AdwToast *toast;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  MayflyCanvas *canvas;
  GtkWidget *levels_button, *progress, *population, *creation_scale, *destruction_scale;
  GMenu *levels_menu;
  GtkAdjustment *creation, *destruction;
};

G_DEFINE_FINAL_TYPE (MayflyPlayer, mayfly_player, ADW_TYPE_APPLICATION_WINDOW)

/* A newer message replaces an older one. An error stays until then, or until it is dismissed. */
static void
tell (MayflyPlayer *self, const char *message, gboolean is_error)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 70, "margin-top", 6, "margin-bottom", 6, NULL);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, adw_toast_new (""));
  adw_toast_set_custom_title (self->toast, label); /* a plain title would cut an error's cause off */
  adw_toast_set_timeout (self->toast, is_error ? 0 : 2);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
tell_error (MayflyPlayer *self, const char *message)
{
  tell (self, message, TRUE);
}

static gboolean
beat (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  MayflyPlayer *self = MAYFLY_PLAYER (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  gtk_widget_set_visible (self->progress, self->starts > 0 && now - self->start_us > SLOW_START_US);
  if (self->starts > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), mayfly_game_get_progress (self->game));
  else if (self->paused)
    {
      self->beat = 0;
      return G_SOURCE_REMOVE;
    }
  else if (!mayfly_game_is_busy (self->game))
    {
      double seconds = self->last_beat_us == 0 ? 0 : (double) (now - self->last_beat_us) / G_USEC_PER_SEC;

      self->last_beat_us = now;
      mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_ADVANCE, seconds });
    }
  return G_SOURCE_CONTINUE;
}

static void
restart_beat (MayflyPlayer *self)
{
  self->last_beat_us = 0;
  if (self->beat == 0)
    self->beat = gtk_widget_add_tick_callback (GTK_WIDGET (self), beat, NULL, NULL);
}

static void
show_levels (MayflyPlayer *self)
{
  guint count = mayfly_playlist_get_count (self->playlist);
  g_autofree char *title = mayfly_playlist_dup_title (self->playlist, mayfly_playlist_get_current (self->playlist));

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_widget_set_visible (self->levels_button, count > 1);
  g_menu_remove_all (self->levels_menu);
  for (guint place = 0; place < count; place++)
    {
      g_autofree char *name = mayfly_playlist_dup_title (self->playlist, place);
      g_autoptr (GString) label = g_string_new (name);
      g_autofree char *action = g_strdup_printf ("win.level(%u)", place);

      g_string_replace (label, "_", "__", 0); /* one alone would mark a mnemonic */
      g_menu_append (self->levels_menu, label->str, action);
    }
}

static void
show_level (MayflyPlayer *self)
{
  gboolean can_spawn = mf_level_get_definition (mayfly_playlist_get_level (self->playlist))->main_zone != MF_NO_NODE;

  gtk_widget_set_sensitive (self->creation_scale, can_spawn);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "spawn")), can_spawn);
  show_levels (self);
}

static void
start_game (MayflyPlayer *self, guint32 seed)
{
  MfLevel *level = mayfly_playlist_get_level (self->playlist);

  self->seed = seed;
  if (self->starts++ == 0)
    self->start_us = g_get_monotonic_time ();
  mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_START, seed, .level = level });
  mayfly_speaker_stop (self->speaker);
  show_level (self);
  restart_beat (self);
}

static void
start_level (MayflyPlayer *self)
{
  start_game (self, mf_level_get_definition (mayfly_playlist_get_level (self->playlist))->seed);
}

static void
show_frame (MayflyPlayer *self, MayflyFrame *frame)
{
  guint population = frame->counts.population;
  g_autofree char *count = mayfly_count_format (population);
  g_autofree char *shapes = g_strdup_printf (ngettext ("%s shape", "%s shapes", population), count);
  g_autofree char *time = mayfly_time_format (floor (frame->time));
  g_autofree char *subtitle =
      g_strdup_printf (self->paused ? _ ("Seed %u · %s · Paused") : _ ("Seed %u · %s"), frame->seed, time);
  guint thinning = mayfly_canvas_get_thinning (self->canvas);
  g_autofree char *share = g_strdup_printf (_ ("1 in %u drawn"), 1u << thinning);
  g_autofree char *words = g_strjoin (" · ", shapes, thinning > 0 ? share : NULL, NULL);

  self->seed = frame->seed;
  mayfly_canvas_set_frame (self->canvas, frame);
  gtk_label_set_label (GTK_LABEL (self->population), words);
  adw_window_title_set_subtitle (self->title, subtitle);
}

static void
show_rates (MayflyPlayer *self, const MayflyReport *report)
{
  self->showing_rates = TRUE;
  gtk_adjustment_set_upper (self->creation, MAX (RATE_SPAN, 2 * report->creation_rate));
  gtk_adjustment_set_value (self->creation, report->creation_rate);
  gtk_adjustment_set_upper (self->destruction, MAX (RATE_SPAN, 2 * report->destruction_rate));
  gtk_adjustment_set_value (self->destruction, report->destruction_rate);
  self->showing_rates = FALSE;
}

/* What could not be kept stays on the screen, as an error does. */
static void
tell_with_losses (MayflyPlayer *self, const char *message, const GPtrArray *losses)
{
  g_autoptr (GString) lines = g_string_new (message);
  guint told = MIN (losses->len, MOST_LOSSES_TOLD), untold = losses->len - told;

  for (guint i = 0; i < told; i++)
    g_string_append_printf (lines, "\n%s", ((const MfProblem *) losses->pdata[i])->message);
  if (untold > 0)
    g_string_append_printf (g_string_append_c (lines, '\n'),
                            ngettext ("%u more thing could not be kept.", "%u more things could not be kept.", untold),
                            untold);
  tell (self, lines->str, told > 0);
}

static void
take_report (const MayflyReport *report, void *data)
{
  MayflyPlayer *self = data;

  if (report->kind == MAYFLY_ORDER_START)
    self->starts--;
  if (report->frame != NULL && self->starts == 0)
    show_frame (self, report->frame);
  for (guint i = 0; i < report->sounds->len && self->starts == 0; i++)
    {
      const MfEvent *sound = &g_array_index (report->sounds, MfEvent, i);
      g_autofree char *path = mayfly_playlist_resolve_sound (self->playlist, sound->name);

      if (*sound->name != '\0')
        mayfly_speaker_play (self->speaker, path, sound->volume);
    }

  if (report->kind == MAYFLY_ORDER_LOAD && g_error_matches (report->error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    tell (self, _ ("This level has no saved game yet"), FALSE);
  else if (report->kind == MAYFLY_ORDER_LOAD && g_error_matches (report->error, MF_ERROR, MF_ERROR_SNAPSHOT_FOREIGN))
    tell_error (self, _ ("The saved game does not fit: the level has changed since"));
  else if (report->error != NULL)
    tell_error (self, report->error->message);
  else if (report->kind == MAYFLY_ORDER_SAVE)
    tell (self, _ ("Game saved"), FALSE);
  else if (report->kind == MAYFLY_ORDER_START)
    show_rates (self, report);
  else if (report->kind == MAYFLY_ORDER_LOAD)
    {
      show_rates (self, report);
      mayfly_speaker_stop (self->speaker);
      tell_with_losses (self, _ ("Game loaded"), report->losses);
    }
  else if (report->kind == MAYFLY_ORDER_RELOAD)
    {
      show_rates (self, report);
      tell_with_losses (self, _ ("Level reloaded"), report->losses);
    }
}

static void
follow_reload (const GError *error, void *data)
{
  MayflyPlayer *self = data;
  MayflyFrame *frame = mayfly_player_get_frame (self);

  if (error != NULL)
    {
      tell_error (self, error->message);
      return;
    }

  /* A seed that the player has rolled stays; the level's own follows the file. */
  MfLevel *level = mayfly_playlist_get_level (self->playlist);
  gboolean follows_file = frame == NULL || self->seed == mf_level_get_definition (frame->level)->seed;
  guint32 seed = follows_file ? mf_level_get_definition (level)->seed : self->seed;

  if (frame != NULL && self->starts == 0 && seed == self->seed
      && mf_level_get_tick_rate (level) == mf_level_get_tick_rate (frame->level))
    {
      mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_RELOAD, .level = level });
      show_level (self);
    }
  else
    {
      start_game (self, seed);
      tell (self, _ ("Level reloaded, and the game started again"), FALSE);
    }
}

static void
change_rate (MayflyPlayer *self, GtkAdjustment *adjustment)
{
  MayflyOrderKind kind = adjustment == self->creation ? MAYFLY_ORDER_CREATION_RATE : MAYFLY_ORDER_DESTRUCTION_RATE;

  if (!self->showing_rates)
    mayfly_game_order (self->game, (MayflyOrder){ kind, gtk_adjustment_get_value (adjustment) });
}

static char *
format_rate (GtkScale *scale, double rate, void *data)
{
  /* Translators: so many a second. */
  return g_strdup_printf (_ ("%.1f/s"), rate);
}

static void
show_muted (MayflyPlayer *self, GtkToggleButton *button)
{
  gtk_button_set_icon_name (GTK_BUTTON (button), gtk_toggle_button_get_active (button) ? "audio-volume-muted-symbolic"
                                                                                       : "audio-volume-high-symbolic");
}

static void
use_node (MayflyPlayer *self, int node)
{
  const char *id = mf_level_get_node_id (mayfly_player_get_frame (self)->level, node);

  mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_USE, .text = id });
}

static void
spawn (GSimpleAction *action, GVariant *parameter, void *data)
{
  mayfly_game_order (MAYFLY_PLAYER (data)->game, (MayflyOrder){ MAYFLY_ORDER_SPAWN });
}

static void
destroy (GSimpleAction *action, GVariant *parameter, void *data)
{
  mayfly_game_order (MAYFLY_PLAYER (data)->game, (MayflyOrder){ MAYFLY_ORDER_DESTROY });
}

static void
new_game (GSimpleAction *action, GVariant *parameter, void *data)
{
  start_game (data, mayfly_roll_seed (MAYFLY_PLAYER (data)->seed));
}

static void
save (GSimpleAction *action, GVariant *parameter, void *data)
{
  MayflyPlayer *self = data;
  g_autofree char *path = mayfly_playlist_dup_save_path (self->playlist);
  g_autofree char *folder = g_path_get_dirname (path);

  if (self->starts > 0)
    tell (self, _ ("The game has not started yet"), FALSE);
  else if (g_mkdir_with_parents (folder, 0700) == 0)
    mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_SAVE, .text = path });
  else
    {
      const char *cause = g_strerror (errno);
      g_autofree char *name = g_filename_display_name (folder);
      g_autofree char *message = g_strdup_printf (_ ("Could not make the folder “%s”: %s"), name, cause);

      tell_error (self, message);
    }
}

static void
load (GSimpleAction *action, GVariant *parameter, void *data)
{
  MayflyPlayer *self = data;
  g_autofree char *path = mayfly_playlist_dup_save_path (self->playlist);

  mayfly_game_order (self->game, (MayflyOrder){ MAYFLY_ORDER_LOAD, .text = path });
}

static void
switch_level (GSimpleAction *action, GVariant *state, void *data)
{
  MayflyPlayer *self = data;
  guint place = g_variant_get_int32 (state);
  g_autoptr (GError) error = NULL;

  if (place >= mayfly_playlist_get_count (self->playlist))
    return;
  g_simple_action_set_state (action, state);
  if (!mayfly_playlist_switch (self->playlist, place, &error))
    tell_error (self, error->message);
  start_level (self);
  mayfly_canvas_frame_level (self->canvas, mayfly_playlist_get_level (self->playlist));
}

static void
set_paused (GSimpleAction *action, GVariant *state, void *data)
{
  MayflyPlayer *self = data;

  g_simple_action_set_state (action, state);
  self->paused = g_variant_get_boolean (state);
  mayfly_speaker_stop (self->speaker);
  restart_beat (self);
  if (mayfly_player_get_frame (self) != NULL && self->starts == 0)
    show_frame (self, mayfly_player_get_frame (self));
}

MayflyFrame *
mayfly_player_get_frame (MayflyPlayer *self)
{
  g_return_val_if_fail (MAYFLY_IS_PLAYER (self), NULL);

  return mayfly_canvas_get_frame (self->canvas);
}

static void
mayfly_player_dispose (GObject *object)
{
  MayflyPlayer *self = MAYFLY_PLAYER (object);

  g_clear_pointer (&self->playlist, mayfly_playlist_free);
  g_clear_pointer (&self->game, mayfly_game_free);
  g_clear_weak_pointer (&self->toast);
  if (self->speaker != NULL)
    mayfly_speaker_stop (self->speaker);
  g_clear_object (&self->speaker);
  G_OBJECT_CLASS (mayfly_player_parent_class)->dispose (object);
}

static void
mayfly_player_class_init (MayflyPlayerClass *klass)
{
  static const struct
  {
    guint key;
    const char *action;
  } keys[] = {
    { GDK_KEY_c, "win.spawn" }, { GDK_KEY_x, "win.destroy" }, { GDK_KEY_n, "win.new-game" }, { GDK_KEY_s, "win.save" },
    { GDK_KEY_l, "win.load" },  { GDK_KEY_p, "win.pause" },   { GDK_KEY_m, "win.mute" },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_player_dispose;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_action (widget_class, keys[i].key, 0, keys[i].action, NULL);
  for (int place = 0; place < 9; place++)
    {
      gtk_widget_class_add_binding_action (widget_class, GDK_KEY_1 + place, 0, "win.level", "i", place);
      gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_1 + place, 0, "win.level", "i", place);
    }
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);

  g_type_ensure (MAYFLY_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/player.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, toasts);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, canvas);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, levels_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, levels_menu);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, progress);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, population);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, creation_scale);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, destruction_scale);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, creation);
  gtk_widget_class_bind_template_child (widget_class, MayflyPlayer, destruction);
  gtk_widget_class_bind_template_callback (widget_class, change_rate);
  gtk_widget_class_bind_template_callback (widget_class, show_muted);
  gtk_widget_class_bind_template_callback (widget_class, use_node);
}

static void
mayfly_player_init (MayflyPlayer *self)
{
  static const GActionEntry actions[] = {
    { "spawn", spawn },
    { "destroy", destroy },
    { "new-game", new_game },
    { "save", save },
    { "load", load },
    { "level", NULL, "i", "0", switch_level },
    { "pause", NULL, NULL, "false", set_paused },
  };

  self->game = mayfly_game_new (take_report, self);
  self->speaker = mayfly_speaker_new ();
  g_signal_connect_object (self->speaker, "failed", G_CALLBACK (tell_error), self, G_CONNECT_SWAPPED);

  g_autoptr (GPropertyAction) mute = g_property_action_new ("mute", self->speaker, "muted");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (mute));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_scale_set_format_value_func (GTK_SCALE (self->creation_scale), format_rate, NULL, NULL);
  gtk_scale_set_format_value_func (GTK_SCALE (self->destruction_scale), format_rate, NULL, NULL);
}

MayflyPlayer *
mayfly_player_new (GtkApplication *application, const char *const *paths, GError **error)
{
  MayflyPlayer *self = g_object_new (MAYFLY_TYPE_PLAYER, "application", application, NULL);

  self->playlist = mayfly_playlist_new (paths, follow_reload, self, error);
  if (self->playlist == NULL)
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return NULL;
    }
  start_level (self);
  return self;
}
