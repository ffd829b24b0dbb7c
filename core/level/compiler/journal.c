/* Compiling a level again after edits, from the journal of a whole compile. */

#include "level/compiler/journal.h"

#include "base/files.h"
#include "level/instances/instances.h"
#include "level/json/merge.h"
#include "math/environment.h"
#include "math/random.h"

void
mf_open_journal (MfCompiler *compiler)
{
  MfJournal *journal = compiler->journal;

  if (journal == NULL || compiler->problems->reports > 0)
    return;
  for (int i = 0; i < compiler->node_count; i++)
    if (compiler->nodes[i].id == NULL)
      return;

  journal->nodes = mf_memory_new (compiler->scratch, MfNodeEntry, compiler->node_count);
  for (int i = 0; journal->nodes != NULL && i < compiler->node_count; i++)
    {
      const MfNodeSource *original = compiler->sources[i]->original;

      if (original != NULL && mf_place_get_mention (&original->place) == NULL)
        journal->nodes[original->number].is_copied = true;
    }
}

static bool
files_are_unchanged (MfMemory *scratch, const MfJournal *journal)
{
  for (unsigned i = 0; i < journal->sounds.texts.count; i++)
    if (!mf_is_regular_file (journal->sounds.texts.items[i]))
      return false;
  for (unsigned i = 0; i < journal->prefabs.count; i++)
    {
      const MfFileEntry *prefab = &journal->prefabs.items[i];

      if (!mf_is_regular_file (prefab->path))
        return false;

      MfFileBytes bytes = mf_read_file (scratch, prefab->path, prefab->size);
      bool is_same =
          bytes.error == 0 && bytes.size == prefab->size && mf_hash_bytes (bytes.data, bytes.size) == prefab->hash;

      mf_memory_free (scratch, bytes.data);
      if (!is_same)
        return false;
    }
  return true;
}

static bool
is_same_json (const MfJson *a, const MfJson *b)
{
  if (a == NULL || b == NULL || a->type != b->type || a->count != b->count)
    return a == b;
  if (a->type == MF_JSON_TEXT)
    return mf_text_equals (a->text, b->text);
  if (a->type == MF_JSON_BOOLEAN)
    return a->boolean == b->boolean;
  if (a->type == MF_JSON_INTEGER || a->type == MF_JSON_REAL)
    return a->integer == b->integer; /* a real's bits */
  for (unsigned i = 0; i < a->count; i++)
    if ((a->type == MF_JSON_OBJECT && !mf_text_equals (a->items[i].name, b->items[i].name))
        || !is_same_json (&a->items[i], &b->items[i]))
      return false;
  return true;
}

/* Whether every node keeps its number, id and type, and every copy its values. */
static bool
keeps_layout (const MfCompiler *whole, const MfEdit *edit)
{
  static const char *const fixed[] = { "id", "type", "source", "file", "overrides" };

  if (edit->json.type != MF_JSON_OBJECT)
    return false;
  if (edit->node == MF_NO_NODE)
    return mf_json_get_length (whole->roots.json) > 0;

  const MfNodeSource *source = whole->sources[edit->node];

  for (size_t i = 0; i < MF_N_ELEMENTS (fixed); i++)
    if (!is_same_json (mf_json_get_member (source->place.json, fixed[i]), mf_json_get_member (&edit->json, fixed[i])))
      return false;
  return source->original == NULL && !whole->journal->nodes[edit->node].is_copied
         && (mf_json_get_length (source->children.json) > 0
             || mf_json_get_length (mf_json_get_member (&edit->json, "children")) == 0);
}

static bool
can_revise (MfMemory *scratch, const MfCompiler *whole, const MfEdit *edits, unsigned count)
{
  double bytes = whole->expansion != NULL ? whole->expansion->bytes : 0;

  if (whole->journal->nodes == NULL)
    return false;
  for (unsigned i = 0; i < count; i++)
    {
      if (!keeps_layout (whole, &edits[i]))
        return false;
      if (whole->expansion != NULL && edits[i].node != MF_NO_NODE)
        bytes += mf_measure_json (&edits[i].json, "children");
    }
  return bytes <= MF_MAX_FILE_SIZE && files_are_unchanged (scratch, whole->journal);
}

/* For arrays that are too large to be zeroed first. */
static void *
duplicate (MfMemory *memory, const void *items, size_t count, size_t item_size)
{
  void *copy = mf_memory_resize (memory, NULL, count, item_size);

  return copy != NULL && count > 0 ? memcpy (copy, items, count * item_size) : copy;
}

