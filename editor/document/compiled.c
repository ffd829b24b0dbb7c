/* Compiling a document, on a worker thread. */

#include "document/compiled.h"

#include "assets/asset.h"
#include "document/asset-problems.h"
#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked-private.h"
#include "document/sounds.h"

/* Edits pile up on a whole build until they are this part of its nodes, and some more. */
#define MOST_EDITS(node_count) (16 + (guint) (node_count) / 8)

/* One revision of a document, and what it compiled to. A worker fills it; only the main thread frees it. */
struct MayflyBuild
{
  guint64 revision;
  MayflyTree *tree;
  char *folder;
  GPtrArray *read_problems;
  GArray *read_problem_keys;
  GHashTable *sound_warnings;
  MayflyBuild *basis; /* the latest whole build, or NULL; it is only read */

  JsonNode *root; /* NULL unless this build is a whole one */
  MfCompilation *compilation;
  GArray *keys;     /* of MayflyKey, by node number */
  GArray *numbers;  /* of int, by key: the node number plus one */
  GArray *problems; /* of MayflyProblem */
  GArray *hints;    /* likewise */
  MayflyAssetProblems *asset_problems;
  GHashTable *by_node;    /* MayflyKey to a GPtrArray of its problems, errors first */
  GPtrArray *sound_paths; /* absolute */
  guint8 *has_sound;      /* by node number */
  GStringChunk *texts;    /* of the problems with sounds */
};

static MayflyBuild *
build_new (MayflyDocument *self)
{
  MayflyBuild *build = g_rc_box_new0 (MayflyBuild);
  MayflyBuild *basis = self->build != NULL ? self->build->basis ?: self->build : NULL;

  if (basis != NULL && basis->revision >= self->copies_edited && g_str_equal (basis->folder, self->folder))
    build->basis = g_rc_box_acquire (basis);
  build->revision = self->revision;
  build->tree = mayfly_tree_copy (self->tree);
  build->folder = g_strdup (self->folder);
  build->read_problems = self->read_problems != NULL ? g_ptr_array_ref (self->read_problems) : g_ptr_array_new ();
  build->read_problem_keys = g_array_copy (self->read_problem_keys);
  build->sound_warnings = g_hash_table_ref (self->sound_warnings);
  return build;
}

static void
build_clear (gpointer data)
{
  MayflyBuild *build = data;

  g_free (build->has_sound);
  g_string_chunk_free (build->texts);
  g_ptr_array_unref (build->sound_paths);
  g_hash_table_unref (build->sound_warnings);
  g_hash_table_unref (build->by_node);
  mayfly_asset_problems_free (build->asset_problems);
  g_array_unref (build->problems);
  g_array_unref (build->hints);
  g_array_unref (build->numbers);
  g_array_unref (build->keys);
  mf_compilation_free (build->compilation);
  g_clear_pointer (&build->root, json_node_unref);
  g_clear_pointer (&build->basis, mayfly_build_unref);
  g_array_unref (build->read_problem_keys);
  g_ptr_array_unref (build->read_problems);
  g_free (build->folder);
  mayfly_tree_free (build->tree);
}

void
mayfly_build_unref (MayflyBuild *build)
{
  g_rc_box_release_full (build, build_clear);
}

static MayflyProblem
locate (const MayflyBuild *build, const MfProblem *found)
{
  MayflyProblem problem = { .severity = found->severity, .message = found->message, .line = found->line };

  problem.key = mayfly_tree_resolve (build->tree, found->pointer, &problem.path);
  return problem;
}

static void
list_problems (MayflyBuild *build, MfSeverity severity)
{
  for (guint i = 0; i < build->compilation->problems->len; i++)
    {
      const MfProblem *found = build->compilation->problems->pdata[i];
      MayflyProblem problem = locate (build, found);

      problem.fix = mf_problem_get_fix (found);
      if (problem.severity == severity)
        g_array_append_val (build->problems, problem);
    }

  /* Their pointers are of the file, in which the nodes may have stood elsewhere. */
  for (guint i = 0; i < build->read_problems->len; i++)
    {
      MayflyProblem problem = locate (build, build->read_problems->pdata[i]);
      MayflyKey key = g_array_index (build->read_problem_keys, MayflyKey, i);

      problem.path = problem.key == key ? problem.path : "";
      problem.key = key;
      if (problem.severity == severity && mayfly_tree_get (build->tree, key)->json != NULL)
        g_array_append_val (build->problems, problem);
    }
}

