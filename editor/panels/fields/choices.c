/* Pickers for a keyword or a reference to a node, and the editor that is one of them. */

#include "config.h"

#include "panels/fields/choices-private.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "document/linked.h"
#include "document/looks.h"
#include "document/node-types.h"
#include "document/targets.h"
#include "panels/fields/file-choices-private.h"
#include "render/thumbnail.h"

#include <glib/gi18n.h>

static const MfField *
chosen_field (MayflyFieldEditor *editor)
{
  return editor->field->type == MF_FIELD_LIST ? editor->field->item : editor->field;
}

static const char *
label_for_no_node (const MfField *field)
{
  if (g_str_equal (field->key, "target"))
    return _ ("This node");
  if (g_str_equal (field->key, "of") || g_str_equal (field->key, "destroy_of"))
    return _ ("The whole level");
  return g_str_equal (field->key, "main_zone") ? _ ("First spawn zone") : C_ ("node", "None");
}

static GArray *
list_targets (MayflyFieldEditor *editor)
{
  return mayfly_document_list_targets (editor->document, mayfly_subject_get_first (editor->subject), editor->path);
}

static void
fill_nodes (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  const MfField *field = chosen_field (editor);
  MayflyKey owner = mayfly_subject_get_first (editor->subject);
  g_autoptr (GArray) targets = list_targets (editor);
  gboolean may_be_none = field == editor->field && !(field->flags & MF_FIELD_REQUIRED);

  /* No target means the owner, which has to fit as any other. */
  if (field->flags & MF_FIELD_OWN_ID)
    {
      may_be_none = FALSE;
      for (guint i = 0; i < targets->len; i++)
        may_be_none |= g_array_index (targets, MayflyKey, i) == owner;
    }
  if (may_be_none)
    mayfly_picker_add (picker, "", label_for_no_node (field), NULL, NULL);
  for (guint i = 0; i < targets->len; i++)
    {
      MayflyKey key = g_array_index (targets, MayflyKey, i);
      const char *id = mayfly_document_get_id (editor->document, key);
      g_autofree char *label = mayfly_document_dup_target_label (editor->document, owner, key);
      gboolean is_copy = mayfly_document_get_instance (editor->document, key) != MAYFLY_NO_KEY;

      mayfly_picker_add (picker, id, label,
                         mayfly_node_type_get_icon_name (mayfly_document_get_node_type (editor->document, key)),
                         is_copy || g_str_equal (id, label) ? NULL : id);
    }
  mayfly_picker_set_hint (picker, mayfly_document_explain_targets (editor->document, owner, editor->path));
  mayfly_picker_set_command (picker, targets->len > 0 ? _ ("Pick on the Canvas") : NULL);
}

static void
on_node_pointed_at (GObject *picker, const char *id)
{
  g_signal_emit_by_name (picker, "picked", id);
}

static void
pick_on_canvas (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  g_autoptr (GArray) targets = list_targets (editor);
  /* Translators: %s is the label of a field, such as "Target". */
  g_autofree char *prompt = g_strdup_printf (_ ("Click a node for “%s”"), editor->name);

  mayfly_selection_request_node (mayfly_subject_get_selection (editor->subject),
                                 &(MayflyNodeRequest){ prompt, targets, G_OBJECT (picker), on_node_pointed_at });
}

typedef struct
{
  const MfChoice *choices;
  GHashTable *names;
} CustomSearch;

static gboolean
note_custom_name (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  CustomSearch *search = user_data;
  MfValue value;

  if (field->choices == search->choices && mf_field_read (field, json, &value) && value.numbers[0] < 0)
    g_hash_table_add (search->names, (char *) value.text);
  return field->section != MF_SECTION_TRIGGERS;
}

static gboolean
chooses_shape (MayflyFieldEditor *editor)
{
  return chosen_field (editor)->choices == mf_field_find (mf_node_field (), "shape")->choices;
}

static const char *
list_of_looks (MayflyFieldEditor *editor)
{
  return chooses_shape (editor) ? "models" : "materials";
}

/* A shape or a material. */
static void
add_look (MayflyFieldEditor *editor, MayflyPicker *picker, const char *name, const char *label)
{
  JsonNode *entry = mayfly_document_find_look (editor->document, list_of_looks (editor), name);
  const char *folder = mayfly_document_get_folder (editor->document);

  mayfly_picker_add_picture (picker, name, label,
                             chooses_shape (editor) ? mayfly_thumbnail_new_for_shape (name, entry, folder)
                                                    : mayfly_thumbnail_new_for_material (name, entry, folder));
}

/* The game's own names that the level has anywhere are offered again. */
static void
fill_custom_names (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  CustomSearch search = { chosen_field (editor)->choices, names };
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (editor->document, &count);

  for (guint i = 0; i < count; i++)
    mf_field_walk (mf_node_field (), mayfly_document_get (editor->document, keys[i], ""), note_custom_name, &search);

  JsonArray *entries =
      mayfly_json_get_array (mayfly_document_get (editor->document, MAYFLY_LEVEL_KEY, ""), list_of_looks (editor));
  for (guint i = 0; entries != NULL && i < json_array_get_length (entries); i++)
    if (mayfly_json_get_text (json_array_get_element (entries, i), "name") != NULL)
      g_hash_table_add (names, (char *) mayfly_json_get_text (json_array_get_element (entries, i), "name"));

  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (names), (GCompareFunc) g_utf8_collate);
  for (GList *name = sorted; name != NULL; name = name->next)
    add_look (editor, picker, name->data, name->data);
}

