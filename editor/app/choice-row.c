/* A row of a popover's list. An AdwActionRow would take the texts for markup, and warns about very short ones. */

#include "app/choice-row.h"

GtkWidget *
mayfly_choice_row_new (const char *icon_name, const char *title, const char *detail)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/app/choice-row.ui");
  GtkWidget *row = gtk_list_box_row_new ();

  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_builder_get_object (builder, "icon")), icon_name);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), title);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "detail")), detail);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), GTK_WIDGET (gtk_builder_get_object (builder, "content")));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail, -1);
  return row;
}
