/* Finding what each instance copies, and how large the level would be with all the copies. Each node is measured once,
 * however often it is copied, so a level that would expand to billions is refused as quickly as any. */

#include "level/instances/instances.h"
#include "level/spelling.h"

/* Far past the limit on depth, and far within the stack. */
#define MOST_STEPS (4 * MF_MAX_TREE_DEPTH)

/* Sizes multiply, and must stay finite. */
#define MOST_MEASURED 1e30

static MfExtent measure_nodes (MfExpansion *expansion, MfSheet *sheet, int first, int end, int depth);

double
mf_measure_json (const MfJson *json, const char *left_out)
{
  double bytes = 4 + (json->type == MF_JSON_TEXT ? (double) strlen (json->text) : 0);

  for (unsigned i = 0; i < json->count; i++)
    if (json->type == MF_JSON_ARRAY || left_out == NULL || !mf_text_equals (json->items[i].name, left_out))
      bytes += mf_measure_json (&json->items[i], NULL)
               + (json->type == MF_JSON_OBJECT ? (double) strlen (json->items[i].name) : 0);
  return bytes;
}

static void
link_to_source (MfExpansion *expansion, MfSheet *sheet, const MfPlace *place, MfLink *link)
{
  MfCompiler *compiler = expansion->compiler;
  int number = mf_names_find (&sheet->ids, place->json->text);
  MfGuess guess = { .typed = place->json->text };

  if (number >= 0)
    {
      link->sheet = sheet;
      link->first = (int) sheet->nodes_by_id.items[number];
      link->end = sheet->nodes.items[link->first]->end;
      return;
    }
  if (strchr (guess.typed, '/') != NULL)
    {
      mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                       _ ("“%s” is not a node of this level itself. A source cannot be a copy: name the node that it "
                          "copies, or its instance."),
                       mf_excerpt (guess.typed).text);
      return;
    }
  for (unsigned i = 0; i < sheet->ids.texts.count && compiler->guesses_left > 0; i++, compiler->guesses_left--)
    mf_guess_consider (&guess, sheet->ids.texts.items[i]);
  mf_report_unknown_id (compiler, place, guess.typed, guess.best);
}

/* Returns the place of the member that it goes by. */
static MfPlace
link_instance (MfExpansion *expansion, MfSheet *sheet, int node)
{
  MfCompiler *compiler = expansion->compiler;
  const MfPlace *place = &sheet->nodes.items[node]->place;
  MfPlace source = mf_place_member (place, "source"), file = mf_place_member (place, "file");
  MfPlace given = source.json != NULL ? source : file;
  MfLink *link = &sheet->links[node];

  if (source.json != NULL && file.json != NULL)
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     _ ("Found “source” together with “file”; expected only one of them."));
  else if (given.json == NULL)
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     _ ("This instance has nothing to copy; expected “source” or “file”."));
  else if (mf_json_get_text (given.json) == NULL)
    mf_report_wrong_form (compiler, mf_field_lookup (mf_node_field (), given.name), &given);
  else if (source.json != NULL)
    link_to_source (expansion, sheet, &source, link);
  else
    {
      link->sheet = mf_open_prefab (expansion, sheet, &file);
      link->end = link->sheet != NULL ? (int) link->sheet->nodes.count : 0;
      link->is_from_file = true;
    }
  return given;
}

static MfExtent
measure_copies (MfExpansion *expansion, MfSheet *sheet, int node, int depth)
{
  const char *id = mf_get_written_id (sheet->nodes.items[node]->place.json);
  MfPlace given = link_instance (expansion, sheet, node);
  MfLink *link = &sheet->links[node];
  int owner = id != NULL ? mf_names_find (&sheet->ids, id) : -1;

  /* Without an id of its own, which is an error, it has none to give to its copies. */
  if (link->sheet == NULL || owner < 0 || sheet->nodes_by_id.items[owner] != (unsigned) node)
    {
      link->sheet = NULL;
      return (MfExtent){ 0 };
    }

  MfExtent extent = measure_nodes (expansion, link->sheet, link->first, link->end, depth + 1);

  if (expansion->closes_cycle)
    {
      mf_report_error (expansion->compiler->problems, &given, MF_ERROR_INVALID,
                       _ ("“%s” makes a cycle: a copy of it would hold the instance “%s” again."),
                       mf_excerpt (given.json->text).text, mf_excerpt (id).text);
      expansion->closes_cycle = false;
      link->sheet = NULL;
      return (MfExtent){ 0 };
    }
  extent.bytes += extent.count * (double) (strlen (id) + 1);
  return extent;
}

