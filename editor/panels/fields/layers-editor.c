/* Edits layers, by their names where the level gives them any: a zone's one layer with a picker, and a set of layers,
 * or of any choices, as a grid of switches. */

#include "config.h"

#include "panels/fields/field-editor-private.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "widgets/picker.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define LAYERS 32
#define COLUMNS 8
#define NAME_COLUMNS 4

typedef struct
{
  MayflyFieldEditor base;
  GtkWidget *buttons[LAYERS];
  int count;
} SetEditor;

/* NULL if it has none. */
static const char *
get_layer_name (MayflyFieldEditor *editor, int layer)
{
  g_autofree char *path = g_strdup_printf ("layer_names/%d", layer);
  const char *name = mayfly_json_get_text (mayfly_document_get (editor->document, MAYFLY_LEVEL_KEY, ""), path);

  return name != NULL && *name != '\0' ? name : NULL;
}

static char *
describe_layer (MayflyFieldEditor *editor, int layer)
{
  const char *name = get_layer_name (editor, layer);

  return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Layer %d"), layer);
}

/* One layer */

static void
offer_layers (MayflyFieldEditor *editor, MayflyPicker *picker)
{
  for (int layer = 0; layer < LAYERS; layer++)
    {
      g_autofree char *number = g_strdup_printf ("%d", layer);
      g_autofree char *label = describe_layer (editor, layer);

      mayfly_picker_add (picker, number, label, NULL, get_layer_name (editor, layer) != NULL ? number : NULL);
    }
}

static void
on_layer_picked (MayflyFieldEditor *editor, const char *number)
{
  mayfly_field_editor_set (editor, mf_field_new_json (editor->field, &(MfValue){ { g_ascii_strtod (number, NULL) } }));
}

static void
build_picker (MayflyFieldEditor *editor)
{
  editor->beside = editor->component[0] = mayfly_picker_new (editor->name);
  g_signal_connect_swapped (editor->beside, "fill", G_CALLBACK (offer_layers), editor);
  g_signal_connect_swapped (editor->beside, "picked", G_CALLBACK (on_layer_picked), editor);
}

static void
refresh_picker (MayflyFieldEditor *editor)
{
  MayflyReading reading = mayfly_subject_read (editor->subject, editor->path);
  g_autofree char *number = g_strdup_printf ("%d", (int) reading.value.numbers[0]);
  g_autofree char *label = describe_layer (editor, (int) reading.value.numbers[0]);

  mayfly_picker_show_choice (MAYFLY_PICKER (editor->beside), reading.mixed[0] ? NULL : number,
                             reading.mixed[0] ? _ ("Mixed") : label, NULL);
}

const MayflyFieldEditorKind mayfly_layer_editor = { sizeof (MayflyFieldEditor), build_picker, refresh_picker };

/* A set, which is whole while it is absent */

static guint32
get_whole_set (const SetEditor *self)
{
  return G_MAXUINT32 >> (LAYERS - self->count);
}

static guint32
read_set (SetEditor *self, MayflyKey key)
{
  MayflyFieldEditor *editor = &self->base;
  JsonNode *json = mayfly_document_get (editor->document, key, editor->path);
  guint32 set = 0;
  MfValue item;

  if (json == NULL || !JSON_NODE_HOLDS_ARRAY (json))
    return get_whole_set (self);

  for (guint i = 0; i < json_array_get_length (json_node_get_array (json)); i++)
    if (mf_field_read (editor->field->item, json_array_get_element (json_node_get_array (json), i), &item))
      set |= 1u << (guint) item.numbers[0];
  return set;
}

/* Switches the items in @mask, and leaves each node its others. */
static void
switch_items (SetEditor *self, guint32 mask, gboolean on)
{
  MayflyFieldEditor *editor = &self->base;
  const MfChoice *choices = editor->field->item->choices;
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      guint32 set = (read_set (self, keys[i]) & ~mask) | (on ? mask : 0);
      g_autoptr (JsonArray) list = json_array_new ();

      for (int item = 0; item < self->count; item++)
        if (set & (1u << item) && choices != NULL)
          json_array_add_string_element (list, choices[item].keyword);
        else if (set & (1u << item))
          json_array_add_int_element (list, item);

      if (set == get_whole_set (self))
        mayfly_document_reset (editor->document, keys[i], editor->path);
      else
        mayfly_document_set (editor->document, keys[i], editor->path, json_node_init_array (json_node_alloc (), list));
    }
  mayfly_field_editor_end (editor);
}

