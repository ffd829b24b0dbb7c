/* Edits the file of a model or a material: picks one by its thumbnail from beside the level, or from anywhere. */

#include "config.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "document/looks.h"
#include "panels/fields/file-choices-private.h"
#include "render/thumbnail.h"

#include <glib/gi18n.h>

static gboolean
is_for_model (const MayflyFieldEditor *editor)
{
  return (editor->field->flags & MF_FIELD_MODEL_FILE) != 0;
}

static void
offer (MayflyFieldEditor *editor, MayflyPicker *picker, const char *file)
{
  static const char name[] = "thumbnail:file";
  const char *folder = mayfly_document_get_folder (editor->document);
  g_autoptr (JsonNode) entry = mayfly_json_new_object ();

  mayfly_json_update (&entry, "name", mayfly_json_new_text (name));
  mayfly_json_update (&entry, editor->field->key, mayfly_json_new_text (file));
  mayfly_picker_add_picture (picker, file, file,
                             is_for_model (editor) ? mayfly_thumbnail_new_for_shape (name, entry, folder)
                                                   : mayfly_thumbnail_new_for_material (name, entry, folder));
}

/* An entry that has only just been added is named after its first file. */
static void
choose (MayflyFieldEditor *editor, const char *file)
{
  g_autofree char *entry = g_path_get_dirname (editor->path);
  g_autofree char *path = g_strconcat (entry, "/name", NULL);
  g_autofree char *name = mayfly_document_make_look_name (editor->document, file);
  const char *old_name = mayfly_subject_read (editor->subject, path).value.text;
  const char *old_file = mayfly_subject_read (editor->subject, editor->path).value.text;
  gboolean is_new = g_strcmp0 (old_name, mayfly_key_get_field (MAYFLY_LEVEL_KEY, path)->initial.text) == 0
                    && (old_file == NULL || *old_file == '\0');
  guint count;

  mayfly_field_editor_begin (editor, &count);
  if (is_new)
    mayfly_document_set_text (editor->document, MAYFLY_LEVEL_KEY, path, name);
  mayfly_document_set_text (editor->document, MAYFLY_LEVEL_KEY, editor->path, file);
  mayfly_field_editor_end (editor);
}

const MayflyFileKind mayfly_asset_files[] = {
  [MF_ASSET_MODEL] = { N_ ("Choose a Model"), N_ ("glTF Models"), "glb|gltf", "models|assets", offer, choose },
  [MF_ASSET_PICTURE] = { N_ ("Choose a Picture"), N_ ("Pictures"), "png|jpg|jpeg", "textures|models|assets", offer,
                         choose },
};

static const MayflyFileKind *
get_kind (const MayflyFieldEditor *editor)
{
  return &mayfly_asset_files[is_for_model (editor) ? MF_ASSET_MODEL : MF_ASSET_PICTURE];
}

static void
build (MayflyFieldEditor *editor)
{
  editor->beside = editor->component[0] = mayfly_file_choices_new_picker (editor, get_kind (editor));
}

static void
refresh (MayflyFieldEditor *editor)
{
  const char *file = mayfly_subject_read (editor->subject, editor->path).value.text ?: "";
  const char *prompt = _ (get_kind (editor)->title);

  mayfly_picker_show_choice (MAYFLY_PICKER (editor->beside), *file != '\0' ? file : NULL, *file != '\0' ? file : prompt,
                             NULL);
}

const MayflyFieldEditorKind mayfly_asset_editor = { sizeof (MayflyFieldEditor), build, refresh };