static const MfJson *
keep_with_list (MfMemory *scratch, const MfJson *json, const MfPlace *list)
{
  MfJson *kept = mf_memory_new (scratch, MfJson, 1);

  if (kept != NULL)
    *kept = mf_json_get_length (list->json) > 0 ? mf_json_with_members (scratch, json, list->json, 1) : *json;
  return kept;
}

static void
apply_edit (MfCompiler *compiler, const MfEdit *edit)
{
  if (edit->node == MF_NO_NODE)
    {
      compiler->root.json = keep_with_list (compiler->scratch, &edit->json, &compiler->roots);
      return;
    }

  MfNodeSource *source = mf_memory_new (compiler->scratch, MfNodeSource, 1);

  if (source == NULL)
    return;
  *source = *compiler->whole->sources[edit->node];
  source->place.json = keep_with_list (compiler->scratch, &edit->json, &source->children);
  compiler->sources[edit->node] = source;
}

/* The pass over the prefabs' looks writes to the sheets. */
static void
copy_expansion (MfCompiler *compiler)
{
  MfMemory *scratch = compiler->scratch;
  MfExpansion *expansion = duplicate (scratch, compiler->whole->expansion, 1, sizeof *expansion);

  if (expansion == NULL)
    return;
  compiler->expansion = expansion;
  compiler->problems->merges_repeats = true;
  expansion->compiler = compiler;
  expansion->level.root = compiler->root;
  expansion->sheets.items = duplicate (scratch, expansion->sheets.items, expansion->sheets.count, sizeof (MfSheet *));
  for (unsigned i = 0; !scratch->exhausted && i < expansion->sheets.count; i++)
    expansion->sheets.items[i] = duplicate (scratch, expansion->sheets.items[i], 1, sizeof (MfSheet));
}

static void
take_over_nodes (MfCompiler *compiler, const MfEdit *edits, unsigned edit_count)
{
  const MfCompiler *whole = compiler->whole;
  MfLevel *level = compiler->level;
  int count = whole->node_count;

  level->basis = mf_level_ref (whole->level);
  level->ids = whole->level->ids;
  level->nodes_by_id = whole->level->nodes_by_id;
  level->definition.node_count = compiler->node_count = count;
  level->definition.nodes = compiler->nodes = duplicate (&level->memory, whole->nodes, count, sizeof *whole->nodes);
  level->definition.extras = compiler->extras = duplicate (&level->memory, whole->extras, count, sizeof (void *));
  compiler->sources = duplicate (compiler->scratch, whole->sources, count, sizeof (void *));
  for (unsigned i = 0; i < edit_count && !compiler->scratch->exhausted; i++)
    apply_edit (compiler, &edits[i]);
  if (whole->expansion != NULL)
    copy_expansion (compiler);
}

MfLevel *
mf_revise (MfCompiler *compiler, const MfCompiler *whole, const MfEdit *edits, unsigned count)
{
  MF_STANDARD_ARITHMETIC;

  if (!can_revise (compiler->problems->memory, whole, edits, count))
    return NULL;
  compiler->whole = whole;
  compiler->folder = whole->folder;
  if (mf_start_level (compiler, whole->root.json, &whole->level->memory.allocator))
    take_over_nodes (compiler, edits, count);
  return mf_finish_level (compiler);
}

/* Custom names are numbered by first use, which an edit before this node may have changed. Adding them is harmless if
 * the node is then compiled after all. */
static bool
keeps_custom_numbers (MfCompiler *compiler, const MfMark *mark, const MfMark *end)
{
  for (; mark < end; mark++)
    if (mark->name != NULL && mf_leave_mark (compiler, *mark) != mark->number)
      return false;
  return true;
}

bool
mf_reuse_node (MfCompiler *compiler, int number)
{
  const MfJournal *journal = compiler->whole->journal;
  const MfNodeEntry *entry = &journal->nodes[number];
  const MfMark *first = entry->end_mark > entry->first_mark ? &journal->marks.items[entry->first_mark] : NULL;
  const MfMark *end = first != NULL ? &journal->marks.items[entry->end_mark] : NULL;
  MfNodeDefinition *node = &compiler->nodes[number];

  if (!entry->is_reusable || mf_node_is_edited (compiler, number) || !keeps_custom_numbers (compiler, first, end))
    {
      *node = (MfNodeDefinition){
        .id = node->id, .type = node->type, .parent = node->parent, .subtree_end = node->subtree_end
      };
      return false;
    }
  for (const MfMark *mark = first; mark < end; mark++)
    if (mark->name == NULL)
      mf_leave_mark (compiler, *mark);

  /* Linking drops members in place. */
  if (node->members.count > 0)
    {
      int *members = mf_memory_new (&compiler->level->memory, int, node->members.count);

      if (members != NULL)
        node->members.items = memcpy (members, node->members.items, node->members.count * sizeof *members);
    }
  return true;
}
