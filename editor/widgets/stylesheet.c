/* The look of widgets. */

#include "widgets/stylesheet.h"

void
mayfly_stylesheet_ensure (GtkWidget *widget, const char *resource_path)
{
  GdkDisplay *display = gtk_widget_get_display (widget);

  if (g_object_get_data (G_OBJECT (display), resource_path) != NULL)
    return;

  GtkCssProvider *provider = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (provider, resource_path);
  gtk_style_context_add_provider_for_display (display, GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_set_data_full (G_OBJECT (display), resource_path, provider, g_object_unref);
}

void
mayfly_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present)
{
  if (present == gtk_widget_has_css_class (widget, name))
    return;
  if (present)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
mayfly_widget_set_alert (GtkWidget *widget, const char *style)
{
  gboolean is_error = g_strcmp0 (style, "error") == 0;

  if (GTK_IS_IMAGE (widget) && is_error != gtk_widget_has_css_class (widget, "error"))
    gtk_image_set_from_icon_name (GTK_IMAGE (widget), is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  mayfly_widget_set_css_class (widget, "warning", g_strcmp0 (style, "warning") == 0);
  mayfly_widget_set_css_class (widget, "error", is_error);
}

void
mayfly_label_update (GtkLabel *label, const char *text)
{
  if (!g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}
