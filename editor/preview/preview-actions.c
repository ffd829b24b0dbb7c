/* The preview's commands. */

#include <math.h>

#include "document/edits.h"
#include "preview/preview-private.h"
#include "preview/seeds.h"

static const double speeds[] = { 0.1, 0.25, 0.5, 1, 2, 4, 10 };

static void
step_forward (MayflyPreview *self)
{
  mayfly_preview_step (self, 1);
}

static void
step_back (MayflyPreview *self)
{
  mayfly_preview_step (self, -1);
}

static void
restart (MayflyPreview *self)
{
  mayfly_preview_seek (self, 0);
}

static void
faster (MayflyPreview *self)
{
  guint i = 0;

  while (i + 1 < G_N_ELEMENTS (speeds) && speeds[i] <= self->speed)
    i++;
  mayfly_preview_set_speed (self, speeds[i]);
}

static void
slower (MayflyPreview *self)
{
  guint i = G_N_ELEMENTS (speeds) - 1;

  while (i > 0 && speeds[i] >= self->speed)
    i--;
  mayfly_preview_set_speed (self, speeds[i]);
}

static void
loop_from_here (MayflyPreview *self)
{
  mayfly_preview_set_loop (self, self->time, self->loop_end > self->time ? self->loop_end : self->length);
  mayfly_preview_set_looping (self, TRUE);
}

static void
loop_to_here (MayflyPreview *self)
{
  mayfly_preview_set_loop (self, self->loop_start < self->time ? self->loop_start : 0, self->time);
  mayfly_preview_set_looping (self, TRUE);
}

/* The timeline goes back to the length that the level gives it, and so does a playhead that is past that. */
static void
loop_all (MayflyPreview *self)
{
  double tick_rate = mf_level_get_tick_rate (self->level);

  if (self->time >= self->stored_length)
    mayfly_preview_seek (self, 0);
  mayfly_preview_set_length (self, self->stored_length);
  mayfly_preview_set_loop (self, 0, floor (self->length * tick_rate + 1e-6) / tick_rate);
  mayfly_preview_set_looping (self, TRUE);
}

static void
reroll (MayflyPreview *self)
{
  mayfly_preview_set_seed (self, mayfly_roll_seed (self->seed));
}

static gboolean
has_own_seed (MayflyPreview *self)
{
  return self->seed != mf_level_get_definition (self->level)->seed;
}

static void
use_level_seed (MayflyPreview *self)
{
  mayfly_preview_set_seed (self, mf_level_get_definition (self->level)->seed);
}

static void
keep_seed (MayflyPreview *self)
{
  mayfly_document_set_number (self->document, MAYFLY_LEVEL_KEY, "seed", self->seed);
}

static gboolean
has_main_zone (MayflyPreview *self)
{
  return mf_level_get_definition (self->level)->main_zone != MF_NO_NODE;
}

static void
spawn_one (MayflyPreview *self)
{
  mayfly_preview_add_input (self, MF_INPUT_SPAWN, NULL);
}

static void
destroy_one (MayflyPreview *self)
{
  mayfly_preview_add_input (self, MF_INPUT_DESTROY, NULL);
}

/* Returns the id of a node that has a use, or NULL. */
static const char *
usable_id (MayflyPreview *self, MayflyKey key)
{
  if (mayfly_document_get (self->document, key, "use") == NULL)
    return NULL;
  return mayfly_document_get_id (self->document, key);
}

