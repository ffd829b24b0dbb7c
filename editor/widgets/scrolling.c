/* Brings a widget into view. */

#include "widgets/scrolling.h"

#define MARGIN 12

/* Tick callbacks come before a frame's layout, so the second is the first to see it. */
static gboolean
scroll_on_second_tick (GtkWidget *widget, GdkFrameClock *clock, void *user_data)
{
  int *ticks = user_data;
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (++*ticks < 2)
    return G_SOURCE_CONTINUE;
  if (viewport != NULL && gtk_widget_get_mapped (widget)
      && gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), bounds.origin.y - MARGIN,
                               bounds.origin.y + bounds.size.height + MARGIN);
  return G_SOURCE_REMOVE;
}

void
mayfly_scroll_into_view (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, scroll_on_second_tick, g_new0 (int, 1), g_free);
}