static MfAssetKind
get_asset_kind (MayflyFieldEditor *editor)
{
  return chooses_shape (editor) ? MF_ASSET_MODEL : MF_ASSET_PICTURE;
}

/* A prop that has chosen no colour is grey, which would darken a picture. */
static void
on_look_chosen (MayflyFieldEditor *editor, GtkWidget *picker, const char *file)
{
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);
  g_autofree char *name = mayfly_document_ensure_look (editor->document, get_asset_kind (editor), file);

  for (guint i = 0; i < count; i++)
    if (mayfly_document_get_node_type (editor->document, keys[i]) == MF_NODE_PROP
        && mayfly_document_get (editor->document, keys[i], "color") == NULL)
      mayfly_document_set_text (editor->document, keys[i], "color", "#ffffff");
  g_signal_emit_by_name (picker, "picked", name);
  mayfly_field_editor_end (editor);
}

static void
on_command (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  if (chosen_field (editor)->type == MF_FIELD_REFERENCE)
    pick_on_canvas (editor, picker);
  else
    mayfly_file_choices_ask (editor, &mayfly_asset_files[get_asset_kind (editor)], GTK_WIDGET (picker), on_look_chosen);
}

static void
fill (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  const MfField *field = chosen_field (editor);

  if (field->type == MF_FIELD_REFERENCE)
    fill_nodes (editor, picker);
  if (field->flags & MF_FIELD_CUSTOM)
    {
      fill_custom_names (editor, picker);
      mayfly_picker_set_command (picker, chooses_shape (editor) ? _ ("Choose a Model…") : _ ("Choose a Picture…"));
    }
  for (const MfChoice *choice = field->choices; choice != NULL && choice->keyword != NULL; choice++)
    if (field->flags & MF_FIELD_CUSTOM)
      add_look (editor, picker, choice->keyword, _ (choice->label));
    else
      mayfly_picker_add (picker, choice->keyword, _ (choice->label), NULL, NULL);
}

GtkWidget *
mayfly_choices_new_picker (MayflyFieldEditor *editor, const char *name)
{
  GtkWidget *picker = mayfly_picker_new (name);

  if (chosen_field (editor)->flags & MF_FIELD_CUSTOM)
    mayfly_picker_allow_typed (MAYFLY_PICKER (picker), "^[^:]+:.+$",
                               _ ("For a picture or a model, drop its file on the canvas. For one of your game’s own, "
                                  "type a name with a colon, such as mygame:loot."));
  g_signal_connect_swapped (picker, "fill", G_CALLBACK (fill), editor);
  g_signal_connect_swapped (picker, "command", G_CALLBACK (on_command), editor);
  return picker;
}

void
mayfly_choices_show (MayflyFieldEditor *editor, MayflyPicker *picker, const char *value)
{
  const MfField *field = chosen_field (editor);
  const char *label = value;
  const char *icon_name = NULL;
  g_autofree char *node_label = NULL;

  if (field->type == MF_FIELD_REFERENCE)
    {
      MayflyKey key = mayfly_document_look_up (editor->document, value);

      if (key != MAYFLY_NO_KEY)
        node_label =
            mayfly_document_dup_target_label (editor->document, mayfly_subject_get_first (editor->subject), key);
      icon_name = key != MAYFLY_NO_KEY
                      ? mayfly_node_type_get_icon_name (mayfly_document_get_node_type (editor->document, key))
                      : "dialog-warning-symbolic";
    }
  for (const MfChoice *choice = field->choices; choice != NULL && choice->keyword != NULL; choice++)
    if (g_str_equal (choice->keyword, value))
      label = _ (choice->label);
  mayfly_picker_show_choice (picker, value, node_label ?: label, icon_name);
}

/* What the new type does not have goes in the same step: it would stay in the level with no row to show it. */
static void
change_type (MayflyFieldEditor *editor, const char *keyword)
{
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      mayfly_document_set_text (editor->document, keys[i], editor->path, keyword);
      for (const MfField *member = mf_node_field ()->members; member->key != NULL; member++)
        if (!mf_field_applies (member, mayfly_document_get_node_type (editor->document, keys[i])))
          mayfly_document_reset (editor->document, keys[i], member->key);
    }
  mayfly_field_editor_end (editor);
}

static void
on_picked (MayflyFieldEditor *editor, const char *value)
{
  if (g_str_equal (editor->path, "type"))
    change_type (editor, value);
  else
    mayfly_field_editor_set (editor, *value != '\0' ? mayfly_json_new_text (value) : NULL);
}

static void
build (MayflyFieldEditor *editor)
{
  editor->beside = editor->component[0] = mayfly_choices_new_picker (editor, editor->name);
  g_signal_connect_swapped (editor->beside, "picked", G_CALLBACK (on_picked), editor);
}

static void
refresh (MayflyFieldEditor *editor)
{
  MayflyPicker *picker = MAYFLY_PICKER (editor->beside);
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);

  if (reading.mixed[0])
    mayfly_picker_show_choice (picker, NULL, _ ("Mixed"), NULL);
  else if (reading.unset || reading.value.text == NULL || *reading.value.text == '\0')
    mayfly_picker_show_choice (picker, NULL, label_for_no_node (editor->field), NULL);
  else
    mayfly_choices_show (editor, picker, reading.value.text);
}

const MayflyFieldEditorKind mayfly_choice_editor = { sizeof (MayflyFieldEditor), build, refresh };
