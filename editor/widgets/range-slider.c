/* A slider with two handles, for a range, or with one, for a number. */

#include "config.h"

#include "widgets/range-slider.h"

#include "widgets/number-text.h"
#include "widgets/slider-handle.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

#define HANDLE_SIZE MAYFLY_RANGE_HANDLE_SIZE
#define HEIGHT 18
#define KEY_DISTANCE 0.02

typedef struct
{
  gboolean active;
  gboolean undecided; /* it began on both handles, and its direction will choose */
  MayflyRangePart part;
  MayflyRange origin;
  MayflyRangeScale scale; /* kept, so that the track does not change under the pointer */
  double grip;            /* the place that moves with the pointer */
} Drag;

struct _MayflyRangeSlider
{
  GtkWidget parent_instance;

  GtkWidget *handles[2];
  GtkGesture *gesture;
  GArray *gradient;  /* GskColorStop */
  GdkRGBA bar_color; /* clear unless it is a bar */

  MayflyRangeScale scale;
  MayflyRange range;
  gboolean single;
  gboolean mixed[2];
  gboolean syncing;
  Drag drag;
};

enum
{
  MOVED,
  DRAG_BEGAN,
  DRAG_ENDED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (MayflyRangeSlider, mayfly_range_slider, GTK_TYPE_WIDGET)

static MayflyRangeScale
shown_scale (MayflyRangeSlider *self)
{
  return self->drag.active ? self->drag.scale : mayfly_range_scale_including (self->scale, self->range);
}

static gboolean
is_mirrored (MayflyRangeSlider *self)
{
  return gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
}

static gboolean
moves_whole (MayflyRangeSlider *self)
{
  return !self->single && !self->mixed[0] && !self->mixed[1];
}

/* The pixels from place 0 to place 1, negative from right to left. */
static double
travel (MayflyRangeSlider *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - HANDLE_SIZE, 1) * (is_mirrored (self) ? -1 : 1);
}

static double
x_at (MayflyRangeSlider *self, double place)
{
  return gtk_widget_get_width (GTK_WIDGET (self)) / 2.0 + (place - 0.5) * travel (self);
}

static double
place_of_end (MayflyRangeSlider *self, MayflyRangePart end)
{
  MayflyRangeScale scale = shown_scale (self);

  return mayfly_range_scale_place_of (&scale, self->range.end[end]);
}

static void
sync_handles (MayflyRangeSlider *self)
{
  MayflyRangeScale scale = shown_scale (self);

  self->syncing = TRUE;
  for (int end = 0; end < 2; end++)
    {
      double step = mayfly_range_scale_step (&scale, self->range.end[end], KEY_DISTANCE);

      gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (self->handles[end])), self->range.end[end],
                                scale.lower, scale.upper, step, 10 * step, 0);
    }
  self->syncing = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
move (MayflyRangeSlider *self, MayflyRangePart part, MayflyRange range)
{
  gboolean settles_mixed = part != MAYFLY_RANGE_WHOLE && self->mixed[part];

  if (self->single)
    range.end[MAYFLY_RANGE_HIGH] = range.end[MAYFLY_RANGE_LOW];
  if (!settles_mixed && range.end[0] == self->range.end[0] && range.end[1] == self->range.end[1])
    return;
  mayfly_range_slider_set_range (self, range);
  g_signal_emit (self, signals[MOVED], 0, part);
}

static void
move_end (MayflyRangeSlider *self, MayflyRange from, MayflyRangePart end, double value)
{
  MayflyRangeScale scale = shown_scale (self);

  move (self, end, mayfly_range_with_end (from, end, CLAMP (value, scale.lower, scale.upper), scale.wraps));
}

static void
end_drag (MayflyRangeSlider *self, gboolean keep)
{
  if (!self->drag.active)
    return;
  self->drag.active = FALSE;
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->gesture));
  if (!keep)
    self->range = self->drag.origin;
  sync_handles (self);
  g_signal_emit (self, signals[DRAG_ENDED], 0, keep);
}

