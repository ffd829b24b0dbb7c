/* Every row of the field table in turn: it is saved, exported, required and in the fingerprint. */

#include "levels.h"

#include "level/level.h"

/* The node under test is the first; the others are there to be named. */
#define SUBJECT                                                                                                        \
  "{'id': 'subject', 'type': '%s'%s}, {'id': 'zone', 'type': 'box_zone'}, {'id': 'other', 'type': 'box_zone'}, "       \
  "{'id': 'road', 'type': '%s'%s}"
#define POINTS ", 'points': [[0, 0, 0], [1, 0, 0]]"

/* What an object has from the start, for the sake of a member that cannot stand alone. */
static const char *const companions[][2] = {
  { "/on/0/every", "time" },          { "/on/0/count", "enter" },
  { "/on/0/of", "population_above" }, { "/condition/of", "min_population" },
  { "/destroy_of", "destroy_count" },
};

static JsonNode *
find_inner (JsonNode *json, const char *step)
{
  guint index = (guint) g_ascii_strtoull (step, NULL, 10);

  if (json != NULL && JSON_NODE_HOLDS_OBJECT (json))
    return json_object_get_member (json_node_get_object (json), step);
  if (json == NULL || json_array_get_length (json_node_get_array (json)) <= index)
    return NULL;
  return json_array_get_element (json_node_get_array (json), index);
}

static JsonNode *
find_json (JsonNode *json, const char *pointer)
{
  g_auto (GStrv) steps = g_strsplit (pointer + 1, "/", -1);

  for (char **step = steps; *step != NULL; step++)
    json = find_inner (json, *step);
  return json;
}

/* An object with what is required of it, or an empty list. */
static JsonNode *
new_container (const MfField *field)
{
  JsonNode *json = field->type == MF_FIELD_LIST ? json_from_string ("[]", NULL) : mf_field_new_json (field, NULL);

  for (const MfField *member = field->members; field->type == MF_FIELD_OBJECT && member->key != NULL; member++)
    if (member->flags & MF_FIELD_REQUIRED)
      json_object_set_member (json_node_get_object (json), member->key,
                              member->type == MF_FIELD_REFERENCE || member->type == MF_FIELD_NUMBER
                                  ? mf_field_new_json (member, &(MfValue){ { 1 }, "other" })
                                  : new_other_value (member, NULL));
  return json;
}

static void
put (JsonNode *json, const char *step, JsonNode *value)
{
  if (JSON_NODE_HOLDS_OBJECT (json))
    {
      json_object_set_member (json_node_get_object (json), step, value);
      return;
    }

  JsonArray *old = json_node_get_array (json);
  JsonArray *changed = json_array_new ();
  guint index = (guint) g_ascii_strtoull (step, NULL, 10);

  for (guint i = 0; i < MAX (json_array_get_length (old), index + 1); i++)
    json_array_add_element (changed, i == index ? value : json_array_dup_element (old, i));
  json_node_take_array (json, changed);
}

/* Makes what is on the way to @pointer, and returns what holds its last step. */
static JsonNode *
make_way (JsonNode *json, const char *pointer)
{
  g_auto (GStrv) steps = g_strsplit (pointer + 1, "/", -1);
  const MfField *field = mf_level_field ();

  for (char **step = steps; step[1] != NULL; step++)
    {
      field = mf_field_find (field, *step);
      if (find_inner (json, *step) == NULL)
        put (json, *step, new_container (field));
      json = find_inner (json, *step);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (companions); i++)
    if (g_str_has_suffix (pointer, companions[i][0]))
      put (json, companions[i][1], new_other_value (mf_field_find (field, companions[i][1]), "zone"));
  return json;
}

static JsonNode *
new_base (const char *pointer)
{
  g_auto (GStrv) steps = g_strsplit (pointer, "/", -1);
  const MfField *member = g_str_has_prefix (pointer, "/nodes/") ? mf_field_find (mf_node_field (), steps[3]) : NULL;
  int type = member != NULL && member->node_types != 0 ? g_bit_nth_lsf (member->node_types, -1) : MF_NODE_BOX_ZONE;
  gboolean needs_road = g_str_has_suffix (pointer, "/route");
  g_autofree char *text =
      g_strdup_printf (NODES (SUBJECT), mf_field_find (mf_node_field (), "type")->choices[type].keyword,
                       type == MF_NODE_ROUTE ? POINTS : "", needs_road ? "route" : "group", needs_road ? POINTS : "");

  return read_tree (text);
}