static MfExtent
measure_node (MfExpansion *expansion, MfSheet *sheet, int node, int depth)
{
  const MfNodeSource *source = sheet->nodes.items[node];
  MfLink *link = &sheet->links[node];

  expansion->too_deep |= depth > MOST_STEPS;
  expansion->closes_cycle |= link->progress == MF_MEASURING;
  if (link->progress == MF_MEASURED || expansion->closes_cycle || expansion->too_deep)
    return link->extent;

  link->progress = MF_MEASURING;

  MfExtent below = measure_nodes (expansion, sheet, node + 1, source->end, depth + 1);

  /* The instance that led here is the one to break, and this node is measured again without it. */
  if (expansion->closes_cycle)
    {
      link->progress = MF_UNMEASURED;
      return below;
    }

  MfExtent copies = source->type == MF_NODE_INSTANCE ? measure_copies (expansion, sheet, node, depth) : (MfExtent){ 0 };

  link->progress = MF_MEASURED;
  link->extent =
      (MfExtent){ MIN (1 + below.count + copies.count, MOST_MEASURED),
                  MIN (mf_measure_json (source->place.json, "children") + below.bytes + copies.bytes, MOST_MEASURED),
                  1 + MAX (below.height, copies.height) };
  return link->extent;
}

static MfExtent
measure_nodes (MfExpansion *expansion, MfSheet *sheet, int first, int end, int depth)
{
  MfSpan *span = first == 0 && end == (int) sheet->nodes.count ? &sheet->whole : NULL;
  MfExtent sum = { 0 };

  if (span != NULL && span->is_known)
    return span->extent;
  for (int i = first; i < end && !expansion->closes_cycle; i = sheet->nodes.items[i]->end)
    {
      MfExtent extent = measure_node (expansion, sheet, i, depth);

      sum = (MfExtent){ sum.count + extent.count, sum.bytes + extent.bytes, MAX (sum.height, extent.height) };
    }
  if (span != NULL)
    *span = (MfSpan){ !expansion->closes_cycle, sum };
  return sum;
}

/* Returns the place of the `source` or `file` that adds most. */
static MfPlace
find_largest_instance (const MfSheet *sheet)
{
  const MfNodeSource *largest = NULL;
  double most = -1;

  for (unsigned i = 0; i < sheet->nodes.count; i++)
    if (sheet->links[i].sheet != NULL && sheet->links[i].extent.bytes > most)
      {
        largest = sheet->nodes.items[i];
        most = sheet->links[i].extent.bytes;
      }
  if (largest == NULL)
    return sheet->roots;
  return mf_place_member (&largest->place,
                          mf_json_get_member (largest->place.json, "file") != NULL ? "file" : "source");
}

bool
mf_link_instances (MfExpansion *expansion)
{
  MfProblemList *problems = expansion->compiler->problems;
  MfExtent all = measure_nodes (expansion, &expansion->level, 0, (int) expansion->level.nodes.count, 0);
  MfPlace place = find_largest_instance (&expansion->level);
  MfExcerpt name = mf_excerpt (mf_json_get_text (place.json) ?: "");

  expansion->bytes = all.bytes;
  if (expansion->too_deep || all.height > MF_MAX_TREE_DEPTH)
    mf_report_error (problems, &place, MF_ERROR_LIMIT,
                     _ ("With its copies, the tree of nodes is past the depth limit of 64."));
  else if (all.count > MF_MAX_NODES)
    mf_report_error (problems, &place, MF_ERROR_LIMIT,
                     _ ("With the copies of “%s” and all others, the level is past the limit of 20,000 nodes."),
                     name.text);
  else if (all.bytes > MF_MAX_FILE_SIZE)
    mf_report_error (problems, &place, MF_ERROR_LIMIT,
                     _ ("With the copies of “%s” and all others, the level is past the size limit of 64 MiB."),
                     name.text);
  else
    return !problems->memory->exhausted;
  return false;
}