static void
drag_by (MayflyRangeSlider *self, double offset_x)
{
  Drag *drag = &self->drag;
  double place = drag->grip + offset_x / travel (self);
  double value = mayfly_range_scale_value_at (&drag->scale, place);
  double step = mayfly_range_scale_step (&drag->scale, value, 2 / fabs (travel (self)));

  if (drag->undecided)
    {
      if (fabs (offset_x) < 2)
        return;
      drag->undecided = FALSE;
      drag->part = place > drag->grip ? MAYFLY_RANGE_HIGH : MAYFLY_RANGE_LOW;
      drag->grip = place_of_end (self, drag->part);
      gtk_widget_grab_focus (self->handles[drag->part]);
    }

  if (drag->part == MAYFLY_RANGE_WHOLE)
    {
      double shift = mayfly_number_snap (value - mayfly_range_scale_value_at (&drag->scale, drag->grip), step);
      move (self, drag->part, mayfly_range_shifted (drag->origin, shift, &drag->scale));
    }
  else
    move_end (self, drag->origin, drag->part, place > 0 && place < 1 ? mayfly_number_snap (value, step) : value);
}

static void
on_drag_begin (MayflyRangeSlider *self, double x, double y)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (self->gesture));
  double place = (x - x_at (self, 0)) / travel (self);
  double reach = (HANDLE_SIZE / 2.0 + 1) / fabs (travel (self));

  /* First, because a field that loses the focus may enter a value of this very range. */
  gtk_widget_grab_focus (self->handles[MAYFLY_RANGE_LOW]);
  gtk_gesture_set_state (self->gesture, GTK_EVENT_SEQUENCE_CLAIMED);

  double low = place_of_end (self, MAYFLY_RANGE_LOW);
  double high = place_of_end (self, MAYFLY_RANGE_HIGH);
  gboolean on_low = fabs (place - low) <= reach;
  gboolean on_high = fabs (place - high) <= reach;
  gboolean inside = low <= high ? place > low && place < high : place > low || place < high;
  gboolean high_is_nearer = low == high ? place > high : fabs (place - high) < fabs (place - low);
  Drag drag = { .active = TRUE, .origin = self->range, .scale = shown_scale (self), .grip = place };

  drag.part = high_is_nearer && !self->single ? MAYFLY_RANGE_HIGH : MAYFLY_RANGE_LOW;
  if (moves_whole (self) && ((modifiers & GDK_SHIFT_MASK) || (inside && !on_low && !on_high)))
    drag.part = MAYFLY_RANGE_WHOLE;
  else if (on_low || on_high)
    {
      drag.undecided = !self->single && fabs (high - low) < reach / 2;
      drag.grip = place_of_end (self, drag.part);
    }

  if (drag.part == MAYFLY_RANGE_HIGH)
    gtk_widget_grab_focus (self->handles[MAYFLY_RANGE_HIGH]);
  g_signal_emit (self, signals[DRAG_BEGAN], 0);
  self->drag = drag;
  if (drag.part != MAYFLY_RANGE_WHOLE && !on_low && !on_high)
    drag_by (self, 0);
}

static void
on_drag_update (MayflyRangeSlider *self, double offset_x, double offset_y)
{
  gboolean unmoved =
      offset_x == 0 && self->range.end[0] == self->drag.origin.end[0] && self->range.end[1] == self->drag.origin.end[1];

  if (self->drag.active && !unmoved)
    drag_by (self, offset_x);
}

static int
steps_for_key (MayflyRangeSlider *self, guint key)
{
  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_KP_Left:
      return is_mirrored (self) ? 1 : -1;
    case GDK_KEY_Right:
    case GDK_KEY_KP_Right:
      return is_mirrored (self) ? -1 : 1;
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      return 1;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      return -1;
    case GDK_KEY_Page_Up:
      return 10;
    case GDK_KEY_Page_Down:
      return -10;
    case GDK_KEY_Home:
      return -G_MAXINT;
    case GDK_KEY_End:
      return G_MAXINT;
    default:
      return 0;
    }
}

static gboolean
on_key_pressed (MayflyRangeSlider *self, guint key, guint keycode, GdkModifierType modifiers)
{
  if (self->drag.active && key == GDK_KEY_Escape)
    {
      end_drag (self, FALSE);
      return GDK_EVENT_STOP;
    }

  int steps = steps_for_key (self, key);
  if (steps == 0 || self->drag.active || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;

  MayflyRangePart end = gtk_widget_is_focus (self->handles[MAYFLY_RANGE_HIGH]) ? MAYFLY_RANGE_HIGH : MAYFLY_RANGE_LOW;
  MayflyRangeScale scale = shown_scale (self);
  double step = mayfly_range_scale_step (&scale, self->range.end[end], KEY_DISTANCE);

  if ((modifiers & GDK_SHIFT_MASK) && moves_whole (self))
    move (self, MAYFLY_RANGE_WHOLE, mayfly_range_shifted (self->range, steps * step, &scale));
  else
    move_end (self, self->range, end, mayfly_number_snap (self->range.end[end] + steps * step, step));
  return GDK_EVENT_STOP;
}

/* Assistive technology sets a handle's value directly. */
static void
on_handle_value_changed (MayflyRangeSlider *self, GtkRange *handle)
{
  double value = gtk_range_get_value (handle);

  if (!self->syncing)
    move_end (self, self->range, GTK_WIDGET (handle) == self->handles[0] ? MAYFLY_RANGE_LOW : MAYFLY_RANGE_HIGH,
              self->scale.integer ? round (value) : value);
}

static void
mayfly_range_slider_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                             int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 4 * HANDLE_SIZE : HEIGHT;
}

