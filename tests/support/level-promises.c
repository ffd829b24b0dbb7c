/* What must hold for any level, for property tests and the fuzzer. */

#include "level-promises.h"

#define NUMBERS(out, name, ...)                                                                                        \
  dump_numbers (out, name, (const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ })))
#define RANGE(out, name, range) NUMBERS (out, name, (range).min, (range).max)
#define COLOR(out, name, color) NUMBERS (out, name, (color).red, (color).green, (color).blue, (color).alpha)

static void
dump_numbers (GString *out, const char *name, const double *numbers, gsize count)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (out, " %s=", name);
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (out, i > 0 ? ",%s" : "%s", g_ascii_dtostr (text, sizeof text, numbers[i]));
}

static void
dump_text (GString *out, const char *name, const char *text)
{
  if (text != NULL)
    g_string_append_printf (out, " %s=<%s>", name, text);
}

static void
dump_spawn (GString *out, const MfLevel *level, const MfSpawnDefinition *spawn)
{
  g_string_append (out, "\nspawn");
  for (guint i = 0; i < spawn->shapes.count; i++)
    dump_text (out, "shape", mf_level_get_shape_name (level, spawn->shapes.items[i]));
  for (guint i = 0; i < spawn->materials.count; i++)
    dump_text (out, "material", mf_level_get_material_name (level, spawn->materials.items[i]));
  NUMBERS (out, "direction", spawn->direction, spawn->spread);
  RANGE (out, "speed", spawn->speed);
  RANGE (out, "angular_speed", spawn->angular_speed);
  dump_numbers (out, "acceleration", spawn->acceleration, 3);
  RANGE (out, "size", spawn->size);
  RANGE (out, "hue", spawn->color.hue);
  RANGE (out, "saturation", spawn->color.saturation);
  RANGE (out, "value", spawn->color.value);
  NUMBERS (out, "uniform", spawn->color.uniform);
  NUMBERS (out, "oscillation", spawn->oscillation.direction);
  RANGE (out, "amplitude", spawn->oscillation.amplitude);
  RANGE (out, "frequency", spawn->oscillation.frequency);
  RANGE (out, "count", spawn->satellites.count);
  RANGE (out, "relative_scale", spawn->satellites.relative_scale);
  RANGE (out, "orbit_radius", spawn->satellites.orbit_radius);
  RANGE (out, "orbit_frequency", spawn->satellites.orbit_frequency);
  NUMBERS (out, "uniform_lifecycles", spawn->satellites.uniform_lifecycles);
  RANGE (out, "growing", spawn->lifecycle.growing);
  RANGE (out, "adult", spawn->lifecycle.adult);
  RANGE (out, "dying", spawn->lifecycle.dying);
  NUMBERS (out, "style", spawn->lifecycle.style);
}

static void
dump_trigger (GString *out, const MfTrigger *trigger)
{
  NUMBERS (out, "target", trigger->target);
  NUMBERS (out, "parts", trigger->parts);
  dump_numbers (out, "vector", trigger->movement.vector, 3);
  NUMBERS (out, "movement", trigger->movement.duration, trigger->movement.easing);
  dump_numbers (out, "rotate_by", trigger->animation.rotate_by, 3);
  dump_numbers (out, "scale_to", trigger->animation.scale_to, 3);
  COLOR (out, "color_to", trigger->animation.color_to);
  dump_text (out, "clip", trigger->animation.name);
  NUMBERS (out, "animation", trigger->animation.duration, trigger->animation.easing);
  dump_text (out, "file", trigger->sound.file);
  NUMBERS (out, "sound", trigger->sound.duration, trigger->sound.volume);
  NUMBERS (out, "wait", trigger->wait);
  NUMBERS (out, "counts", trigger->spawn_count, trigger->destroy_count);
  NUMBERS (out, "rate", trigger->rate);
  NUMBERS (out, "enable", trigger->enable);
  NUMBERS (out, "use_node", trigger->use_node);
  dump_text (out, "set_flag", trigger->set_flag);
  dump_text (out, "clear_flag", trigger->clear_flag);
  dump_text (out, "emit", trigger->emit);
}