static gboolean
has_usable_node (MayflyPreview *self)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  for (guint i = 0; i < count; i++)
    if (usable_id (self, keys[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
use_nodes (MayflyPreview *self)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  for (guint i = 0; i < count; i++)
    if (usable_id (self, keys[i]) != NULL)
      mayfly_preview_add_input (self, MF_INPUT_USE, usable_id (self, keys[i]));
}

static gboolean
has_inputs (MayflyPreview *self)
{
  return self->inputs->len > 0;
}

static gboolean
lacks_forecast (MayflyPreview *self)
{
  return mayfly_chart_data_get_forecast_state (self->chart_data) != MAYFLY_FORECAST_READY;
}

static void
forecast (MayflyPreview *self)
{
  mayfly_chart_data_request_forecast (self->chart_data);
}

static gboolean
has_forecast (MayflyPreview *self)
{
  return mayfly_chart_data_get_forecast (self->chart_data) != NULL;
}

static void
pause_at (MayflyPreview *self, gint64 tick, int tick_rate)
{
  mayfly_preview_set_playing (self, FALSE);
  mayfly_preview_seek (self, (double) tick / tick_rate);
}

static void
go_to_worst_seed (MayflyPreview *self)
{
  MfForecast worst = *mayfly_chart_data_get_forecast (self->chart_data);

  mayfly_preview_set_seed (self, worst.worst_seed);
  pause_at (self, worst.worst_tick, worst.tick_rate);
}

static gboolean
has_story (MayflyPreview *self)
{
  return self->story != NULL;
}

static void
go_to_birth (MayflyPreview *self)
{
  pause_at (self, self->story->shape.birth_tick, mf_level_get_tick_rate (self->story->level));
}

static gboolean
has_death (MayflyPreview *self)
{
  return self->story != NULL && self->story->dying_tick >= 0;
}

/* To the start of its death, where the cause is to be seen; or to its last tick, if it goes at once. */
static void
go_to_death (MayflyPreview *self)
{
  const MfStory *story = self->story;

  pause_at (self, story->dying_tick - (story->dying_tick == story->gone_tick), mf_level_get_tick_rate (story->level));
}

static gboolean
has_focal (MayflyPreview *self)
{
  return self->story != NULL && self->story->shape.focal != MF_NO_SHAPE;
}

static void
select_focal (MayflyPreview *self)
{
  mayfly_selection_set_shape (self->selection, self->story->focal_key);
}

static gboolean
has_shape (MayflyPreview *self)
{
  return mayfly_selection_get_shape (self->selection, NULL);
}

static void
close_story (MayflyPreview *self)
{
  mayfly_selection_clear_shape (self->selection);
}

typedef struct
{
  const char *name;
  void (*run) (MayflyPreview *self);
  gboolean (*applies) (MayflyPreview *self); /* NULL if it always does */
} Command;

static const Command commands[] = {
  { "step-forward", step_forward },
  { "step-back", step_back },
  { "restart", restart },
  { "faster", faster },
  { "slower", slower },
  { "loop-all", loop_all },
  { "loop-from-here", loop_from_here },
  { "loop-to-here", loop_to_here },
  { "reroll", reroll },
  { "level-seed", use_level_seed, has_own_seed },
  { "keep-seed", keep_seed, has_own_seed },
  { "spawn-one", spawn_one, has_main_zone },
  { "destroy-one", destroy_one },
  { "use-node", use_nodes, has_usable_node },
  { "clear-inputs", mayfly_preview_clear_inputs, has_inputs },
  { "forecast", forecast, lacks_forecast },
  { "worst-seed", go_to_worst_seed, has_forecast },
  { "go-to-birth", go_to_birth, has_story },
  { "go-to-death", go_to_death, has_death },
  { "select-focal", select_focal, has_focal },
  { "close-story", close_story, has_shape },
  { "stop-work", mayfly_preview_stop_work },
};

/* What an action needs to keep itself enabled. The preview is a weak pointer. */
typedef struct
{
  MayflyPreview *preview;
  const Command *command;
} Binding;

static void
activate (GSimpleAction *action, GVariant *parameter, MayflyPreview *self)
{
  const Binding *binding = g_object_get_data (G_OBJECT (action), "binding");

  binding->command->run (self);
}

static void
update_enabled (GSimpleAction *action)
{
  const Binding *binding = g_object_get_data (G_OBJECT (action), "binding");

  if (binding->preview != NULL)
    g_simple_action_set_enabled (action, binding->command->applies (binding->preview));
}

static void
free_binding (void *data)
{
  g_clear_weak_pointer (&((Binding *) data)->preview);
  g_free (data);
}

static void
add_command (MayflyPreview *self, GActionMap *map, const Command *command)
{
  const struct
  {
    void *object;
    const char *signal;
  } causes[] = {
    { self, "notify::seed" },        { self, "notify::story" },      { self, "marks-changed" },
    { self->chart_data, "changed" }, { self->selection, "changed" },
  };
  g_autoptr (GSimpleAction) action = g_simple_action_new (command->name, NULL);
  Binding *binding = g_new0 (Binding, 1);

  binding->command = command;
  g_set_weak_pointer (&binding->preview, self);
  g_object_set_data_full (G_OBJECT (action), "binding", binding, free_binding);
  g_signal_connect_object (action, "activate", G_CALLBACK (activate), self, 0);
  if (command->applies != NULL)
    {
      /* A new level is among these: it changes the chart's data. */
      for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
        g_signal_connect_object (causes[i].object, causes[i].signal, G_CALLBACK (update_enabled), action,
                                 G_CONNECT_SWAPPED);
      update_enabled (action);
    }
  g_action_map_add_action (map, G_ACTION (action));
}

void
mayfly_preview_add_actions (MayflyPreview *self, GActionMap *map)
{
  static const char *const properties[][2] = { { "play", "playing" }, { "loop", "looping" }, { "speed", "speed" } };

  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    add_command (self, map, &commands[i]);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    {
      g_autoptr (GPropertyAction) action = g_property_action_new (properties[i][0], self, properties[i][1]);

      g_action_map_add_action (map, G_ACTION (action));
    }
}
