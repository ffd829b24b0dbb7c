/* Tests of documents: making one, and checking what it holds. */

#include "harness-document.h"

#include "app/locations.h"
#include "document/compiled.h"

MayflyDocument *
harness_document (const char *members)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = harness_level (members);
  MayflyDocument *document = mayfly_document_new_from_text (text, NULL, &error);

  g_assert_no_error (error);
  return document;
}

char *
harness_write_level (const char *name, const char *members)
{
  g_autofree char *text = harness_level (members);
  return harness_write (name, text);
}

guint
harness_count_drafts (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "mayfly", "drafts", NULL);
  g_autoptr (GPtrArray) drafts = mayfly_list_files (folder, ".level.json", (const char *[]){ NULL });

  return drafts->len;
}

MayflyKey
harness_key_of (MayflyDocument *document, const char *id)
{
  MayflyKey key = id != NULL ? mayfly_document_find (document, id) : MAYFLY_LEVEL_KEY;

  g_assert_cmpuint (key, !=, MAYFLY_NO_KEY);
  return key;
}

gboolean
harness_document_holds (MayflyDocument *document, const char *id, const char *path, const char *expected)
{
  MayflyKey key = harness_key_of (document, id);
  JsonNode *found = mayfly_document_get (document, key, path);

  if (found == NULL || expected == NULL)
    return found == NULL && expected == NULL;

  const MfField *field = mayfly_key_get_field (key, path);
  g_autofree char *text = g_strdelimit (g_strdup (expected), "'", '"');
  g_autoptr (JsonNode) wanted = mf_document_read_fragment (field, text, NULL);
  g_autofree char *wanted_text = mf_document_print_fragment (field, wanted);
  g_autofree char *found_text = mf_document_print_fragment (field, found);

  return g_str_equal (found_text, wanted_text);
}

static void
describe_children (MayflyDocument *document, MayflyKey key, GString *text)
{
  guint count;
  const MayflyKey *children = mayfly_document_get_children (document, key, &count);
  gboolean bracketed = key != MAYFLY_LEVEL_KEY && count > 0;

  g_string_append (text, bracketed ? "(" : "");
  for (guint i = 0; i < count; i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", mayfly_document_get_label (document, children[i]));
      describe_children (document, children[i], text);
    }
  g_string_append (text, bracketed ? ")" : "");
}

gboolean
harness_tree_is (MayflyDocument *document, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  describe_children (document, MAYFLY_LEVEL_KEY, text);
  return g_str_equal (text->str, expected);
}

guint
harness_count_problems (MayflyDocument *document, MfSeverity severity)
{
  guint count, found = 0;

  mayfly_document_compile_now (document);

  const MayflyProblem *problems = mayfly_document_get_problems (document, &count);
  for (guint i = 0; i < count; i++)
    found += problems[i].severity == severity;
  return found;
}

char *
harness_print (MayflyDocument *document)
{
  g_autoptr (JsonNode) root = mayfly_document_to_json (document);

  return mf_document_print (root);
}

/* Poses come in no particular order. */
static guint64
sum_pose_hashes (const MfPoses *poses)
{
  guint64 sum = 0;

  for (guint i = 0; i < poses->count; i++)
    {
      MfColor color = poses->color[0][i];
      float numbers[] = { poses->position[0][i],
                          poses->position[1][i],
                          poses->position[2][i],
                          poses->rotation[0][i],
                          poses->rotation[1][i],
                          poses->rotation[2][i],
                          poses->rotation[3][i],
                          poses->size[i],
                          color.red,
                          color.green,
                          color.blue,
                          poses->shape[i],
                          poses->phase[i] };
      g_autoptr (GBytes) bytes = g_bytes_new_static (numbers, sizeof numbers);

      sum += g_bytes_hash (bytes);
    }
  return sum;
}

void
harness_assert_frame_shows (const MayflyFrame *frame, MfSim *sim)
{
  MfCounts counts = mf_sim_get_counts (sim);

  g_assert_cmpint (frame->tick, ==, mf_sim_get_tick (sim));
  g_assert_cmpuint (frame->counts.growing, ==, counts.growing);
  g_assert_cmpuint (frame->counts.population, ==, counts.population);
  g_assert_cmpuint (frame->counts.dying, ==, counts.dying);
  g_assert_cmpint (frame->node_count, ==, mf_level_get_node_count (mf_sim_get_level (sim)));
  for (int node = 0; node < frame->node_count; node++)
    {
      MfNodeState state = mf_sim_get_node (sim, node, 1);

      g_assert_cmpint (frame->nodes[node].state, ==, state.state);
      g_assert_cmpmem (frame->nodes[node].matrix, sizeof state.matrix, state.matrix, sizeof state.matrix);
    }
  g_assert_cmphex (sum_pose_hashes (&frame->poses), ==, sum_pose_hashes (mf_sim_get_poses (sim, 1)));
}
