/* A compiled tree as an editor needs it: the level, its problems, and each node's JSON. */

#include "document/trees.h"
#include "level/compiler/journal.h"
#include "level/instances/instances.h"

/* A whole compile, as it was when it ended. */
typedef struct
{
  MfMemory scratch;
  MfJson json;
  MfProblemList problems;
  MfJournal journal;
  MfCompiler compiler;
} Work;

typedef struct
{
  MfCompilation shown;
  GPtrArray *copies; /* which revisions share */
  Work *work;        /* or NULL if it cannot be revised */
} Compilation;

static void
hand_over (const MfProblemList *all, gboolean hints, GPtrArray **array)
{
  MfProblemList some = { .memory = all->memory };

  for (guint i = 0; i < all->findings.count; i++)
    if ((all->findings.items[i]->problem.severity == MF_SEVERITY_HINT) == hints)
      mf_array_add (some.memory, &some.findings, all->findings.items[i]);
  mf_hand_over_problems (&some, NULL, array, NULL);
}

static MfCopy *
new_copy (const MfNodeSource *source)
{
  if (source->instance == NULL)
    return NULL;

  MfCopy copy = { source->instance->number, g_strdup (source->source_id), mf_json_to_node (&source->json),
                  source->unpatched.type != MF_JSON_NULL ? mf_json_to_node (&source->unpatched) : NULL };

  return g_memdup2 (&copy, sizeof copy);
}

static void
free_copy (void *data)
{
  MfCopy *copy = data;

  if (copy == NULL)
    return;
  g_free (copy->source_id);
  json_node_unref (copy->json);
  g_clear_pointer (&copy->unpatched, json_node_unref);
  g_free (copy);
}

/* Takes over the level and @copies, and leaves `nodes` to the caller. */
static Compilation *
new_compilation (const MfCompiler *compiler, MfLevel *level, GPtrArray *copies)
{
  if (level == NULL)
    g_error ("There is not enough memory to compile the level");

  Compilation *compilation = g_new0 (Compilation, 1);
  MfCompilation *shown = &compilation->shown;
  guint prefab_count = compiler->expansion != NULL ? compiler->expansion->paths.count : 0;

  compilation->copies = copies;
  shown->copies = (MfCopy **) copies->pdata;
  shown->level = level;
  hand_over (compiler->problems, FALSE, &shown->problems);
  hand_over (compiler->problems, TRUE, &shown->hints);
  shown->has_errors = compiler->problems->has_errors;
  shown->prefabs = g_new0 (char *, prefab_count + 1);
  for (guint i = 0; i < prefab_count; i++)
    shown->prefabs[i] = g_strdup (compiler->expansion->paths.items[i]);
  return compilation;
}

static MfCompilation *
compile_whole (JsonNode *root, const char *folder, gboolean for_edits)
{
  Work *work = mf_memory_new_owner (&(MfAllocator){ mf_reallocate_or_abort }, sizeof *work);
  MfCompiler *compiler = &work->compiler;

  work->json = mf_json_from_node (&work->scratch, root);
  work->problems = (MfProblemList){ .memory = &work->scratch, .wants_hints = TRUE };
  *compiler = (MfCompiler){ &work->problems, folder != NULL ? mf_text_keep (&work->scratch, folder) : NULL,
                            for_edits ? &work->journal : NULL };

  MfLevel *level = mf_compile (compiler, &work->json, NULL);
  GPtrArray *copies = g_ptr_array_new_full (compiler->node_count, free_copy);

  for (int i = 0; level != NULL && i < compiler->node_count; i++)
    g_ptr_array_add (copies, new_copy (compiler->sources[i]));

  Compilation *compilation = new_compilation (compiler, level, copies);
  MfCompilation *shown = &compilation->shown;

  shown->nodes = g_new (JsonNode *, compiler->node_count);
  for (int i = 0; i < compiler->node_count; i++)
    shown->nodes[i] = shown->copies[i] != NULL ? shown->copies[i]->json : compiler->sources[i]->place.json->origin;
  if (for_edits)
    compilation->work = work;
  else
    mf_memory_clear (&work->scratch);
  return shown;
}

MfCompilation *
mf_document_compile (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  return compile_whole (root, folder, FALSE);
}

MfCompilation *
mf_document_compile_for_edits (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  return compile_whole (root, folder, TRUE);
}

MfCompilation *
mf_compilation_revise (const MfCompilation *whole, const MfNodeEdit *edits, guint count)
{
  const Compilation *basis = (const Compilation *) whole;

  g_return_val_if_fail (basis != NULL && basis->work != NULL && (edits != NULL || count == 0), NULL);

  int node_count = basis->work->compiler.node_count;
  MF_TOOL_SCRATCH (scratch);
  MfProblemList problems = { .memory = &scratch, .wants_hints = TRUE };
  MfCompiler compiler = { &problems };
  MfEdit *converted = mf_memory_new (&scratch, MfEdit, count);

  for (guint i = 0; i < count; i++)
    {
      g_return_val_if_fail (edits[i].node >= MF_NO_NODE && edits[i].node < node_count, NULL);
      converted[i] = (MfEdit){ edits[i].node, mf_json_from_node (&scratch, edits[i].json) };
    }

  MfLevel *level = mf_revise (&compiler, &basis->work->compiler, converted, count);

  if (level == NULL)
    return NULL;

  MfCompilation *shown = &new_compilation (&compiler, level, g_ptr_array_ref (basis->copies))->shown;

  shown->nodes = g_memdup2 (whole->nodes, node_count * sizeof (JsonNode *));
  for (guint i = 0; i < count; i++)
    if (edits[i].node != MF_NO_NODE)
      shown->nodes[edits[i].node] = edits[i].json;
  return shown;
}

void
mf_compilation_free (MfCompilation *compilation)
{
  Compilation *own = (Compilation *) compilation;

  if (compilation == NULL)
    return;
  if (own->work != NULL)
    mf_memory_clear (&own->work->scratch);
  g_ptr_array_unref (own->copies);
  g_strfreev (compilation->prefabs);
  mf_level_unref (compilation->level);
  g_ptr_array_unref (compilation->problems);
  g_ptr_array_unref (compilation->hints);
  g_free (compilation->nodes);
  g_free (own);
}

const char *
mf_document_get_first_spawn_zone (JsonNode *root)
{
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, root);

  return mf_find_first_spawn_zone (&json);
}