static void
assert_value (JsonNode *root, const char *pointer, const char *expected)
{
  JsonNode *json = find_json (root, pointer);
  g_autofree char *found = json != NULL ? mf_document_print_fragment (NULL, json) : NULL;

  g_assert_cmpstr (found, ==, expected);
}

static guint64
get_fingerprint (JsonNode *root)
{
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);

  return mf_level_get_fingerprint (compilation->level);
}

/* A row has the flags and the feature of those that it is in. */
static guint32
gather (const char *pointer, MfFeature *feature)
{
  g_auto (GStrv) steps = g_strsplit (pointer + 1, "/", -1);
  const MfField *field = mf_level_field ();
  guint32 flags = 0;

  for (char **step = steps; *step != NULL; step++)
    {
      field = mf_field_find (field, *step);
      flags |= field->flags;
      *feature = mf_field_get_feature (field) ?: *feature;
    }
  return flags;
}

static void
assert_requires_only (JsonNode *root, MfFeature feature)
{
  g_autofree char *list = g_strdup_printf ("[\"%s\"]", mf_feature_get_name (feature));
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, NULL);

  assert_value (root, "/requires", feature != MF_FEATURE_NONE ? list : NULL);
  g_assert_cmphex (compilation->level->definition.features, ==, MF_FEATURE_BIT (feature) & ~1u);
}

static void
test_row (const void *data)
{
  const char *pointer = data;
  const MfField *field = mf_field_find (mf_level_field (), pointer);
  MfFeature feature = MF_FEATURE_NONE;
  guint32 flags = gather (pointer, &feature);
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (JsonNode) root = new_base (pointer);
  JsonNode *holder = make_way (root, pointer);
  guint64 before = get_fingerprint (root);
  JsonNode *value = new_other_value (field, g_str_equal (field->key, "route") ? "road" : "zone");
  g_autofree char *expected = mf_document_print_fragment (NULL, value);
  g_autoptr (GError) error = NULL;

  put (holder, strrchr (pointer, '/') + 1, value);
  g_assert_cmpint (get_fingerprint (root) == before, ==, (flags & MF_FIELD_LABEL) != 0);

  g_autofree char *saved = mf_document_print (root);
  const char *source = scratch_write (scratch, "source.json", saved);
  g_autoptr (JsonNode) reopened = mf_document_read (source, NULL, NULL);

  assert_value (reopened, pointer, expected);
  assert_requires_only (reopened, feature);
  mf_document_export (reopened, source, scratch_path (scratch, "out.json"), &error);
  g_assert_no_error (error);

  g_autoptr (JsonNode) exported = mf_document_read (scratch_path (scratch, "out.json"), NULL, NULL);
  g_autofree char *as_sound = g_strconcat (
      flags & (MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE) ? "\"out.assets/" : "\"out.sounds/", expected + 1, NULL);

  assert_value (exported, pointer,
                flags & MF_FIELD_EDITOR_ONLY    ? NULL
                : field->type == MF_FIELD_SOUND ? as_sound
                                                : expected);
  g_assert_cmphex (get_fingerprint (exported), ==, get_fingerprint (root));
  g_assert_true (assert_level_promises (saved, strlen (saved)));
}

/* These have one right value, or are derived. An export has none of an instance's rows: see test-instances.c. */
static gboolean
is_fixed (const char *pointer)
{
  return g_strv_contains ((const char *[]){ "/format", "/version", "/requires", "/nodes/0/children", NULL }, pointer);
}

static void
add_row_tests (const MfField *field, const char *pointer)
{
  if (is_fixed (pointer) || mf_field_get_feature (field) == MF_FEATURE_INSTANCES)
    return;
  if (field->item != NULL)
    {
      g_autofree char *inner = g_strconcat (pointer, "/0", NULL);

      add_row_tests (field->item, inner);
    }
  for (int i = 0; field->members != NULL && field->members[i].key != NULL; i++)
    {
      g_autofree char *inner = field->type == MF_FIELD_TUPLE ? g_strdup_printf ("%s/%d", pointer, i)
                                                             : g_strconcat (pointer, "/", field->members[i].key, NULL);

      add_row_tests (&field->members[i], inner);
    }
  if (field->item == NULL && field->members == NULL)
    {
      g_autofree char *name = g_strconcat ("/rows/reaches-everything", pointer, NULL);

      g_test_add_data_func_full (name, g_strdup (pointer), test_row, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_row_tests (mf_level_field (), "");
  return g_test_run ();
}
