/* The settings of a bake or a film. */

#include "app/showing-form.h"

/* In the order of the template's list. */
static const int heights[] = { 360, 720, 1080, 2160 };

struct _MayflyShowingForm
{
  AdwBin parent_instance;

  MayflyShowingKind kind;

  GtkDropDown *format, *size;
  GtkSpinButton *start, *seconds, *fps;
  GtkSwitch *as_seen, *annotated;
};

G_DEFINE_FINAL_TYPE (MayflyShowingForm, mayfly_showing_form, ADW_TYPE_BIN)

static void
bound_fps (MayflyShowingForm *self)
{
  gtk_spin_button_set_range (
      self->fps, 1, gtk_drop_down_get_selected (self->format) == MAYFLY_FILM_GIF ? MAYFLY_GIF_MAX_FPS : MF_MAX_FPS);
}

GtkWidget *
mayfly_showing_form_new (const MayflyShowing *showing)
{
  MayflyShowingForm *self = g_object_new (MAYFLY_TYPE_SHOWING_FORM, NULL);
  const gpointer of_film[] = { self->format, self->start, self->size, self->as_seen, self->annotated };

  self->kind = showing->kind;
  for (gsize i = 0; i < G_N_ELEMENTS (of_film) && showing->kind != MAYFLY_SHOWING_FILM; i++)
    gtk_widget_hide (gtk_widget_get_ancestor (of_film[i], GTK_TYPE_LIST_BOX_ROW));

  gtk_drop_down_set_selected (self->format, showing->format);
  bound_fps (self);
  gtk_spin_button_set_range (self->start, 0, MF_MAX_SHOWN_SECONDS);
  gtk_spin_button_set_range (self->seconds, 0.1, MF_MAX_SHOWN_SECONDS);
  gtk_spin_button_set_value (self->start, showing->start);
  gtk_spin_button_set_value (self->seconds, showing->seconds);
  gtk_spin_button_set_value (self->fps, showing->fps);
  for (guint i = 0; i < G_N_ELEMENTS (heights); i++)
    if (heights[i] == showing->height)
      gtk_drop_down_set_selected (self->size, i);
  gtk_switch_set_active (self->as_seen, showing->as_seen);
  gtk_switch_set_active (self->annotated, showing->annotated);
  return GTK_WIDGET (self);
}

static double
read_number (GtkSpinButton *button)
{
  gtk_spin_button_update (button);
  return gtk_spin_button_get_value (button);
}

MayflyShowing
mayfly_showing_form_read (MayflyShowingForm *self)
{
  return (MayflyShowing){
    .kind = self->kind,
    .seconds = read_number (self->seconds),
    .fps = (int) lround (read_number (self->fps)),
    .format = gtk_drop_down_get_selected (self->format),
    .start = read_number (self->start),
    .height = heights[gtk_drop_down_get_selected (self->size)],
    .annotated = gtk_switch_get_active (self->annotated),
    .as_seen = gtk_switch_get_active (self->as_seen),
  };
}

static void
mayfly_showing_form_class_init (MayflyShowingFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/showing-form.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, format);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, size);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, start);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, seconds);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, fps);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, as_seen);
  gtk_widget_class_bind_template_child (widget_class, MayflyShowingForm, annotated);
  gtk_widget_class_bind_template_callback (widget_class, bound_fps);
}

static void
mayfly_showing_form_init (MayflyShowingForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