typedef struct
{
  MayflyBuild *build;
  guint number;
  MayflyKey key;
  GHashTable *paths; /* a sound's `file` to its entry in `sound_paths` */
} SoundSearch;

static gboolean
note_sound (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  SoundSearch *search = user_data;
  MayflyBuild *build = search->build;
  MfValue file;

  if (field->type != MF_FIELD_SOUND
      || (field->flags & (MF_FIELD_LEVEL_FILE | MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE))
      || !mf_field_read (field, json, &file) || *file.text == '\0')
    return TRUE;

  char *path = g_hash_table_lookup (search->paths, file.text);
  build->has_sound[search->number] = TRUE;
  if (path == NULL)
    {
      path = mayfly_resolve_sound (build->folder, file.text);
      g_ptr_array_add (build->sound_paths, path);
      g_hash_table_insert (search->paths, (char *) file.text, path);
    }

  MayflyProblem problem = { MF_SEVERITY_WARNING, g_hash_table_lookup (build->sound_warnings, path), search->key };
  if (problem.message != NULL)
    {
      g_autofree char *place = g_strconcat ("use", pointer, NULL);

      problem.path = g_string_chunk_insert (build->texts, place);
      g_array_append_val (build->problems, problem);
    }
  return TRUE;
}

static void
list_sounds (MayflyBuild *build)
{
  const MfField *use = mf_field_find (mf_node_field (), "use");
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);

  build->sound_paths = g_ptr_array_new_with_free_func (g_free);
  build->texts = g_string_chunk_new (256);
  build->has_sound = g_new0 (guint8, build->keys->len);
  for (guint number = 0; number < build->keys->len; number++)
    {
      if (build->root == NULL && !build->basis->has_sound[number]
          && build->compilation->nodes[number] == build->basis->compilation->nodes[number])
        continue;

      SoundSearch search = { build, number, g_array_index (build->keys, MayflyKey, number), paths };
      JsonNode *json = mayfly_json_get (mayfly_tree_get (build->tree, search.key)->json, "use");

      if (json != NULL)
        mf_field_walk (use, json, note_sound, &search);
    }
}

static void
list_hints (MayflyBuild *build)
{
  build->hints = g_array_new (FALSE, FALSE, sizeof (MayflyProblem));
  for (guint i = 0; i < build->compilation->hints->len; i++)
    {
      MayflyProblem hint = locate (build, build->compilation->hints->pdata[i]);

      hint.fix = mf_problem_get_fix (build->compilation->hints->pdata[i]);
      g_array_append_val (build->hints, hint);
    }
}

static void
index_problems (MayflyBuild *build)
{
  build->by_node = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < build->problems->len; i++)
    {
      MayflyProblem *problem = &g_array_index (build->problems, MayflyProblem, i);
      GPtrArray *own = g_hash_table_lookup (build->by_node, GUINT_TO_POINTER (problem->key));

      if (own == NULL)
        g_hash_table_insert (build->by_node, GUINT_TO_POINTER (problem->key), own = g_ptr_array_new ());
      g_ptr_array_add (own, problem);
    }
}

/* Returns FALSE if more than values have changed since the basis. */
static gboolean
find_edits (const MayflyBuild *build, GArray *edits)
{
  const GArray *numbers = build->basis->numbers;

  for (MayflyKey key = MAYFLY_LEVEL_KEY; key < mayfly_tree_get_key_limit (build->tree); key++)
    {
      const MayflyRecord *before = mayfly_tree_get (build->basis->tree, key), *now = mayfly_tree_get (build->tree, key);
      MfNodeEdit edit = { key < numbers->len ? g_array_index (numbers, int, key) - 1 : MF_NO_NODE, now->json };

      if (!mayfly_record_has_same_children (before, now))
        return FALSE;
      if (before->json == now->json)
        continue;
      if (now->json == NULL || (edit.node == MF_NO_NODE && key != MAYFLY_LEVEL_KEY))
        return FALSE;
      g_array_append_val (edits, edit);
    }
  return edits->len <= MOST_EDITS (build->basis->keys->len);
}

