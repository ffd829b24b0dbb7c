/* A row's value is drawn from its slider's span or its choices, unless there are livelier ones in random-tunings.h.
 * Texts are written with ' for ". */

#include "random-levels.h"

#include "random-tunings.h"

typedef struct
{
  const char *id;
  const char *types; /* one is picked; the node is left out if none is allowed */
  int children;      /* how many of the next nodes are below it */
} Part;

static const Part cast[] = {
  { "mix", "composite_zone" },
  { "arena", "group", 2 },
  { "z0", "sphere_zone|box_zone|cylinder_zone" },
  { "z1", "sphere_zone|box_zone|cylinder_zone" },
  { "spark", "sphere_zone|box_zone|cylinder_zone" },
  { "skew", "group", 4 },
  { "v0", "kill_zone|kill_zone|life_zone" },
  { "v1", "kill_zone|kill_zone|life_zone" },
  { "v2", "kill_zone|kill_zone|life_zone" },
  { "v3", "kill_zone|life_zone" },
  { "road", "route" },
  { "floor", "barrier" },
  { "wall", "barrier" },
  { "twin", "instance" },
  { "gate", "prop" },
  { "bell", "group" },
  { "lever", "group" },
};

/* A member that is given only with one of the others. */
static const char *const dependents[][3] = {
  { "every", "time", "count" },
  { "times", "every" },
  { "more", "every" },
  { "of", "population_above", "population_below" },
  { "of", "min_population", "max_population" },
  { "destroy_of", "destroy_count" },
};

typedef struct
{
  GRand *random;
  guint32 features;
  GString *out;
  GString *path;
  int types[G_N_ELEMENTS (cast)]; /* -1 for a node that is left out */
} Maker;

static gboolean
allows (const Maker *maker, MfFeature feature)
{
  return feature == MF_FEATURE_NONE || (maker->features & MF_FEATURE_BIT (feature));
}

static int
below (Maker *maker, int count)
{
  return g_rand_int_range (maker->random, 0, count);
}

static char *
pick (Maker *maker, const char *choices)
{
  g_auto (GStrv) list = g_strsplit (choices, "|", -1);

  return g_strdup (list[below (maker, (int) g_strv_length (list))]);
}

static int
find_tuning (const Maker *maker)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (tunings); i++)
    if (g_pattern_match_simple (tunings[i].pattern, maker->path->str))
      return i;
  return -1;
}

/* Returns the node's place in the cast, or -1. */
static int
pick_node (Maker *maker, guint32 types)
{
  int start = below (maker, G_N_ELEMENTS (cast));

  for (int i = 0; i < (int) G_N_ELEMENTS (cast); i++)
    {
      int node = (start + i) % (int) G_N_ELEMENTS (cast);

      if (maker->types[node] >= 0 && (MF_TYPE_BIT (maker->types[node]) & types))
        return node;
    }
  return -1;
}

/* Counts are of nodes that have shapes. */
static guint32
get_targets (const MfField *field)
{
  return mf_field_get_feature (field) == MF_FEATURE_COUNTS ? MF_TYPES_SPAWN_ZONE : field->targets;
}

static void
draw_numbers (Maker *maker, const MfField *field, double *numbers)
{
  gboolean has_slider = field->slider_min != field->slider_max;
  double low = has_slider ? field->slider_min : MAX (field->min, -4);
  double high = has_slider ? field->slider_max : MIN (field->max, 4);

  if (field->type == MF_FIELD_VECTOR && field->unit != NULL && g_str_has_prefix (field->unit, "°"))
    low = -(high = 120);
  if (field->type == MF_FIELD_VECTOR && field->initial.numbers[0] == 1)
    low = 0.05;
  for (int i = 0; i < mf_field_count_numbers (field); i++)
    {
      double steps = field->flags & MF_FIELD_WHOLE ? 1 : 1000;

      numbers[i] = (int) (g_rand_double_range (maker->random, low, high) * steps) / steps;
      if ((field->flags & MF_FIELD_ABOVE_MIN) && numbers[i] <= field->min)
        numbers[i] = field->min + 1 / steps;
      if (field->type == MF_FIELD_RANGE)
        low = numbers[i];
    }
}

