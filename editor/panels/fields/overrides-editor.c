/* Lists what an instance overrides. Each line leads to that field of the copy, where it is edited. */

#include "config.h"

#include "panels/fields/field-editor-private.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define FIRST_SHOWN 8
#define MORE_SHOWN 50

typedef struct
{
  MayflyFieldEditor base;
  GtkWidget *more;
  GPtrArray *lines; /* buttons; those after the first `count` are hidden */
  guint count, most;
} OverridesEditor;

static void
on_line_clicked (OverridesEditor *self, GObject *line)
{
  mayfly_selection_reveal (mayfly_subject_get_selection (self->base.subject),
                           GPOINTER_TO_UINT (g_object_get_data (line, "key")), g_object_get_data (line, "path"));
}

static GtkWidget *
get_line (OverridesEditor *self, guint index)
{
  if (index == self->lines->len)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
      GtkWidget *line =
          g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "focus-on-click", FALSE, NULL);

      g_signal_connect_swapped (line, "clicked", G_CALLBACK (on_line_clicked), self);
      gtk_widget_insert_before (line, self->base.below, self->more);
      g_ptr_array_add (self->lines, line);
    }
  return self->lines->pdata[index];
}

static void
list_value (OverridesEditor *self, const char *source_id, const char *path, const char *field_label)
{
  MayflyDocument *document = self->base.document;

  if (self->count++ >= self->most)
    return;

  const char *instance_id = mayfly_document_get_id (document, mayfly_subject_get_first (self->base.subject));
  g_autofree char *id = g_strconcat (instance_id ?: "", "/", source_id, NULL);
  MayflyKey key = mayfly_document_look_up (document, id);
  GtkWidget *line = get_line (self, self->count - 1);
  /* Translators: a node's name, and the label of one of its fields. */
  g_autofree char *text =
      g_strdup_printf (C_ ("override", "%s: %s"),
                       key != MAYFLY_NO_KEY ? mayfly_document_get_label (document, key) : source_id, field_label);

  mayfly_label_update (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (line))), text);
  gtk_widget_set_sensitive (line, key != MAYFLY_NO_KEY);
  g_object_set_data (G_OBJECT (line), "key", GUINT_TO_POINTER (key));
  g_object_set_data_full (G_OBJECT (line), "path", g_strdup (path), g_free);
}

static void
list_patch (OverridesEditor *self, const char *source_id, const MfField *object, JsonNode *patch, const char *prefix)
{
  for (const MfField *member = object->members; JSON_NODE_HOLDS_OBJECT (patch) && member->key != NULL; member++)
    {
      JsonNode *value = json_object_get_member (json_node_get_object (patch), member->key); /* even a `null` */
      g_autofree char *path = g_strconcat (prefix, *prefix != '\0' ? "/" : "", member->key, NULL);

      if (value != NULL && member->type == MF_FIELD_OBJECT && JSON_NODE_HOLDS_OBJECT (value))
        list_patch (self, source_id, member, value, path);
      else if (value != NULL)
        list_value (self, source_id, path, _ (member->label));
    }
}

static void
refresh (MayflyFieldEditor *editor)
{
  OverridesEditor *self = (OverridesEditor *) editor;
  gboolean mixed;
  JsonNode *patches = mayfly_subject_get (editor->subject, editor->path, &mixed);
  g_autoptr (GList) ids = !mixed && patches != NULL && JSON_NODE_HOLDS_OBJECT (patches)
                              ? json_object_get_members (json_node_get_object (patches))
                              : NULL;

  self->count = 0;
  for (GList *id = ids; id != NULL; id = id->next)
    list_patch (self, id->data, mf_node_field (), json_object_get_member (json_node_get_object (patches), id->data),
                "");
  for (guint i = 0; i < self->lines->len; i++)
    gtk_widget_set_visible (self->lines->pdata[i], i < self->count);
  gtk_widget_set_visible (self->more, self->count > self->most);
  mayfly_label_update (GTK_LABEL (editor->beside), mixed              ? _ ("Mixed")
                                                   : self->count == 0 ? _ ("Edit a copy to make one")
                                                                      : "");
}

static void
on_more (OverridesEditor *self)
{
  self->most += MORE_SHOWN;
  refresh (&self->base);
}

static void
build (MayflyFieldEditor *editor)
{
  OverridesEditor *self = (OverridesEditor *) editor;

  self->lines = g_ptr_array_new ();
  self->most = FIRST_SHOWN;
  self->more = gtk_button_new_with_label (_ ("Show More"));
  editor->beside = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  editor->below = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (editor->beside, "dim-label");
  gtk_widget_add_css_class (editor->below, "overrides");
  gtk_box_append (GTK_BOX (editor->below), self->more);
  g_signal_connect_swapped (self->more, "clicked", G_CALLBACK (on_more), self);
}

static void
clear (MayflyFieldEditor *editor)
{
  g_ptr_array_unref (((OverridesEditor *) editor)->lines);
}

const MayflyFieldEditorKind mayfly_overrides_editor = { sizeof (OverridesEditor), build, refresh, NULL, clear };