static void
mayfly_range_slider_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyRangeSlider *self = MAYFLY_RANGE_SLIDER (widget);

  for (int end = 0; end < (self->single ? 1 : 2); end++)
    {
      int x = round (x_at (self, place_of_end (self, end)) - HANDLE_SIZE / 2.0);

      gtk_widget_measure (self->handles[end], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate (self->handles[end],
                                &(GtkAllocation){ x, (height - HANDLE_SIZE) / 2, HANDLE_SIZE, HANDLE_SIZE }, -1);
    }
}

/* Paints the track between two places, with the gradient if there is one. A place past an end reaches the edge. */
static void
paint_stretch (MayflyRangeSlider *self, GtkSnapshot *snapshot, const graphene_rect_t *track, double from, double to,
               const GdkRGBA *color)
{
  graphene_rect_t part =
      GRAPHENE_RECT_INIT (x_at (self, from), track->origin.y, (to - from) * travel (self), track->size.height);

  if (!graphene_rect_intersection (&part, track, &part))
    return;
  if (self->gradient->len == 0)
    {
      gtk_snapshot_append_color (snapshot, color, &part);
      return;
    }

  /* GTK 4.8 does not repaint a gradient of which only the bounds have changed. It does notice a clip. */
  gtk_snapshot_push_clip (snapshot, &part);
  gtk_snapshot_append_linear_gradient (snapshot, track, &GRAPHENE_POINT_INIT (x_at (self, 0), 0),
                                       &GRAPHENE_POINT_INIT (x_at (self, 1), 0), (GskColorStop *) self->gradient->data,
                                       self->gradient->len);
  gtk_snapshot_pop (snapshot);
}

static void
mayfly_range_slider_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyRangeSlider *self = MAYFLY_RANGE_SLIDER (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  int thickness = self->gradient->len > 0 || self->bar_color.alpha > 0 ? 8 : 4;
  int top = (gtk_widget_get_height (widget) - thickness) / 2;
  graphene_rect_t track = GRAPHENE_RECT_INIT (0, top, gtk_widget_get_width (widget), thickness);
  double low = place_of_end (self, MAYFLY_RANGE_LOW);
  double high = place_of_end (self, MAYFLY_RANGE_HIGH);
  GdkRGBA fill, rest;
  GskRoundedRect outline;

  gtk_style_context_get_color (style, &fill);
  if (!gtk_style_context_lookup_color (style, "window_fg_color", &rest))
    rest = fill;
  rest.alpha = 0.5f;

  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&outline, &track, thickness / 2.0f));
  if (self->bar_color.alpha > 0)
    {
      fill = self->bar_color;
      paint_stretch (self, snapshot, &track, 0, low, &fill);
      fill.alpha = 0.45f;
    }
  else
    {
      gtk_snapshot_push_opacity (snapshot, self->gradient->len > 0 ? 0.4 : 0.3);
      paint_stretch (self, snapshot, &track, -1, 2, &rest);
      gtk_snapshot_pop (snapshot);
    }
  if (self->single || low > high)
    paint_stretch (self, snapshot, &track, -1, high, &fill);
  if (!self->single)
    paint_stretch (self, snapshot, &track, low, low > high ? 2 : high, &fill);
  gtk_snapshot_pop (snapshot);

  for (int end = 0; end < 2; end++)
    gtk_widget_snapshot_child (widget, self->handles[end], snapshot);
}

static void
mayfly_range_slider_dispose (GObject *object)
{
  MayflyRangeSlider *self = MAYFLY_RANGE_SLIDER (object);

  self->drag.active = FALSE;
  g_clear_pointer (&self->handles[0], gtk_widget_unparent);
  g_clear_pointer (&self->handles[1], gtk_widget_unparent);
  g_clear_pointer (&self->gradient, g_array_unref);
  G_OBJECT_CLASS (mayfly_range_slider_parent_class)->dispose (object);
}