static void
add_plain_value (Maker *maker, const MfField *field)
{
  MfValue value = { { field->initial.numbers[0] == 0 } };
  int count = 0;

  for (int i = 0; i < 3 && field->type == MF_FIELD_COLOR; i++)
    value.numbers[i] = below (maker, 256);
  draw_numbers (maker, field, value.numbers);
  while (field->choices != NULL && field->choices[count].keyword != NULL)
    count++;
  while (count > 0
         && !allows (maker, mf_field_get_choice_feature (field, (int) (value.numbers[0] = below (maker, count)))))
    continue;
  if ((field->flags & MF_FIELD_CUSTOM) && below (maker, 10) == 0)
    value.text = "game:own";
  if (field->type == MF_FIELD_TEXT || field->type == MF_FIELD_SOUND)
    value.text = below (maker, 2) ? "game:one" : "game:two";
  if (field->type == MF_FIELD_REFERENCE)
    value.text = cast[pick_node (maker, get_targets (field))].id;

  g_autoptr (JsonNode) json = mf_field_new_json (field, &value);
  g_autofree char *text = mf_document_print_fragment (NULL, json);

  g_string_append (maker->out, text);
}

static void add_members (Maker *maker, const MfField *field, int type);

static void
add_value (Maker *maker, const MfField *field, int most)
{
  if (field->type == MF_FIELD_OBJECT)
    {
      g_string_append_c (maker->out, '{');
      add_members (maker, field, -1);
      g_string_append_c (maker->out, '}');
      return;
    }
  if (field->type != MF_FIELD_LIST && field->type != MF_FIELD_TUPLE)
    {
      add_plain_value (maker, field);
      return;
    }

  int count = g_rand_int_range (maker->random, MAX ((int) field->min, 1), most + 1);

  for (int i = 0; field->type == MF_FIELD_LIST ? i < count : field->members[i].key != NULL; i++)
    {
      g_string_append_c (maker->out, i == 0 ? '[' : ',');
      add_value (maker, field->item ?: &field->members[i], most);
    }
  g_string_append_c (maker->out, ']');
}

static gboolean
has (GPtrArray *given, const char *key)
{
  return key != NULL && g_ptr_array_find_with_equal_func (given, key, g_str_equal, NULL);
}

static gboolean
has_what_it_needs (const MfField *object, const MfField *member, GPtrArray *given)
{
  gboolean is_dependent = FALSE;

  if (g_str_equal (member->key, "count") && mf_field_find (object, "enter") != NULL)
    return has (given, "enter");
  for (gsize i = 0; i < G_N_ELEMENTS (dependents); i++)
    if (g_str_equal (dependents[i][0], member->key))
      {
        is_dependent = TRUE;
        if (has (given, dependents[i][1]) || has (given, dependents[i][2]))
          return TRUE;
      }
  return !is_dependent;
}

/* Picks the one of an object's members that exclude each other, if it has such. */
static char *
pick_alternative (Maker *maker, const MfField *object, const char **alternatives)
{
  if (mf_field_find (object, "enter") != NULL)
    *alternatives = allows (maker, MF_FEATURE_COUNTS)
                        ? "time|enter|enter|population_above|population_below|cleared|event"
                        : "time|enter|enter|population_above|population_below|event";
  else
    *alternatives = mf_field_find (object, "by") != NULL ? "to|by" : "-";
  return pick (maker, *alternatives);
}

static gboolean
is_possible (Maker *maker, const MfField *member, int type)
{
  static const char *const written_elsewhere[] = {
    "format", "version", "requires", "nodes", "children", "target", NULL
  };

  if (!allows (maker, mf_field_get_feature (member)) || g_strv_contains (written_elsewhere, member->key))
    return FALSE;
  if (member->type == MF_FIELD_REFERENCE)
    return pick_node (maker, get_targets (member)) >= 0;
  return type < 0
         || (mf_field_applies (member, type) && !g_str_equal (member->key, "id") && !g_str_equal (member->key, "type"));
}

static void
add_member (Maker *maker, const MfField *member, int tuning)
{
  g_autofree char *value = tuning >= 0 && tunings[tuning].values != NULL ? pick (maker, tunings[tuning].values) : NULL;

  g_string_append_printf (
      maker->out, "%s'%s':", g_str_has_suffix (maker->out->str + maker->out->len - 1, "{") ? "" : ",", member->key);
  if (value != NULL)
    g_string_append (maker->out, value);
  else
    add_value (maker, member, tuning >= 0 && tunings[tuning].chance > 1 ? (int) tunings[tuning].chance : 3);
}