static gboolean
revise_basis (MayflyBuild *build)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (MfNodeEdit));

  if (build->basis == NULL || !find_edits (build, edits))
    return FALSE;
  build->compilation = mf_compilation_revise (build->basis->compilation, (MfNodeEdit *) edits->data, edits->len);
  if (build->compilation == NULL)
    return FALSE;
  build->keys = g_array_ref (build->basis->keys);
  build->numbers = g_array_ref (build->basis->numbers);
  return TRUE;
}

static void
compile_whole (MayflyBuild *build)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);

  build->root = mayfly_tree_to_json (build->tree, MAYFLY_LEVEL_KEY, keys);
  build->compilation = mf_document_compile_for_edits (build->root, build->folder);

  build->keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  build->numbers = g_array_new (FALSE, TRUE, sizeof (int));
  g_array_set_size (build->numbers, mayfly_tree_get_key_limit (build->tree));
  for (int number = 0; number < mf_level_get_node_count (build->compilation->level); number++)
    {
      MayflyKey key = GPOINTER_TO_UINT (g_hash_table_lookup (keys, build->compilation->nodes[number]));

      g_array_append_val (build->keys, key);
      if (key != MAYFLY_NO_KEY)
        g_array_index (build->numbers, int, key) = number + 1;
    }
}

static void
build_run (MayflyBuild *build)
{
  if (!revise_basis (build))
    compile_whole (build);
  build->problems = g_array_new (FALSE, FALSE, sizeof (MayflyProblem));
  list_problems (build, MF_SEVERITY_ERROR);
  list_problems (build, MF_SEVERITY_WARNING);
  list_hints (build);
  list_sounds (build);
  build->asset_problems = mayfly_asset_problems_new (
      build->compilation->level, mayfly_tree_get (build->tree, MAYFLY_LEVEL_KEY)->json, build->problems);
  index_problems (build);
}

static void
check_assets (MayflyDocument *self)
{
  if (mayfly_document_is_compiled (self) && mayfly_asset_problems_are_stale (self->build->asset_problems))
    mayfly_document_invalidate (self);
}

static void
take_copies (MayflyDocument *self, MayflyBuild *build)
{
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  MayflyKey *keys = (MayflyKey *) build->keys->data;
  MayflyChangeFlags flags = mayfly_linked_update (self, build->compilation, build->revision, keys, changed);

  g_array_set_size (build->numbers, mayfly_tree_get_key_limit (self->tree));
  for (guint number = 0; number < build->keys->len; number++)
    if (keys[number] != MAYFLY_NO_KEY)
      g_array_index (build->numbers, int, keys[number]) = (int) number + 1;
  mayfly_linked_watch (self, build->compilation->prefabs);
  mayfly_document_announce_copies (self, flags, changed);
}

/* The old build outlives the signal, so that handlers can compare what they hold with the new. */
static void
publish (MayflyDocument *self, MayflyBuild *build)
{
  MayflyBuild *old = self->build;

  if (old != NULL && old->revision >= build->revision)
    {
      mayfly_build_unref (build);
      return;
    }
  if (old == NULL)
    g_signal_connect_object (mayfly_asset_news_get (), "changed", G_CALLBACK (check_assets), self, G_CONNECT_SWAPPED);
  self->build = build;
  if (build->root != NULL) /* any other has the copies of its basis */
    {
      g_clear_pointer (&build->basis, mayfly_build_unref);
      take_copies (self, build);
    }
  g_signal_emit_by_name (self, "compiled");
  g_clear_pointer (&old, mayfly_build_unref);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer build, GCancellable *cancellable)
{
  build_run (build);
  g_task_return_boolean (task, TRUE);
}

static void start_build (MayflyDocument *self);

static void
on_built (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (MayflyDocument) self = user_data;

  self->compiling = FALSE;
  publish (self, g_task_get_task_data (G_TASK (result)));
  check_assets (self);
  start_build (self);
}

/* The task is not given the document as its source, or the worker could be the one to finalize it. */
static void
start_build (MayflyDocument *self)
{
  if (self->compiling || mayfly_document_is_compiled (self))
    return;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_built, g_object_ref (self));
  self->compiling = TRUE;
  g_task_set_task_data (task, build_new (self), NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
mayfly_document_invalidate (MayflyDocument *self)
{
  self->revision++;
  start_build (self);
}

gboolean
mayfly_document_is_compiled (MayflyDocument *self)
{
  return self->build != NULL && self->build->revision == self->revision;
}

void
mayfly_document_compile_now (MayflyDocument *self)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self));

  if (mayfly_document_is_compiled (self))
    return;

  MayflyBuild *build = build_new (self);
  build_run (build);
  publish (self, build);
}