static void
dump_use (GString *out, const MfUseDefinition *use)
{
  const MfCondition *condition = &use->condition;

  for (const MfOnDefinition *on = use->on; on != NULL && on < use->on + use->on_count; on++)
    {
      NUMBERS (g_string_append (out, "\non"), "kind", on->kind);
      NUMBERS (out, "time", on->time, on->every);
      NUMBERS (out, "enter", on->enter);
      NUMBERS (out, "population", on->population);
      dump_text (out, "event", on->event);
    }
  NUMBERS (g_string_append (out, "\ncondition"), "chance", condition->chance);
  NUMBERS (out, "population", condition->min_population, condition->max_population);
  NUMBERS (out, "node_enabled", condition->node_enabled);
  dump_text (out, "flag", condition->flag);
  for (int state = MF_USE_NONE; state <= MF_USE_END; state++)
    for (guint i = 0; i < use->lists[state].count; i++)
      {
        NUMBERS (g_string_append (out, "\ntrigger"), "state", state);
        dump_trigger (out, &use->lists[state].items[i]);
      }
}

static void
dump_node (GString *out, const MfLevel *level, const MfNodeDefinition *node)
{
  dump_text (g_string_append (out, "\nnode"), "id", node->id);
  dump_text (out, "name", node->name);
  dump_text (out, "properties", node->properties);
  NUMBERS (out, "type", node->type);
  NUMBERS (out, "tree", node->parent, node->subtree_end);
  dump_numbers (out, "position", node->position, 3);
  dump_numbers (out, "rotation", node->rotation, 3);
  dump_numbers (out, "scale", node->scale, 3);
  dump_numbers (out, "spin", node->spin, 3);
  NUMBERS (out, "enabled", node->enabled);
  if (node->spawn != NULL)
    {
      NUMBERS (out, "zone", node->rate, node->layer, node->surface_only, node->order, node->overrides);
      for (guint i = 0; i < node->members.count; i++)
        NUMBERS (out, "member", node->members.items[i]);
      dump_spawn (out, level, node->spawn);
    }
  if (node->type == MF_NODE_KILL_ZONE || node->type == MF_NODE_LIFE_ZONE)
    NUMBERS (out, "volume", node->volume, node->dying_duration, node->layers);
  if (node->type == MF_NODE_PROP)
    {
      dump_text (out, "shape", mf_level_get_shape_name (level, node->shape));
      dump_text (out, "material", mf_level_get_material_name (level, node->material));
      COLOR (out, "color", node->color);
    }
  if (node->use != NULL)
    dump_use (out, node->use);
}

char *
level_dump (const MfLevel *level)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  GString *out = g_string_new ("level");

  dump_text (out, "name", definition->name);
  dump_text (out, "properties", definition->properties);
  NUMBERS (out, "seed", definition->seed);
  NUMBERS (out, "tick_rate", definition->tick_rate);
  NUMBERS (out, "limit", definition->population_limit, definition->destroy_duration);
  NUMBERS (out, "main_zone", definition->main_zone);
  NUMBERS (out, "rates", definition->creation_rate, definition->destruction_rate);
  NUMBERS (out, "prewarm", definition->prewarm);
  for (int i = 0; i < definition->node_count; i++)
    dump_node (out, level, &definition->nodes[i]);
  return g_string_free (out, FALSE);
}

static void
assert_node_is (const MfLevelDefinition *level, int node, guint32 types)
{
  g_assert_true (node >= 0 && node < level->node_count);
  g_assert_true (MF_TYPE_BIT (level->nodes[node].type) & types);
}

static void
assert_range (MfRange range, double min, double max)
{
  g_assert_true (min <= range.min && range.min <= range.max && range.max <= max);
}

static void
assert_use_invariants (const MfLevelDefinition *level, const MfUseDefinition *use)
{
  for (guint i = 0; i < use->on_count; i++)
    {
      g_assert_true (use->on[i].kind <= MF_ON_CLEARED && use->on[i].time >= 0 && use->on[i].every >= 0);
      g_assert_true (use->on[i].kind != MF_ON_EVENT || use->on[i].event != NULL);
      if (use->on[i].kind == MF_ON_ENTER)
        assert_node_is (level, use->on[i].enter, MF_TYPES_WITH_VOLUME);
    }
  if (use->condition.node_enabled != MF_NO_NODE)
    assert_node_is (level, use->condition.node_enabled, MF_TYPES_ALL);
  for (int state = MF_USE_START; state <= MF_USE_END; state++)
    for (guint i = 0; i < use->lists[state].count; i++)
      {
        const MfTrigger *trigger = &use->lists[state].items[i];
        gboolean spawns = trigger->spawn_count > 0 || (trigger->parts & MF_PART_RATE);

        assert_node_is (level, trigger->target, spawns ? MF_TYPES_SPAWN_ZONE : MF_TYPES_ALL);
        g_assert_true (trigger->animation.name != NULL && trigger->sound.file != NULL);
        g_assert_false ((trigger->parts & MF_PART_MOVE_TO) && (trigger->parts & MF_PART_MOVE_BY));
        if (trigger->use_node != MF_NO_NODE)
          assert_node_is (level, trigger->use_node, MF_TYPES_ALL);
      }
}