static void
add_members (Maker *maker, const MfField *field, int type)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  const char *alternatives = NULL;
  g_autofree char *chosen = pick_alternative (maker, field, &alternatives);
  g_auto (GStrv) excluded = g_strsplit (alternatives, "|", -1);
  gsize length = maker->path->len;
  guint32 target_type = MF_TYPES_ALL;

  if (mf_field_find (field, "target") != NULL)
    {
      int target = pick_node (maker, below (maker, 2) ? MF_TYPES_SPAWN_ZONE : MF_TYPES_ALL);

      target_type = MF_TYPE_BIT (maker->types[target]);
      g_string_append_printf (maker->out, "'target':'%s'", cast[target].id);
    }
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      g_string_append_printf (maker->path, "/%s", member->key);

      int tuning = find_tuning (maker);
      double chance = tuning >= 0 ? tunings[tuning].chance : member->flags & MF_FIELD_LABEL ? 0.1 : 0.4;

      if ((member->flags & MF_FIELD_REQUIRED) || g_strv_contains ((const char **) excluded, member->key))
        chance = (member->flags & MF_FIELD_REQUIRED) || g_str_equal (member->key, chosen);
      if (member->type != MF_FIELD_REFERENCE && member->targets != 0 && !(member->targets & target_type))
        chance = 0;
      if (g_rand_double (maker->random) < chance && is_possible (maker, member, type)
          && has_what_it_needs (field, member, given))
        {
          add_member (maker, member, tuning);
          g_ptr_array_add (given, (void *) member->key);
        }
      g_string_truncate (maker->path, length);
    }
}

static void
add_nodes (Maker *maker, int first, int end)
{
  const char *separator = "";

  g_string_append_c (maker->out, '[');
  for (int i = first; i < end; i += 1 + cast[i].children)
    {
      if (maker->types[i] < 0)
        continue;
      g_string_append_printf (maker->out, "%s{'id':'%s','type':'%s'", separator, cast[i].id,
                              mf_field_find (mf_node_field (), "type")->choices[maker->types[i]].keyword);
      g_string_assign (maker->path, cast[i].id);
      add_members (maker, mf_node_field (), maker->types[i]);
      g_string_append (maker->out, ",'children':");
      add_nodes (maker, i + 1, i + 1 + cast[i].children);
      g_string_append_c (maker->out, '}');
      separator = ",";
    }
  g_string_append_c (maker->out, ']');
}

static int
pick_type (Maker *maker, const char *keywords)
{
  const MfField *field = mf_field_find (mf_node_field (), "type");

  for (;;)
    {
      g_autofree char *keyword = pick (maker, keywords);
      int type = 0;

      while (!g_str_equal (field->choices[type].keyword, keyword))
        type++;
      if (allows (maker, mf_field_get_choice_feature (field, type)))
        return type;
      if (strchr (keywords, '|') == NULL)
        return -1;
    }
}

char *
make_random_level (GRand *random, guint32 features)
{
  g_autoptr (GString) path = g_string_new (NULL);
  Maker maker = { random, features, g_string_new ("{'format':'mayfly-level','version':1"), path };

  /* Some features are left out of each level, so that the paths for doing without them are taken too. */
  for (MfFeature feature = 0; feature < MF_N_FEATURES; feature++)
    if (below (&maker, 4) == 0)
      maker.features &= ~MF_FEATURE_BIT (feature);
  for (gsize i = 0; i < G_N_ELEMENTS (cast); i++)
    maker.types[i] = pick_type (&maker, cast[i].types);
  add_members (&maker, mf_level_field (), -1);
  g_string_append (maker.out, ",'nodes':");
  add_nodes (&maker, 0, G_N_ELEMENTS (cast));
  return g_strdelimit (g_string_free (g_string_append_c (maker.out, '}'), FALSE), "'", '"');
}

MfLevel *
load_random_level (GRand *random, guint32 features)
{
  g_autofree char *text = make_random_level (random, features);
  g_autoptr (GError) error = NULL;
  MfLevel *level = mf_level_load_data (text, strlen (text), NULL, &error);

  g_assert_no_error (error);
  return level;
}
