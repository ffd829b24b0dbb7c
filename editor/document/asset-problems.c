/* Turns what reading a level's assets has found into its problems. */

#include "document/asset-problems.h"

#include "assets/asset.h"
#include "document/json-edit.h"

typedef struct
{
  MayflyAsset *asset;
  const char *file;
  char *path;    /* in the level */
  char *message; /* or NULL */
} Use;

struct MayflyAssetProblems
{
  GArray *uses;
};

static void
use_clear (gpointer data)
{
  Use *use = data;

  mayfly_asset_unref (use->asset);
  g_free (use->path);
  g_free (use->message);
}

static char *
find_message (const Use *use)
{
  g_autoptr (MayflyContent) content = mayfly_asset_watch (use->asset);

  return content != NULL ? mayfly_content_describe_problem (content, use->file) : NULL;
}

/* An entry that came with a prefab has no path of its own. */
static char *
find_path (JsonNode *root, MfAssetKind kind, const char *file)
{
  const char *list = kind == MF_ASSET_MODEL ? "models" : "materials",
             *key = kind == MF_ASSET_MODEL ? "file" : "texture";
  JsonArray *entries = mayfly_json_get_array (root, list);

  for (guint i = 0; entries != NULL && i < json_array_get_length (entries); i++)
    if (g_strcmp0 (mayfly_json_get_text (json_array_get_element (entries, i), key), file) == 0)
      return g_strdup_printf ("%s/%u/%s", list, i, key);
  return g_strdup (list);
}

static void
add_use (MayflyAssetProblems *self, MfLevel *level, JsonNode *root, MfAssetKind kind, const char *file,
         GArray *problems)
{
  if (file == NULL || *file == '\0')
    return;

  Use use = { mayfly_asset_get (kind, mf_level_get_folder (level), file), file, find_path (root, kind, file) };
  gboolean is_known = FALSE;

  use.message = find_message (&use);
  g_array_append_val (self->uses, use);
  for (guint i = 0; use.message != NULL && i < problems->len; i++)
    is_known |= g_str_equal (g_array_index (problems, MayflyProblem, i).path, use.path);
  if (use.message != NULL && !is_known)
    g_array_append_vals (
        problems,
        &(MayflyProblem){
            .severity = MF_SEVERITY_WARNING, .key = MAYFLY_LEVEL_KEY, .path = use.path, .message = use.message },
        1);
}

MayflyAssetProblems *
mayfly_asset_problems_new (MfLevel *level, JsonNode *root, GArray *problems)
{
  MayflyAssetProblems *self = g_new (MayflyAssetProblems, 1);

  self->uses = g_array_new (FALSE, FALSE, sizeof (Use));
  g_array_set_clear_func (self->uses, use_clear);
  for (int i = 0; i < mf_level_get_model_count (level); i++)
    add_use (self, level, root, MF_ASSET_MODEL, mf_level_get_model (level, i)->file, problems);
  for (int i = 0; i < mf_level_get_material_count (level); i++)
    add_use (self, level, root, MF_ASSET_PICTURE, mf_level_get_material (level, i)->texture, problems);
  return self;
}

void
mayfly_asset_problems_free (MayflyAssetProblems *self)
{
  g_array_unref (self->uses);
  g_free (self);
}

gboolean
mayfly_asset_problems_are_stale (MayflyAssetProblems *self)
{
  for (guint i = 0; i < self->uses->len; i++)
    {
      const Use *use = &g_array_index (self->uses, Use, i);
      g_autofree char *message = find_message (use);

      if (g_strcmp0 (message, use->message) != 0)
        return TRUE;
    }
  return FALSE;
}