static void
on_item_clicked (SetEditor *self, GtkWidget *button)
{
  for (int item = 0; item < self->count; item++)
    if (button == self->buttons[item])
      switch_items (self, 1u << item, gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)));
}

static void
on_all_clicked (SetEditor *self)
{
  switch_items (self, get_whole_set (self), TRUE);
}

static void
on_none_clicked (SetEditor *self)
{
  switch_items (self, get_whole_set (self), FALSE);
}

static void
add_button (MayflyFieldEditor *editor, const char *label, GCallback clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  g_signal_connect_swapped (button, "clicked", clicked, editor);
  gtk_box_append (GTK_BOX (editor->beside), button);
}

static void
build (MayflyFieldEditor *editor)
{
  SetEditor *self = (SetEditor *) editor;
  const MfChoice *choices = editor->field->item->choices;

  editor->beside = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, NULL);
  add_button (editor, C_ ("layers", "All"), G_CALLBACK (on_all_clicked));
  add_button (editor, C_ ("layers", "None"), G_CALLBACK (on_none_clicked));

  editor->below = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 2, "row-spacing", 2, NULL);
  gtk_widget_add_css_class (editor->below, "layers");
  for (; choices != NULL ? choices[self->count].keyword != NULL : self->count < LAYERS; self->count++)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new (""), NULL);

      self->buttons[self->count] = button;
      g_signal_connect_data (button, "clicked", G_CALLBACK (on_item_clicked), self, NULL,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      gtk_grid_attach (GTK_GRID (editor->below), button, self->count % COLUMNS, self->count / COLUMNS, 1, 1);
    }
}

static const char *
get_item_name (SetEditor *self, int item)
{
  const MfChoice *choices = self->base.field->item->choices;

  return choices != NULL ? _ (choices[item].label) : get_layer_name (&self->base, item);
}

/* Gives an item its text and its place, which is counted in columns from the start of the grid. */
static void
show_item (SetEditor *self, int item, int place)
{
  GtkWidget *button = self->buttons[item];
  GtkLabel *label = GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)));
  const char *name = get_item_name (self, item);
  g_autofree char *number = g_strdup_printf ("%d", item);
  g_autofree char *described = name != NULL ? g_strdup (name) : describe_layer (&self->base, item);

  mayfly_label_update (label, name ?: number);
  gtk_label_set_ellipsize (label, name != NULL ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, described, -1);
  g_object_set (gtk_layout_manager_get_layout_child (gtk_widget_get_layout_manager (self->base.below), button),
                "column", place % COLUMNS, "row", place / COLUMNS, "column-span", name != NULL ? NAME_COLUMNS : 1,
                NULL);
}

/* Those with names come first, on rows of their own. */
static void
arrange_items (SetEditor *self)
{
  int place = 0;

  for (int named = 1; named >= 0; named--, place = (place + COLUMNS - 1) / COLUMNS * COLUMNS)
    for (int item = 0; item < self->count; item++)
      if ((get_item_name (self, item) != NULL) == named)
        {
          show_item (self, item, place);
          place += named ? NAME_COLUMNS : 1;
        }
}

static void
refresh (MayflyFieldEditor *editor)
{
  SetEditor *self = (SetEditor *) editor;
  guint32 in_all = G_MAXUINT32;
  guint32 in_any = 0;
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (editor->subject, &count);

  for (guint i = 0; i < count; i++)
    {
      guint32 set = read_set (self, keys[i]);

      in_all &= set;
      in_any |= set;
    }

  arrange_items (self);
  for (int item = 0; item < self->count; item++)
    {
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->buttons[item]), (in_all >> item) & 1);
      mayfly_widget_set_css_class (self->buttons[item], "mixed", ((in_any & ~in_all) >> item) & 1);
    }
}

const MayflyFieldEditorKind mayfly_set_editor = { sizeof (SetEditor), build, refresh };
