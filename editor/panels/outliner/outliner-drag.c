/* Dragging the outliner's lines. What is dragged is the selection. */

#include "config.h"

#include "panels/outliner/outliner-drag.h"

#include "document/structure.h"
#include "panels/outliner/outliner-row.h"

#include <glib/gi18n.h>

/* The part of a row, at its top and at its bottom, that means beside it and not into it. */
#define EDGE 0.28

#define SCROLL_MARGIN 28
#define SCROLL_MILLISECONDS 30

typedef struct
{
  GtkListView *list; /* which owns this */
  MayflyOutline *outline;
  MayflySelection *selection;
  MayflyDocument *document;

  GtkWidget *marked; /* the line that shows where the drop would go; weak */
  const char *marked_style;
  double y;
  guint scroller;
} Dragging;

typedef struct
{
  MayflyKey parent;
  int index;
  MayflyOutlinerRow *row;
  const char *style;
} Spot;

static Spot
find_spot (Dragging *self)
{
  GtkWidget *list = GTK_WIDGET (self->list);
  MayflyOutlinerRow *row = mayfly_outliner_row_pick (self->list, gtk_widget_get_width (list) / 2.0, self->y);
  graphene_rect_t bounds;
  guint child_count;

  if (row == NULL || !gtk_widget_compute_bounds (GTK_WIDGET (row), list, &bounds))
    return (Spot){ MAYFLY_LEVEL_KEY, -1, mayfly_outliner_row_find (self->list, MAYFLY_LEVEL_KEY), "drop-into" };

  MayflyKey key = mayfly_outliner_row_get_key (row);
  MayflyKey parent = mayfly_document_get_parent (self->document, key);
  int index = mayfly_document_get_index (self->document, key);
  double part = (self->y - bounds.origin.y) / bounds.size.height;

  mayfly_document_get_children (self->document, key, &child_count);
  if (part < EDGE && key != MAYFLY_LEVEL_KEY)
    return (Spot){ parent, index, row, "drop-before" };
  if (part <= 1 - EDGE)
    return (Spot){ key, -1, row, "drop-into" };
  if (key == MAYFLY_LEVEL_KEY || (child_count > 0 && mayfly_outline_get_expanded (self->outline, key)))
    return (Spot){ key, 0, row, "drop-after" };
  return (Spot){ parent, index + 1, row, "drop-after" };
}

static void
mark (Dragging *self, MayflyOutlinerRow *row, const char *style)
{
  if (self->marked != NULL)
    gtk_widget_remove_css_class (self->marked, self->marked_style);
  g_set_weak_pointer (&self->marked, row != NULL ? gtk_widget_get_parent (GTK_WIDGET (row)) : NULL);
  self->marked_style = style;
  if (self->marked != NULL)
    gtk_widget_add_css_class (self->marked, style);
}

static gboolean
show_spot (Dragging *self)
{
  Spot spot = find_spot (self);
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);
  gboolean allowed = mayfly_document_can_move_nodes (self->document, keys, count, spot.parent, NULL);

  mark (self, allowed ? spot.row : NULL, spot.style);
  return allowed;
}

static gboolean
scroll_at_edges (gpointer user_data)
{
  Dragging *self = user_data;
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list));
  double step =
      self->y - CLAMP (self->y, SCROLL_MARGIN, gtk_widget_get_height (GTK_WIDGET (self->list)) - SCROLL_MARGIN);

  if (step != 0)
    {
      show_spot (self);
      gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + step);
    }
  return G_SOURCE_CONTINUE;
}

static GdkDragAction
on_motion (Dragging *self, double x, double y)
{
  self->y = y;
  if (self->scroller == 0)
    self->scroller = g_timeout_add (SCROLL_MILLISECONDS, scroll_at_edges, self);
  return show_spot (self) ? GDK_ACTION_MOVE : 0;
}

static void
on_leave (Dragging *self)
{
  g_clear_handle_id (&self->scroller, g_source_remove);
  mark (self, NULL, NULL);
}

/* Another window's nodes come by copy and paste. */
static gboolean
on_accept (Dragging *self, GdkDrop *drop)
{
  GdkDrag *drag = gdk_drop_get_drag (drop);
  return drag != NULL && g_object_get_data (G_OBJECT (drag), "outliner") == self;
}

static gboolean
on_drop (Dragging *self, const GValue *value, double x, double y)
{
  g_autoptr (GError) error = NULL;
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);
  gboolean exact;

  self->y = y;
  on_leave (self);

  Spot spot = find_spot (self);
  if (!mayfly_document_move_nodes (self->document, keys, count, spot.parent, spot.index, &exact, &error))
    gtk_widget_activate_action (GTK_WIDGET (self->list), "win.tell", "s", error->message);
  else if (!exact)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "win.tell", "s", mayfly_get_inexact_move_message ());
  return error == NULL;
}

static GdkContentProvider *
on_prepare (Dragging *self, double x, double y)
{
  MayflyOutlinerRow *row = mayfly_outliner_row_pick (self->list, x, y);
  MayflyKey key = row != NULL ? mayfly_outliner_row_get_key (row) : MAYFLY_NO_KEY;

  if (key <= MAYFLY_LEVEL_KEY || GTK_IS_EDITABLE (gtk_widget_get_focus_child (GTK_WIDGET (row))))
    return NULL;
  if (!mayfly_selection_contains (self->selection, key))
    mayfly_selection_select (self->selection, key);
  return gdk_content_provider_new_typed (MAYFLY_TYPE_SELECTION, self->selection);
}

static void
on_drag_begin (Dragging *self, GdkDrag *drag)
{
  const int clear_of_pointer = -12;
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);
  g_autofree char *several = g_strdup_printf (ngettext ("%u node", "%u nodes", count), count);
  GtkWidget *label = gtk_label_new (count == 1 ? mayfly_document_get_label (self->document, keys[0]) : several);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 24);
  gtk_widget_add_css_class (label, "outliner-dragged");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), label);
  gdk_drag_set_hotspot (drag, clear_of_pointer, clear_of_pointer);
  g_object_set_data (G_OBJECT (drag), "outliner", self);
}

static void
dragging_free (gpointer user_data)
{
  Dragging *self = user_data;

  on_leave (self);
  g_object_unref (self->outline);
  g_free (self);
}

void
mayfly_outliner_enable_dragging (GtkListView *list, MayflyOutline *outline)
{
  Dragging *self = g_new0 (Dragging, 1);
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (MAYFLY_TYPE_SELECTION, GDK_ACTION_MOVE);

  self->list = list;
  self->outline = g_object_ref (outline);
  self->selection = mayfly_outline_get_selection (outline);
  self->document = mayfly_selection_get_document (self->selection);
  g_object_set_data_full (G_OBJECT (list), "dragging", self, dragging_free);

  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_prepare), self);
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (source, "drag-end", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (list), GTK_EVENT_CONTROLLER (source));

  g_signal_connect_swapped (target, "accept", G_CALLBACK (on_accept), self);
  g_signal_connect_swapped (target, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (list), GTK_EVENT_CONTROLLER (target));
}
