/* Says how many shapes a canvas shows, by phase, and how fast it is drawing. */

#include "config.h"

#include "viewport/status-line.h"

#include <glib/gi18n.h>

#define PERIOD_MILLISECONDS 250

struct _MayflyStatusLine
{
  GtkWidget parent_instance;

  GtkWidget *label;
  MayflyCanvas *canvas;
  gboolean outdated;
  guint source;
};

G_DEFINE_FINAL_TYPE (MayflyStatusLine, mayfly_status_line, GTK_TYPE_WIDGET)

G_GNUC_PRINTF (3, 4)
static void
append_item (GString *markup, const MfColor *key, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *escaped = g_markup_escape_text (text, -1);

  if (markup->len > 0)
    g_string_append (markup, key != NULL ? "   " : "  ·  ");
  if (key != NULL)
    mayfly_append_color_key (markup, *key);
  g_string_append (markup, escaped);
}

static void
show (MayflyStatusLine *self)
{
  const MayflyFrame *frame = self->canvas != NULL ? mayfly_canvas_get_frame (self->canvas) : NULL;
  const MfColor *keys = mayfly_palette_get_current ()->phases;
  g_autoptr (GString) markup = g_string_new (NULL);

  if (frame == NULL)
    return;

  const MfCounts *counts = &frame->counts;
  double rate = mayfly_canvas_get_frame_rate (self->canvas);
  guint thinning = mayfly_canvas_get_thinning (self->canvas);

  append_item (markup, NULL, ngettext ("%'u shape", "%'u shapes", counts->population), counts->population);
  if (thinning > 0)
    /* Translators: there are too many shapes to draw them all. */
    append_item (markup, NULL, _ ("1 in %u drawn"), 1u << thinning);
  append_item (markup, &keys[MF_PHASE_GROWING], ngettext ("%'u growing", "%'u growing", counts->growing),
               counts->growing);
  append_item (markup, &keys[MF_PHASE_ADULT], ngettext ("%'u adult", "%'u adult", counts->adult), counts->adult);
  append_item (markup, &keys[MF_PHASE_DYING], ngettext ("%'u dying", "%'u dying", counts->dying), counts->dying);
  if (rate > 0)
    append_item (markup, NULL, _ ("%.0f fps"), rate);
  if (!g_str_equal (markup->str, gtk_label_get_label (GTK_LABEL (self->label))))
    gtk_label_set_markup (GTK_LABEL (self->label), markup->str);
}

/* It goes on until it has shown a still canvas, and then stops: a paused editor has no timer. */
static gboolean
on_timeout (gpointer data)
{
  MayflyStatusLine *self = data;
  gboolean moving = self->outdated || (self->canvas != NULL && mayfly_canvas_get_frame_rate (self->canvas) > 0);

  show (self);
  self->outdated = FALSE;
  if (!moving)
    self->source = 0;
  return moving;
}

void
mayfly_status_line_update (MayflyStatusLine *self, MayflyCanvas *canvas)
{
  g_set_weak_pointer (&self->canvas, canvas);
  self->outdated = TRUE;
  if (self->source == 0)
    {
      show (self);
      self->source = g_timeout_add (PERIOD_MILLISECONDS, on_timeout, self);
    }
}

static void
mayfly_status_line_dispose (GObject *object)
{
  MayflyStatusLine *self = MAYFLY_STATUS_LINE (object);

  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_weak_pointer (&self->canvas);
  g_clear_pointer (&self->label, gtk_widget_unparent);

  G_OBJECT_CLASS (mayfly_status_line_parent_class)->dispose (object);
}

static void
mayfly_status_line_class_init (MayflyStatusLineClass *class)
{
  G_OBJECT_CLASS (class)->dispose = mayfly_status_line_dispose;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (class), GTK_TYPE_BIN_LAYOUT);
}

static void
mayfly_status_line_init (MayflyStatusLine *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_set_parent (self->label, GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (show), self,
                           G_CONNECT_SWAPPED);
}
