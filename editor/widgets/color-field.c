/* A colour to pick or to type. */

#include "config.h"

#include "widgets/color-field.h"

#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

struct _MayflyColorField
{
  GtkBox parent_instance;

  GtkWidget *swatch;
  GtkWidget *entry;
  char shown[sizeof "#rrggbb"];
  gboolean typed; /* the text is the user's, and not yet entered */
};

static guint entered_signal, refused_signal, retried_signal;

G_DEFINE_FINAL_TYPE (MayflyColorField, mayfly_color_field, GTK_TYPE_BOX)

static void
on_changed (MayflyColorField *self)
{
  self->typed = TRUE;
  g_signal_emit (self, retried_signal, 0);
}

static void
drop_typed (MayflyColorField *self)
{
  self->typed = FALSE;
  g_signal_handlers_block_by_func (self->entry, on_changed, self);
  if (!g_str_equal (self->shown, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), self->shown);
  g_signal_handlers_unblock_by_func (self->entry, on_changed, self);
}

static void
on_activate (MayflyColorField *self)
{
  if (!self->typed)
    return;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autofree char *marked = g_strconcat ("#", text, NULL);
  GdkRGBA color;

  if (*text == '\0' || gdk_rgba_parse (&color, text) || gdk_rgba_parse (&color, marked))
    {
      drop_typed (self);
      g_signal_emit (self, entered_signal, 0, *text != '\0' ? &color : NULL);
      return;
    }

  g_autofree char *reason = g_strdup_printf (_ ("“%s” is not a colour. Write one as #rrggbb."), text);

  g_signal_emit (self, refused_signal, 0, reason);
  gtk_widget_error_bell (self->entry);
}

void
mayfly_color_field_commit (MayflyColorField *self)
{
  on_activate (self);
  if (self->typed)
    drop_typed (self);
}

static gboolean
on_key_pressed (MayflyColorField *self, guint key)
{
  if (key != GDK_KEY_Escape || !self->typed)
    return GDK_EVENT_PROPAGATE;
  drop_typed (self);
  g_signal_emit (self, retried_signal, 0);
  return GDK_EVENT_STOP;
}

static void
on_color_set (MayflyColorField *self)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->swatch), &color);
  g_signal_emit (self, entered_signal, 0, &color);
}

static gboolean
mayfly_color_field_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (MAYFLY_COLOR_FIELD (widget)->entry);
}

static void
mayfly_color_field_class_init (MayflyColorFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  widget_class->grab_focus = mayfly_color_field_grab_focus;
  entered_signal =
      g_signal_new ("color-entered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, GDK_TYPE_RGBA);
  refused_signal =
      g_signal_new ("refused", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  retried_signal = g_signal_new ("retried", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "colorfield");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/widgets/color-field.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyColorField, swatch);
  gtk_widget_class_bind_template_child (widget_class, MayflyColorField, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_color_set);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, mayfly_color_field_commit);
}

static void
mayfly_color_field_init (MayflyColorField *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_WIDGETS_STYLESHEET);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (self->swatch)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Choose a Colour"), -1);
}

GtkWidget *
mayfly_color_field_new (const char *name)
{
  MayflyColorField *self = g_object_new (MAYFLY_TYPE_COLOR_FIELD, NULL);

  gtk_color_button_set_title (GTK_COLOR_BUTTON (self->swatch), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return GTK_WIDGET (self);
}

void
mayfly_color_field_show (MayflyColorField *self, GdkRGBA color, const char *placeholder)
{
  g_return_if_fail (MAYFLY_IS_COLOR_FIELD (self));

  g_snprintf (self->shown, placeholder == NULL ? sizeof self->shown : 1, "#%02x%02x%02x",
              (guint8) lroundf (color.red * 255), (guint8) lroundf (color.green * 255),
              (guint8) lroundf (color.blue * 255));
  if (g_strcmp0 (placeholder ?: "", gtk_entry_get_placeholder_text (GTK_ENTRY (self->entry))) != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), placeholder ?: "");
  if (!self->typed)
    drop_typed (self);
  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->swatch), &color);
  mayfly_widget_set_css_class (self->swatch, "dim-label", placeholder != NULL);
}