MfLevel *
mayfly_document_get_level (MayflyDocument *self)
{
  return self->build->compilation->level;
}

/* Levels of different revisions have only their ids in common. */
static int
translate_number (const MfLevel *from, const MfLevel *to, int number)
{
  if (number < 0 || number >= mf_level_get_node_count (from))
    return MF_NO_NODE;
  return from == to ? number : mf_level_find_node (to, mf_level_get_node_id (from, number));
}

int
mayfly_document_get_node_number (MayflyDocument *self, const MfLevel *level, MayflyKey key)
{
  const MfLevel *latest = mayfly_document_get_level (self);
  GArray *numbers = self->build->numbers;

  if (key >= numbers->len)
    return MF_NO_NODE;
  return translate_number (latest, level != NULL ? level : latest, g_array_index (numbers, int, key) - 1);
}

MayflyKey
mayfly_document_get_node_key (MayflyDocument *self, const MfLevel *level, int number)
{
  const MfLevel *latest = mayfly_document_get_level (self);

  number = translate_number (level != NULL ? level : latest, latest, number);
  if (number == MF_NO_NODE)
    return MAYFLY_NO_KEY;

  MayflyKey key = g_array_index (self->build->keys, MayflyKey, number);
  return mayfly_document_contains (self, key) ? key : MAYFLY_NO_KEY;
}

/* The compiled level has an index of ids, but may lag behind an edit. */
MayflyKey
mayfly_document_look_up (MayflyDocument *self, const char *id)
{
  MfLevel *level = mayfly_document_get_level (self);
  MayflyKey key = mayfly_document_get_node_key (self, level, mf_level_find_node (level, id));

  return g_strcmp0 (mayfly_document_get_id (self, key), id) == 0 ? key : mayfly_document_find (self, id);
}

const MayflyProblem *
mayfly_document_get_problems (MayflyDocument *self, guint *count)
{
  *count = self->build->problems->len;
  return (const MayflyProblem *) self->build->problems->data;
}

char **
mayfly_document_get_prefabs (MayflyDocument *self)
{
  return self->build->compilation->prefabs;
}

guint
mayfly_document_count_hints (MayflyDocument *self)
{
  return self->build->hints->len;
}

const MayflyProblem *
mayfly_document_get_advice (MayflyDocument *self, guint position)
{
  const GArray *problems = self->build->problems, *hints = self->build->hints;

  if (position < problems->len)
    return &g_array_index (problems, MayflyProblem, position);
  return position - problems->len < hints->len ? &g_array_index (hints, MayflyProblem, position - problems->len) : NULL;
}

const MayflyProblem *
mayfly_document_find_problem (MayflyDocument *self, MayflyKey key, const char *path)
{
  GPtrArray *own = g_hash_table_lookup (self->build->by_node, GUINT_TO_POINTER (key));

  for (guint i = 0; own != NULL && i < own->len; i++)
    {
      const MayflyProblem *problem = own->pdata[i];

      if (mayfly_path_is_within (problem->path, path))
        return problem;
    }
  return NULL;
}

const GPtrArray *
mayfly_document_get_sound_paths (MayflyDocument *self)
{
  return self->build->sound_paths;
}

/* Builds share the table, on their threads too, so it is replaced and never changed. */
void
mayfly_document_set_sound_warning (MayflyDocument *self, const char *path, const char *warning)
{
  if (g_strcmp0 (g_hash_table_lookup (self->sound_warnings, path), warning) == 0)
    return;

  g_autoptr (GHashTable) old = self->sound_warnings;
  GHashTableIter iter;
  gpointer other_path, other_warning;

  self->sound_warnings = g_hash_table_new_similar (old);
  for (g_hash_table_iter_init (&iter, old); g_hash_table_iter_next (&iter, &other_path, &other_warning);)
    g_hash_table_insert (self->sound_warnings, g_strdup (other_path), g_strdup (other_warning));
  g_hash_table_insert (self->sound_warnings, g_strdup (path), g_strdup (warning));
  mayfly_document_invalidate (self);
}
