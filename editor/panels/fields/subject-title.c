/* The heading of a panel. */

#include "config.h"

#include "panels/fields/subject-title.h"

#include "document/linked.h"
#include "document/node-types.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

struct _MayflySubjectTitle
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *name;
  GtkLabel *kind;
};

G_DEFINE_FINAL_TYPE (MayflySubjectTitle, mayfly_subject_title, GTK_TYPE_BOX)

static void
mayfly_subject_title_class_init (MayflySubjectTitleClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/fields/subject-title.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflySubjectTitle, icon);
  gtk_widget_class_bind_template_child (widget_class, MayflySubjectTitle, name);
  gtk_widget_class_bind_template_child (widget_class, MayflySubjectTitle, kind);
}

static void
mayfly_subject_title_init (MayflySubjectTitle *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
mayfly_subject_title_show (MayflySubjectTitle *self, MayflySubject *subject)
{
  MayflyDocument *document = mayfly_subject_get_document (subject);
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (subject, &count);
  MfNodeType type = mayfly_document_get_node_type (document, keys[0]);
  gboolean is_level = keys[0] == MAYFLY_LEVEL_KEY;
  gboolean one_type = mayfly_subject_get_types (subject) == MF_TYPE_BIT (type);
  g_autofree char *name = is_level    ? mayfly_document_dup_title (document)
                          : count > 1 ? g_strdup_printf (ngettext ("%u node", "%u nodes", count), count)
                                      : g_strdup (mayfly_document_get_label (document, keys[0]));
  const char *icon_name = one_type ? mayfly_node_type_get_icon_name (type) : NULL;
  const char *kind = is_level ? _ ("Level")
                     : count == 1 && mayfly_document_get_instance (document, keys[0]) != MAYFLY_NO_KEY
                         ? _ ("Linked Copy")
                     : one_type ? mayfly_node_type_get_label (type)
                                : _ ("Shared settings");

  if (g_strcmp0 (icon_name, gtk_image_get_icon_name (self->icon)) != 0)
    g_object_set (self->icon, "icon-name", icon_name, "visible", one_type, NULL);
  mayfly_label_update (self->name, name);
  /* A new node is named after its type, which need not be said twice. */
  mayfly_label_update (self->kind, g_str_has_prefix (name, kind) ? "" : kind);
}
