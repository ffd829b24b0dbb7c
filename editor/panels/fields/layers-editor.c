/* Edits a list of layers as a grid of switches. */

#include "config.h"

#include "panels/fields/field-editor-private.h"

#include "document/edits.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define LAYERS 32
#define COLUMNS 8

typedef struct
{
  MayflyFieldEditor base;
  GtkWidget *buttons[LAYERS];
} LayersEditor;

static guint32
read_layers (MayflyFieldEditor *editor, MayflyKey key)
{
  JsonNode *json = mayfly_document_get (editor->document, key, editor->path);
  guint32 layers = 0;
  MfValue layer;

  if (json == NULL || !JSON_NODE_HOLDS_ARRAY (json))
    return G_MAXUINT32;
  for (guint i = 0; i < json_array_get_length (json_node_get_array (json)); i++)
    if (mf_field_read (editor->field->item, json_array_get_element (json_node_get_array (json), i), &layer))
      layers |= 1u << (guint) layer.numbers[0];
  return layers;
}

/* Switches the layers in @mask, and leaves each node its others. */
static void
switch_layers (MayflyFieldEditor *editor, guint32 mask, gboolean on)
{
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    {
      guint32 layers = (read_layers (editor, keys[i]) & ~mask) | (on ? mask : 0);
      g_autoptr (JsonArray) list = json_array_new ();

      for (int layer = 0; layer < LAYERS; layer++)
        if (layers & (1u << layer))
          json_array_add_int_element (list, layer);
      if (layers == G_MAXUINT32)
        mayfly_document_reset (editor->document, keys[i], editor->path);
      else
        mayfly_document_set (editor->document, keys[i], editor->path, json_node_init_array (json_node_alloc (), list));
    }
  mayfly_field_editor_end (editor);
}

static void
on_layer_clicked (LayersEditor *self, GtkWidget *button)
{
  for (int layer = 0; layer < LAYERS; layer++)
    if (button == self->buttons[layer])
      switch_layers (&self->base, 1u << layer, gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)));
}

static void
on_all_clicked (MayflyFieldEditor *editor)
{
  switch_layers (editor, G_MAXUINT32, TRUE);
}

static void
on_none_clicked (MayflyFieldEditor *editor)
{
  switch_layers (editor, G_MAXUINT32, FALSE);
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
  LayersEditor *self = (LayersEditor *) editor;

  editor->beside = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 4, NULL);
  add_button (editor, C_ ("layers", "All"), G_CALLBACK (on_all_clicked));
  add_button (editor, C_ ("layers", "None"), G_CALLBACK (on_none_clicked));

  editor->below = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 2, "row-spacing", 2, NULL);
  gtk_widget_add_css_class (editor->below, "layers");
  for (int layer = 0; layer < LAYERS; layer++)
    {
      g_autofree char *number = g_strdup_printf ("%d", layer);
      g_autofree char *name = g_strdup_printf (_ ("Layer %d"), layer);
      GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new (number), NULL);

      self->buttons[layer] = button;
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
      g_signal_connect_data (button, "clicked", G_CALLBACK (on_layer_clicked), self, NULL,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      gtk_grid_attach (GTK_GRID (editor->below), button, layer % COLUMNS, layer / COLUMNS, 1, 1);
    }
}

static void
refresh (MayflyFieldEditor *editor)
{
  LayersEditor *self = (LayersEditor *) editor;
  guint32 in_all = G_MAXUINT32;
  guint32 in_any = 0;
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (editor->subject, &count);

  for (guint i = 0; i < count; i++)
    {
      guint32 layers = read_layers (editor, keys[i]);

      in_all &= layers;
      in_any |= layers;
    }
  for (int layer = 0; layer < LAYERS; layer++)
    {
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->buttons[layer]), (in_all >> layer) & 1);
      mayfly_widget_set_css_class (self->buttons[layer], "mixed", ((in_any & ~in_all) >> layer) & 1);
    }
}

const MayflyFieldEditorKind mayfly_layers_editor = { sizeof (LayersEditor), build, refresh };