/* A cycle would have no depth. */
static int
composite_depth (const MfLevelDefinition *level, int zone, int *depths, int above)
{
  const MfNodeDefinition *node = &level->nodes[zone];

  if (node->type != MF_NODE_COMPOSITE_ZONE || depths[zone] > 0)
    return depths[zone];

  int deepest = 0;

  g_assert_cmpint (above, <, MF_MAX_TREE_DEPTH);
  for (guint i = 0; i < node->members.count; i++)
    {
      assert_node_is (level, node->members.items[i], MF_TYPES_SPAWN_ZONE);

      int depth = composite_depth (level, node->members.items[i], depths, above + 1);

      deepest = MAX (deepest, depth);
    }
  return depths[zone] = deepest + 1;
}

static void
assert_invariants (const MfLevel *level)
{
  const MfLevelDefinition *definition = mf_level_get_definition (level);
  g_autofree int *depths = g_new0 (int, definition->node_count);

  g_assert_true (definition->tick_rate >= 1 && definition->tick_rate <= 1000);
  for (int i = 0; i < definition->node_count; i++)
    {
      const MfNodeDefinition *node = &definition->nodes[i];

      g_assert_true (node->id[0] != '\0' && mf_level_find_node (level, node->id) == i);
      g_assert_true (node->name != NULL && node->parent < i && node->subtree_end > i);
      g_assert_true ((node->spawn != NULL) == ((MF_TYPE_BIT (node->type) & MF_TYPES_SPAWN_ZONE) != 0));
      g_assert_cmpint (composite_depth (definition, i, depths, 0), <=, MF_MAX_TREE_DEPTH);
      if (node->use != NULL)
        assert_use_invariants (definition, node->use);
      if (node->spawn == NULL)
        continue;
      assert_node_is (definition, definition->main_zone, MF_TYPES_SPAWN_ZONE);
      g_assert_true (node->spawn->shapes.count > 0 && node->spawn->materials.count > 0);
      g_assert_true (node->rate >= 0 && node->rate <= 1e6 && node->layer >= 0 && node->layer < 32);
      assert_range (node->spawn->speed, -1e9, 1e9);
      assert_range (node->spawn->color.value, 0, 1);
      assert_range (node->spawn->satellites.count, -1e9, 1000);
      assert_range (node->spawn->lifecycle.adult, 0, 1e9);
    }
}

static void
assert_same_level (const char *text, const MfCompilation *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = mf_document_read_data (text, strlen (text), NULL, &error);

  g_assert_no_error (error);

  g_autoptr (MfCompilation) found = mf_document_compile (root, NULL);
  g_autofree char *found_dump = level_dump (found->level);
  g_autofree char *expected_dump = level_dump (expected->level);

  g_assert_cmpint (found->has_errors, ==, expected->has_errors);
  g_assert_cmpstr (found_dump, ==, expected_dump);
}

static void
assert_saving_settles (const char *saved)
{
  g_autoptr (GPtrArray) repairs = NULL;
  g_autoptr (JsonNode) root = mf_document_read_data (saved, strlen (saved), &repairs, NULL);
  g_autofree char *saved_again = mf_document_print (root);

  g_assert_cmpuint (repairs->len, ==, 0);
  g_assert_cmpstr (saved_again, ==, saved);
}

gboolean
assert_level_promises (const void *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = mf_level_load_data (data, size, NULL, &error);
  g_autoptr (JsonNode) root = mf_document_read_data (data, size, NULL, NULL);

  g_assert_true ((level == NULL) == (error != NULL));
  if (error != NULL)
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  if (root == NULL)
    {
      g_assert_null (level);
      return FALSE;
    }

  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);
  g_autofree char *saved = mf_document_print (root);
  g_autofree char *exported = level != NULL ? mf_document_print_export (root, NULL, NULL) : NULL;

  g_assert_cmpint (compilation->has_errors, ==, level == NULL);
  assert_invariants (compilation->level);
  assert_same_level (saved, compilation);
  assert_saving_settles (saved);
  if (exported != NULL)
    assert_same_level (exported, compilation);
  return level != NULL;
}
