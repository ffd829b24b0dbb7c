/* A titled section that folds away. */

#include "widgets/fold.h"

#include "widgets/scrolling.h"
#include "widgets/stylesheet.h"

struct _MayflyFold
{
  GtkBox parent_instance;

  GtkBox *header;
  GtkWidget *button;
  GtkImage *arrow;
  GtkLabel *title;
  GtkWidget *alert;
  GtkWidget *content;
};

enum
{
  PROP_EXPANDED = 1,
};

static GParamSpec *expanded_property;

G_DEFINE_FINAL_TYPE (MayflyFold, mayfly_fold, GTK_TYPE_BOX)

static void
on_clicked (MayflyFold *self)
{
  mayfly_fold_set_expanded (self, !mayfly_fold_get_expanded (self));
  if (mayfly_fold_get_expanded (self))
    mayfly_scroll_into_view (GTK_WIDGET (self));
}

static void
mayfly_fold_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, mayfly_fold_get_expanded (MAYFLY_FOLD (object)));
}

static void
mayfly_fold_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  mayfly_fold_set_expanded (MAYFLY_FOLD (object), g_value_get_boolean (value));
}

static void
mayfly_fold_class_init (MayflyFoldClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = mayfly_fold_get_property;
  object_class->set_property = mayfly_fold_set_property;
  expanded_property = g_param_spec_boolean ("expanded", NULL, NULL, FALSE,
                                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, PROP_EXPANDED, expanded_property);

  gtk_widget_class_set_css_name (widget_class, "fold");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/widgets/fold.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, header);
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, button);
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, arrow);
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, alert);
  gtk_widget_class_bind_template_child (widget_class, MayflyFold, content);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
mayfly_fold_init (MayflyFold *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_WIDGETS_STYLESHEET);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
mayfly_fold_new (const char *title, const char *help)
{
  MayflyFold *self = g_object_new (MAYFLY_TYPE_FOLD, NULL);

  mayfly_fold_set_title (self, title);
  gtk_widget_set_tooltip_text (self->button, help);
  return GTK_WIDGET (self);
}

void
mayfly_fold_set_title (MayflyFold *self, const char *title)
{
  if (g_str_equal (title, gtk_label_get_text (self->title)))
    return;
  gtk_label_set_text (self->title, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

gboolean
mayfly_fold_get_expanded (MayflyFold *self)
{
  return gtk_widget_get_visible (self->content);
}

void
mayfly_fold_set_expanded (MayflyFold *self, gboolean expanded)
{
  g_return_if_fail (MAYFLY_IS_FOLD (self));

  if (expanded == mayfly_fold_get_expanded (self))
    return;
  gtk_widget_set_visible (self->content, expanded);
  gtk_image_set_from_icon_name (self->arrow, expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_STATE_EXPANDED, expanded, -1);
  g_object_notify_by_pspec (G_OBJECT (self), expanded_property);
}

GtkBox *
mayfly_fold_get_content (MayflyFold *self)
{
  return GTK_BOX (self->content);
}

void
mayfly_fold_add_suffix (MayflyFold *self, GtkWidget *suffix)
{
  gtk_box_append (self->header, suffix);
}

void
mayfly_fold_set_alert (MayflyFold *self, const char *style)
{
  gtk_widget_set_visible (self->alert, style != NULL);
  mayfly_widget_set_alert (self->alert, style);
}
