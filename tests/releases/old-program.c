/* A program as someone wrote it for release 1.0.0: it plays the levels that it is given, and walks every kind of array
 * that the library hands out. old-program.txt is what it prints with that release's library. */

#include <mayfly/mayfly-tools.h>

static void
print_fields (const MfField *parent, const char *const *keys)
{
  for (; *keys != NULL; keys++)
    for (const MfField *field = parent->members; field->key != NULL; field++)
      if (g_str_equal (field->key, *keys))
        {
          g_print ("field %s type %d section %d initial %g from %g to %g", field->key, field->type, field->section,
                   field->initial.numbers[0], field->min, field->max);
          for (int i = 0; i < 3 && field->choices != NULL && field->choices[i].keyword != NULL; i++)
            g_print (" %s", field->choices[i].keyword);
          g_print ("\n");
        }
}

static void
print_use (const MfUseDefinition *use)
{
  for (guint i = 0; i < use->on_count; i++)
    g_print (" on %d %g", use->on[i].kind, use->on[i].time);
  g_print (" chance %g", use->condition.chance);
  for (int state = MF_USE_START; state <= MF_USE_END; state++)
    for (guint i = 0; i < use->lists[state].count; i++)
      g_print (" trigger %u %g", use->lists[state].items[i].parts, use->lists[state].items[i].wait);
}

static void
print_definition (const MfLevelDefinition *level)
{
  g_print ("level %s seed %u rate %d main %d\n", level->name, level->seed, level->tick_rate, level->main_zone);
  for (const MfNodeDefinition *node = level->nodes; node < level->nodes + level->node_count; node++)
    {
      g_print ("node %s type %d parent %d y %g", node->id, node->type, node->parent, node->position[1]);
      if (node->type == MF_NODE_PROP)
        g_print (" shape %d red %d", node->shape, node->color.red);
      if (node->spawn != NULL)
        g_print (" shape %d speed %g adult %g style %d", node->spawn->shapes.items[0], node->spawn->speed.max,
                 node->spawn->lifecycle.adult.max, node->spawn->lifecycle.style);
      if (node->use != NULL)
        print_use (node->use);
      g_print ("\n");
    }
}

static MfShape
play (MfLevel *level)
{
  MfSimOptions options = mf_sim_options_default (level);
  guint64 events = 0;
  MfShape first = { .key = G_MAXUINT64 }, shape;

  options.events = MF_EVENT_BORN | MF_EVENT_GONE | MF_EVENT_STATE | MF_EVENT_SOUND;
  options.prewarm = FALSE;

  g_autoptr (MfSim) sim = mf_sim_new (level, &options);
  g_autoptr (MfSim) resumed = mf_sim_new (level, NULL);

  mf_sim_run_to (sim, 200);
  for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
    events += event->kind * (event->tick + event->node);

  const MfPoses *poses = mf_sim_get_poses (sim, 1);
  float height = 0;

  for (guint32 i = 0; i < poses->count; i++)
    if (mf_sim_get_shape (sim, poses->id[i], &shape) && shape.key < first.key)
      {
        first = shape;
        height = poses->position[1][i];
      }
  g_print ("events %" G_GUINT64_FORMAT " poses %u spawned %" G_GUINT64_FORMAT " shape %a %a node %a\n", events,
           poses->count, mf_sim_get_counts (sim).spawned, height, first.size, mf_sim_get_node (sim, 0, 1).matrix[13]);

  g_autoptr (GBytes) saved = mf_sim_save (sim);
  MfTrigger triggers[] = { mf_trigger_default (), mf_trigger_default () };

  g_assert_true (mf_sim_load (resumed, g_bytes_get_data (saved, NULL), g_bytes_get_size (saved), NULL));
  triggers[0].wait = 0.5;
  triggers[1].destroy_count = 2;
  mf_sim_run_sequence (resumed, 0, triggers, G_N_ELEMENTS (triggers), NULL, NULL);
  mf_sim_spawn (resumed, MF_NO_NODE);
  mf_sim_run_to (resumed, 300);
  g_print ("hash %016" G_GINT64_MODIFIER "x\n", mf_sim_get_hash (resumed));
  return first;
}

static void
analyse (MfLevel *level, guint64 key)
{
  const MfInput inputs[] = { { MF_INPUT_SPAWN, 4.5 }, { MF_INPUT_DESTROY, 5 } };
  g_autoptr (MfTimeline) timeline =
      mf_timeline_new (level, mf_level_get_definition (level)->seed, inputs, 2, MF_CHECKPOINT_BUDGET);

  mf_timeline_survey (timeline, 300, NULL, NULL);

  g_autoptr (MfHistory) history = mf_timeline_get_history (timeline);
  g_autoptr (MfStory) story = mf_story_new (timeline, key, 200, 300, NULL, NULL);
  MfForecastOptions options = mf_forecast_options_default (200);
  gint64 sum = 0;

  for (guint i = 0; i < history->census_count; i++)
    sum += history->censuses[i].adult;
  for (guint i = 0; i < history->span_count; i++)
    sum += history->spans[i].end;
  for (guint i = 0; story != NULL && i < story->path_count; i++)
    sum += story->path[i].tick;

  options.seed_count = 3;
  g_autoptr (MfForecast) forecast = mf_forecast_new (level, &options, NULL, NULL);

  for (guint i = 0; i < forecast->series_count; i++)
    sum += forecast->series[i].population.median;
  g_print ("analysis %" G_GINT64_FORMAT " peak %u\n", sum, forecast->peak.max);
}

static void
print_problems (void)
{
  const char text[] = "{ \"format\": \"mayfly-level\", \"version\": 1,\n \"tick_rate\": -1 }";
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (mf_level_load_data (text, sizeof text - 1, &problems, &error));
  for (guint i = 0; i < problems->len; i++)
    {
      const MfProblem *problem = problems->pdata[i];

      g_print ("problem %d %d %s %d:%d\n", error->code, problem->severity, problem->pointer, problem->line,
               problem->column);
    }
}

int
main (int argc, char **argv)
{
  print_fields (mf_level_field (), (const char *[]){ "seed", "tick_rate", "prewarm", "nodes", NULL });
  print_fields (mf_node_field (), (const char *[]){ "type", "scale", "rate", "order", "spawn", "children", NULL });
  print_fields (mf_field_find (mf_node_field (), "spawn/lifecycle"), (const char *[]){ "adult", "style", NULL });
  print_problems ();

  for (int i = 1; i < argc; i++)
    {
      g_autoptr (JsonNode) root = mf_document_read (argv[i], NULL, NULL);
      g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
      g_autoptr (MfLevel) level = mf_level_load (argv[i], NULL, NULL);
      g_autofree char *printed = mf_document_print (root);

      g_print ("document %u errors %d\n", g_str_hash (printed), compilation->has_errors);
      print_definition (mf_level_get_definition (compilation->level));
      analyse (level, play (level).key);
    }
  return 0;
}
