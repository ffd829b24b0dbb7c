/* Reading the files that instances name, each once, and taking over their models and materials. */

#include "base/files.h"
#include "level/compiler/journal.h"
#include "level/instances/instances.h"
#include "level/reading/read.h"
#include "math/random.h"

#include <stdio.h>

const char *const mf_look_lists[2] = { "models", "materials" };

void
mf_sheet_index (MfCompiler *compiler, MfSheet *sheet)
{
  sheet->links = mf_memory_new (compiler->scratch, MfLink, sheet->nodes.count);
  for (unsigned i = 0; i < sheet->nodes.count; i++)
    {
      const char *id = mf_get_written_id (sheet->nodes.items[i]->place.json);

      if (id != NULL && mf_names_find (&sheet->ids, id) < 0 && mf_array_add (compiler->scratch, &sheet->nodes_by_id, i))
        mf_names_add (compiler->scratch, &sheet->ids, id);
    }
}

/* Without "." and "..", so that two ways to one file are known for the same. It is not fit to open: ".." leaves the
 * folder that a link leads to. */
static void
print_path_key (MfText *key, const char *path)
{
  unsigned depth = 0;

  mf_text_add (key, mf_is_absolute_path (path) ? "/" : "");
  for (size_t length = 0; *(path += length + strspn (path + length, "/")) != '\0';)
    {
      length = strcspn (path, "/");

      bool goes_up = length == 2 && mf_text_starts_with (path, "..");

      if (goes_up && depth > 0 && !key->is_cut)
        {
          for (depth--, key->count--; key->count > 0 && key->items[key->count - 1] != '/';)
            key->count--;
          key->items[key->count] = '\0';
        }
      else if (length > 1 || *path != '.')
        {
          mf_text_add_byte (mf_text_add_bytes (key, path, length), '/');
          depth += !goes_up;
        }
    }
}

static const MfJson *
read_prefab_json (MfExpansion *expansion, const MfMention *mention, const char *path)
{
  MfProblemList *problems = expansion->compiler->problems;
  MfProblemList own = { .memory = problems->memory };
  MfExcerpt name = mf_excerpt (mention->name);

  if (!mf_is_regular_file (path))
    {
      mf_report_error (problems, mention->place, MF_ERROR_INVALID, _ ("The prefab file “%s” is missing."), name.text);
      return NULL;
    }

  MfFileBytes bytes = mf_read_file (own.memory, path, MF_MAX_FILE_SIZE - MIN (expansion->bytes_read, MF_MAX_FILE_SIZE));
  const MfJson *json = NULL;

  expansion->bytes_read += MAX (bytes.size, BUFSIZ);
  if (bytes.error != 0)
    mf_report_error (problems, mention->place, MF_ERROR_INVALID, _ ("Could not read “%s”: %s"), name.text,
                     strerror (bytes.error));
  else if (expansion->bytes_read > MF_MAX_FILE_SIZE)
    mf_report_error (problems, mention->place, MF_ERROR_LIMIT,
                     _ ("With “%s”, the prefab files are past the size limit of 64 MiB."), name.text);
  else
    json = mf_read_level_json (bytes.data, bytes.size, &own);
  if (json != NULL && expansion->compiler->journal != NULL)
    mf_array_add (own.memory, &expansion->compiler->journal->prefabs,
                  (MfFileEntry){ mf_text_keep (own.memory, path), bytes.size, mf_hash_bytes (bytes.data, bytes.size) });
  mf_memory_free (own.memory, bytes.data);

  mf_locate_problems (&own);
  for (unsigned i = 0; i < own.findings.count; i++)
    mf_report_from_file (problems, mention, own.findings.items[i]);
  return json;
}