static void
mayfly_range_slider_class_init (MayflyRangeSliderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_range_slider_dispose;
  widget_class->measure = mayfly_range_slider_measure;
  widget_class->size_allocate = mayfly_range_slider_size_allocate;
  widget_class->snapshot = mayfly_range_slider_snapshot;
  gtk_widget_class_set_css_name (widget_class, "rangeslider");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  signals[MOVED] = g_signal_new ("moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  signals[DRAG_BEGAN] = g_signal_new ("drag-began", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[DRAG_ENDED] =
      g_signal_new ("drag-ended", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
mayfly_range_slider_init (MayflyRangeSlider *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  mayfly_stylesheet_ensure (widget, MAYFLY_WIDGETS_STYLESHEET);
  self->scale.upper = 1;
  self->gradient = g_array_new (FALSE, FALSE, sizeof (GskColorStop));

  for (int end = 0; end < 2; end++)
    {
      self->handles[end] = g_object_new (MAYFLY_TYPE_SLIDER_HANDLE, NULL);
      g_signal_connect_swapped (self->handles[end], "value-changed", G_CALLBACK (on_handle_value_changed), self);
      gtk_widget_set_parent (self->handles[end], widget);
    }

  self->gesture = mayfly_slider_add_controllers (widget, G_CALLBACK (on_drag_begin), G_CALLBACK (on_drag_update),
                                                 G_CALLBACK (on_key_pressed), G_CALLBACK (mayfly_range_slider_commit));
}

GtkWidget *
mayfly_range_slider_new (const char *name, MayflyRangeScale scale, gboolean single)
{
  g_return_val_if_fail (scale.lower < scale.upper, NULL);

  MayflyRangeSlider *self = g_object_new (MAYFLY_TYPE_RANGE_SLIDER, NULL);
  /* Translators: the two ends of a range; %s is its name, such as "Speed". */
  g_autofree char *low = g_strdup_printf (_ ("%s, minimum"), name);
  g_autofree char *high = g_strdup_printf (_ ("%s, maximum"), name);

  self->scale = scale;
  self->single = single;
  self->range = (MayflyRange){ { scale.lower, scale.lower } };
  gtk_widget_set_visible (self->handles[MAYFLY_RANGE_HIGH], !single);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handles[0]), GTK_ACCESSIBLE_PROPERTY_LABEL, single ? name : low,
                                  -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handles[1]), GTK_ACCESSIBLE_PROPERTY_LABEL, high, -1);
  sync_handles (self);
  return GTK_WIDGET (self);
}

MayflyRange
mayfly_range_slider_get_range (MayflyRangeSlider *self)
{
  return self->range;
}

void
mayfly_range_slider_set_range (MayflyRangeSlider *self, MayflyRange range)
{
  g_return_if_fail (MAYFLY_IS_RANGE_SLIDER (self));

  if (range.end[0] == self->range.end[0] && range.end[1] == self->range.end[1])
    return;
  self->range = range;
  sync_handles (self);
}

void
mayfly_range_slider_set_mixed (MayflyRangeSlider *self, gboolean low, gboolean high)
{
  g_return_if_fail (MAYFLY_IS_RANGE_SLIDER (self));

  self->mixed[MAYFLY_RANGE_LOW] = low;
  self->mixed[MAYFLY_RANGE_HIGH] = high;
  for (int end = 0; end < 2; end++)
    mayfly_widget_set_css_class (self->handles[end], "mixed", self->mixed[end]);
}

void
mayfly_range_slider_set_gradient (MayflyRangeSlider *self, const GdkRGBA *colors, guint count)
{
  g_return_if_fail (MAYFLY_IS_RANGE_SLIDER (self));
  g_return_if_fail (count >= 2);

  g_array_set_size (self->gradient, count);
  for (guint i = 0; i < count; i++)
    g_array_index (self->gradient, GskColorStop, i) = (GskColorStop){ i / (count - 1.0f), colors[i] };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mayfly_range_slider_set_bar (MayflyRangeSlider *self, double length, GdkRGBA color)
{
  g_return_if_fail (MAYFLY_IS_RANGE_SLIDER (self));

  self->scale = (MayflyRangeScale){ 0, length, .even = TRUE };
  self->bar_color = color;
  sync_handles (self);
}

void
mayfly_range_slider_commit (MayflyRangeSlider *self)
{
  g_return_if_fail (MAYFLY_IS_RANGE_SLIDER (self));
  end_drag (self, TRUE);
}
