/* Exporting a level as one web page: the player that core/bindings/web builds, with the level and its files in it. */

#include "base/messages.h"

#include <mayfly/tools/assets.h>
#include <mayfly/tools/definitions.h>
#include <mayfly/tools/document.h>
#include <mayfly/tools/locations.h>

#define DATA_MARK "@DATA@"

/* In Base64, this is near the longest text that a browser holds. */
#define MOST_FILE_BYTES (256 << 20)

typedef struct
{
  const char *folder;
  JsonObject *files;
  gsize size;
  gboolean has_sounds;
} Luggage;

static void
pack_file (Luggage *luggage, const char *name)
{
  g_autofree char *path = g_canonicalize_filename (name, luggage->folder);

  if (json_object_has_member (luggage->files, name) || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;

  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  gsize size = file != NULL ? g_mapped_file_get_length (file) : 0;

  luggage->size += size;
  if (size > 0 && luggage->size <= MOST_FILE_BYTES)
    {
      g_autofree char *text = g_base64_encode ((const guchar *) g_mapped_file_get_contents (file), size);

      json_object_set_string_member (luggage->files, name, text);
    }
}

static gboolean
pack_field (const MfField *field, JsonNode *json, const char *pointer, void *data)
{
  Luggage *luggage = data;
  MfValue file;

  if (field->type != MF_FIELD_SOUND || !mf_field_read (field, json, &file) || file.text[0] == '\0')
    return TRUE;

  g_autofree char *path = g_canonicalize_filename (file.text, luggage->folder);
  g_autofree char *folder = g_path_get_dirname (file.text);
  g_auto (GStrv) parts = field->flags & MF_FIELD_MODEL_FILE ? mf_model_list_files (path) : g_new0 (char *, 1);

  luggage->has_sounds |= !(field->flags & (MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE));
  pack_file (luggage, file.text);
  for (char **part = parts; *part != NULL; part++)
    {
      g_autofree char *name = g_build_filename (folder, *part, NULL);

      pack_file (luggage, name);
    }
  return TRUE;
}

/* A click on a prop uses it, or else the nearest node above it that has a use. */
static JsonObject *
list_usable (const MfLevelDefinition *level)
{
  JsonObject *usable = json_object_new ();

  for (int prop = 0; prop < level->node_count; prop++)
    {
      int node = level->nodes[prop].type == MF_NODE_PROP ? prop : MF_NO_NODE;

      while (node != MF_NO_NODE && level->nodes[node].use == NULL)
        node = level->nodes[node].parent;
      if (node != MF_NO_NODE)
        json_object_set_string_member (usable, level->nodes[prop].id, level->nodes[node].id);
    }
  return usable;
}

static JsonObject *
list_texts (void)
{
  const char *const texts[][2] = {
    { "play", _ ("Play") },
    { "pause", _ ("Pause") },
    { "time", _ ("Time") },
    { "mute", _ ("Mute") },
    { "unmute", _ ("Unmute") },
    { "shapes", _ ("Shapes: %s") },
    { "missing", _ ("Could not draw: %s") },
    { "noWebGl", _ ("This page draws with WebGL 2, which this browser lacks or has turned off.") },
  };
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    json_object_set_string_member (object, texts[i][0], texts[i][1]);
  return object;
}

/* With no "<" in it, nothing that a level says can end the element that holds it. */
static void
append_data (GString *page, JsonObject *data)
{
  g_autoptr (JsonNode) json = json_node_init_object (json_node_alloc (), data);
  g_autofree char *text = mf_document_print_fragment (NULL, json);

  for (const char *letter = text; *letter != '\0'; letter++)
    if (*letter == '<')
      g_string_append (page, "\\u003c");
    else
      g_string_append_c (page, *letter);
}

static char *
read_player (GError **error)
{
  g_autofree char *folder = mf_locate (MF_LOCATION_DATA);
  g_autofree char *path = g_build_filename (folder, "web", "player.html", NULL);
  g_autofree char *player = NULL;

  if (g_file_get_contents (path, &player, NULL, NULL) && strstr (player, DATA_MARK) != NULL)
    return g_steal_pointer (&player);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
               _ ("This Mayfly was built without its web player. Install the Debian package, or run "
                  "“./dev bindings web” in the sources before installing."));
  return NULL;
}

char *
mf_document_print_page (JsonNode *root, const char *source, GError **error)
{
  g_return_val_if_fail (root != NULL, NULL);

  g_autofree char *export = mf_document_print_export (root, source, error);
  g_autofree char *player = export != NULL ? read_player (error) : NULL;
  g_autoptr (JsonNode) flat = player != NULL ? mf_document_read_data (export, strlen (export), NULL, error) : NULL;

  if (flat == NULL)
    return NULL;

  g_autofree char *relative = g_path_get_dirname (source ?: ".");
  g_autofree char *folder = g_canonicalize_filename (relative, NULL);
  g_autoptr (MfCompilation) compilation = mf_document_compile (flat, NULL);
  g_autoptr (JsonObject) data = json_object_new ();
  Luggage luggage = { folder, json_object_new () };

  json_object_set_object_member (data, "files", luggage.files);
  mf_field_walk (mf_level_field (), flat, pack_field, &luggage);
  if (luggage.size > MOST_FILE_BYTES)
    {
      g_set_error (error, MF_ERROR, MF_ERROR_LIMIT,
                   _ ("A web page holds at most %d MiB of sounds, models and pictures."), MOST_FILE_BYTES >> 20);
      return NULL;
    }
  json_object_set_string_member (data, "level", export);
  json_object_set_boolean_member (data, "hasSounds", luggage.has_sounds);
  json_object_set_object_member (data, "usable", list_usable (mf_level_get_definition (compilation->level)));
  json_object_set_object_member (data, "texts", list_texts ());

  const char *mark = strstr (player, DATA_MARK);
  GString *page = g_string_new_len (player, mark - player);

  append_data (page, data);
  return g_string_free (g_string_append (page, mark + strlen (DATA_MARK)), FALSE);
}