static MfSheet *
read_prefab (MfExpansion *expansion, const MfPlace *place, const char *file, const char *path)
{
  MfCompiler *compiler = expansion->compiler;
  MfSheet *sheet = mf_memory_new (compiler->scratch, MfSheet, 1);
  MfPlace *kept = mf_memory_new (compiler->scratch, MfPlace, 1);
  const char *slash = strrchr (file, '/');

  if (compiler->scratch->exhausted)
    return NULL;
  *kept = *place;
  sheet->mention = (MfMention){ file, kept };
  sheet->folder = mf_memory_take_text (compiler->scratch, file, slash != NULL ? slash + 1 - file : 0);
  sheet->root = (MfPlace){ .json = read_prefab_json (expansion, &sheet->mention, path), .mention = &sheet->mention };
  if (sheet->root.json == NULL)
    return NULL;

  MfPlace version = mf_place_member (&sheet->root, "version");

  mf_compile_value (compiler, mf_field_lookup (mf_level_field (), "version"), &version, NULL);
  mf_check_required_features (compiler, &sheet->root);
  sheet->roots = mf_place_member (&sheet->root, "nodes");
  if (sheet->roots.json != NULL)
    mf_check_length (compiler, mf_field_lookup (mf_level_field (), "nodes"), &sheet->roots);
  sheet->nodes = mf_collect_nodes (compiler, &sheet->roots);
  mf_sheet_index (compiler, sheet);
  return compiler->scratch->exhausted ? NULL : sheet;
}

MfSheet *
mf_open_prefab (MfExpansion *expansion, const MfSheet *from, const MfPlace *place)
{
  MfCompiler *compiler = expansion->compiler;
  MfMemory *memory = compiler->scratch;
  const char *file = mf_rebase_paths (memory, from, mf_field_lookup (mf_node_field (), "file"), place->json).text;
  MF_TEXT (key, memory);
  MF_TEXT (path, memory);

  if (compiler->folder == NULL)
    {
      mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                       _ ("A level that is loaded from memory has no folder to find “%s” in. Export the level, and "
                          "load the export."),
                       mf_excerpt (file).text);
      return NULL;
    }
  mf_print_located_path (&path, compiler->folder, file);
  print_path_key (&key, mf_text_get (&path));

  int number = mf_names_add (memory, &expansion->keys, mf_text_get (&key));

  if (memory->exhausted)
    return NULL;
  if ((unsigned) number < expansion->sheets.count)
    return expansion->sheets.items[number];

  MfSheet *sheet = read_prefab (expansion, place, file, mf_text_get (&path));

  mf_array_add (memory, &expansion->paths, mf_text_keep (memory, mf_text_get (&path)));
  return mf_array_add (memory, &expansion->sheets, sheet) ? sheet : NULL;
}

static const char *
get_look_name (const MfJson *entry)
{
  return mf_json_get_text (mf_json_get_member (entry, "name"));
}

/* Of entries with one name, the level's own counts, and else that of the first prefab. */
static MfJson
choose_looks (MfCompiler *compiler, const MfSheet *sheet, const MfField *field, MfNames *taken)
{
  const MfJson *list = mf_json_get_member (sheet->root.json, field->key);
  MfJson chosen = mf_json_make_container (compiler->scratch, MF_JSON_ARRAY, mf_json_get_length (list));
  unsigned room = chosen.count;

  chosen.count = 0;
  for (unsigned i = 0; i < room; i++)
    {
      const char *name = get_look_name (&list->items[i]);

      if (name == NULL || mf_names_find (taken, name) < 0)
        chosen.items[chosen.count++] = mf_rebase_paths (compiler->scratch, sheet, field->item, &list->items[i]);
      if (name != NULL)
        mf_names_add (compiler->scratch, taken, name);
    }
  return chosen;
}

static void
compile_looks_of_list (MfCompiler *compiler, int list)
{
  const MfField *field = mf_field_lookup (mf_level_field (), mf_look_lists[list]);
  const MfExpansion *expansion = compiler->expansion;
  MfNames taken = { 0 };

  choose_looks (compiler, &expansion->level, field, &taken);
  for (unsigned i = 0; i < expansion->sheets.count; i++)
    {
      MfSheet *sheet = expansion->sheets.items[i];

      if (sheet == NULL)
        continue;
      sheet->looks[list] = choose_looks (compiler, sheet, field, &taken);
      mf_extend_list (compiler, field, &(MfPlace){ &sheet->root, field->key, .json = &sheet->looks[list] },
                      (MfTarget){ &compiler->level->definition });
    }
}

void
mf_compile_prefab_looks (MfCompiler *compiler)
{
  for (int list = 0; compiler->expansion != NULL && list < (int) MF_N_ELEMENTS (mf_look_lists); list++)
    compile_looks_of_list (compiler, list);
}
