/* The keys of a curve or a gradient, under the pointer and the keyboard. */

#include "config.h"

#include "widgets/ramp-track.h"

#include "widgets/number-text.h"
#include "widgets/ramp-painter.h"
#include "widgets/slider-handle.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

#define REACH 10
#define PROGRESS_STEP 0.01

struct _MayflyRampTrack
{
  GtkWidget parent_instance;

  GtkWidget *handles[MAYFLY_RAMP_MOST_KEYS];
  GtkGesture *gesture;
  char *name;
  double most;

  MayflyRamp ramp;
  MayflyRampPlot plot;
  guint current;
  gboolean syncing;
  gboolean stepping;

  gboolean dragging;
  gboolean moved;
  graphene_point_t grip; /* the place that moves with the pointer */
};

enum
{
  EDITED,
  CHOSEN,
  FULL,
  DRAG_BEGAN,
  DRAG_ENDED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (MayflyRampTrack, mayfly_ramp_track, GTK_TYPE_WIDGET)

/* To assistive technology a curve's key is its number, and a gradient's is its progress. */
static void
describe_handle (MayflyRampTrack *self, guint index)
{
  MayflyRampKey key = self->ramp.keys[index];
  g_autofree char *percent = mayfly_number_format (100 * key.progress, 3);
  /* Translators: one key of a curve or a gradient, such as "Size, key 2". */
  g_autofree char *label = g_strdup_printf (_ ("%s, key %u"), self->name, index + 1);
  /* Translators: where a key is; %s is a number. */
  g_autofree char *place = g_strdup_printf (_ ("At %s per cent of a life"), percent);
  double step = self->plot.is_gradient ? PROGRESS_STEP : mayfly_ramp_plot_get_step (&self->plot);

  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (self->handles[index])),
                            self->plot.is_gradient ? key.progress : key.value[0], 0, self->plot.top, step, 10 * step,
                            0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handles[index]), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place, -1);
}

static void
sync_handles (MayflyRampTrack *self)
{
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  /* There is room above the highest key, and the plot does not change under the pointer. */
  if (!self->dragging)
    self->plot.top = fmin (fmax (2, ceil (1.25 * mayfly_ramp_get_peak (&self->ramp))), self->most);
  self->current = MIN (self->current, MAX (self->ramp.count, 1) - 1);

  self->syncing = TRUE;
  for (guint i = 0; i < self->ramp.count; i++)
    {
      gtk_widget_show (self->handles[i]);
      mayfly_widget_set_css_class (self->handles[i], "current", i == self->current);
      describe_handle (self, i);
    }
  if (has_focus && self->ramp.count > 0)
    gtk_widget_grab_focus (self->handles[self->current]);
  for (guint i = self->ramp.count; i < MAYFLY_RAMP_MOST_KEYS; i++)
    gtk_widget_hide (self->handles[i]);
  self->syncing = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
finish_edit (MayflyRampTrack *self, guint current)
{
  self->current = current;
  sync_handles (self);
  g_signal_emit (self, signals[EDITED], 0, self->stepping);
}

static gboolean
finish_insertion (MayflyRampTrack *self, int index)
{
  if (index < 0)
    g_signal_emit (self, signals[FULL], 0);
  else
    finish_edit (self, index);
  return index >= 0;
}

void
mayfly_ramp_track_change_current (MayflyRampTrack *self, MayflyRampKey key)
{
  MayflyRamp before = self->ramp;

  if (self->ramp.count == 0)
    return;
  key.value[0] = CLAMP (key.value[0], 0, self->most);
  self->ramp.keys[self->current] = key;

  guint index = mayfly_ramp_move (&self->ramp, self->current, key.progress);

  if (!mayfly_ramp_equal (&before, &self->ramp))
    finish_edit (self, index);
}

void
mayfly_ramp_track_add_key (MayflyRampTrack *self)
{
  if (self->ramp.count > 0)
    finish_insertion (self, mayfly_ramp_insert_beside (&self->ramp, self->current));
}

void
mayfly_ramp_track_remove_key (MayflyRampTrack *self)
{
  if (mayfly_ramp_remove (&self->ramp, self->current))
    finish_edit (self, self->current);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
choose (MayflyRampTrack *self, guint index)
{
  self->current = index;
  sync_handles (self);
  g_signal_emit (self, signals[CHOSEN], 0);
}

/* The pointer */

/* Of keys that lie together, it is the current one, which is drawn on top. */
static int
find_key (MayflyRampTrack *self, graphene_point_t point)
{
  float least = REACH;
  int found = -1;

  for (guint i = 0; i < self->ramp.count; i++)
    {
      graphene_point_t at = mayfly_ramp_plot_locate (&self->plot, self->ramp.keys[i]);
      float distance = hypotf (at.x - point.x, self->plot.is_gradient ? 0 : at.y - point.y);

      if (distance < least || (distance == least && i == self->current))
        {
          least = distance;
          found = (int) i;
        }
    }
  return found;
}

static void
end_drag (MayflyRampTrack *self, gboolean keep)
{
  if (!self->dragging)
    return;
  self->dragging = FALSE;
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->gesture));
  sync_handles (self);
  g_signal_emit (self, signals[DRAG_ENDED], 0, keep);
}

static void
on_drag_begin (MayflyRampTrack *self, double x, double y)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (self->gesture));

  /* First, because a field that loses the focus may enter a value of this very ramp. */
  gtk_widget_grab_focus (self->handles[self->current]);
  gtk_gesture_set_state (self->gesture, GTK_EVENT_SEQUENCE_CLAIMED);

  int found = find_key (self, GRAPHENE_POINT_INIT (x, y));

  if (found >= 0)
    choose (self, found);
  if (found >= 0 && button == GDK_BUTTON_SECONDARY)
    mayfly_ramp_track_remove_key (self);
  if (button != GDK_BUTTON_PRIMARY || self->ramp.count == 0)
    return;

  g_signal_emit (self, signals[DRAG_BEGAN], 0);
  self->dragging = TRUE;
  self->moved = FALSE;
  if (found < 0)
    {
      MayflyRampKey key = mayfly_ramp_plot_place (&self->plot, (MayflyRampKey){ 0 }, GRAPHENE_POINT_INIT (x, y));

      if (self->plot.is_gradient)
        key = mayfly_ramp_sample (&self->ramp, key.progress);
      if (!finish_insertion (self, mayfly_ramp_insert (&self->ramp, key)))
        end_drag (self, FALSE);
    }
  self->grip = mayfly_ramp_plot_locate (&self->plot, self->ramp.keys[self->current]);
}

/* A click that only chooses a key must not round it. */
static void
on_drag_update (MayflyRampTrack *self, double offset_x, double offset_y)
{
  self->moved |= hypot (offset_x, offset_y) >= 3;
  if (self->dragging && self->moved)
    mayfly_ramp_track_change_current (
        self, mayfly_ramp_plot_place (&self->plot, self->ramp.keys[self->current],
                                      GRAPHENE_POINT_INIT (self->grip.x + offset_x, self->grip.y + offset_y)));
}

/* The keyboard */

static void
nudge (MayflyRampTrack *self, int along, int up, GdkModifierType modifiers)
{
  MayflyRampKey key = self->ramp.keys[self->current];
  double times = modifiers & GDK_CONTROL_MASK ? 10 : modifiers & GDK_SHIFT_MASK ? 0.1 : 1;

  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    along = -along;
  if (self->plot.is_gradient)
    along += up;
  else if (up != 0)
    key.value[0] = mayfly_number_snap (key.value[0] + up * times * mayfly_ramp_plot_get_step (&self->plot), 1e-6);
  if (along != 0)
    key.progress = mayfly_number_snap (key.progress + along * times * PROGRESS_STEP, 1e-6);
  self->stepping = TRUE;
  mayfly_ramp_track_change_current (self, key);
  self->stepping = FALSE;
}

static gboolean
on_key_pressed (MayflyRampTrack *self, guint key, guint keycode, GdkModifierType modifiers)
{
  int along = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  int up = (key == GDK_KEY_Up || key == GDK_KEY_KP_Up) - (key == GDK_KEY_Down || key == GDK_KEY_KP_Down);
  MayflyRampKey current = self->ramp.keys[self->current];

  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (self->dragging && key == GDK_KEY_Escape)
    end_drag (self, FALSE);
  else if (along != 0 || up != 0)
    nudge (self, along, up, modifiers);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    {
      current.progress = key == GDK_KEY_End;
      mayfly_ramp_track_change_current (self, current);
    }
  else if (key == GDK_KEY_Insert || key == GDK_KEY_plus || key == GDK_KEY_KP_Add)
    mayfly_ramp_track_add_key (self);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace || key == GDK_KEY_minus
           || key == GDK_KEY_KP_Subtract)
    mayfly_ramp_track_remove_key (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
choose_handle (MayflyRampTrack *self, gpointer handle)
{
  for (guint i = 0; i < self->ramp.count; i++)
    if (handle == self->handles[i] && i != self->current)
      choose (self, i);
}

static void
on_handle_focused (MayflyRampTrack *self, GParamSpec *pspec, GtkWidget *handle)
{
  if (!self->syncing && gtk_widget_has_focus (handle))
    choose_handle (self, handle);
}

static void
on_handle_value_changed (MayflyRampTrack *self, GtkRange *handle)
{
  double value = gtk_range_get_value (handle);

  if (self->syncing)
    return;
  choose_handle (self, handle);

  MayflyRampKey key = self->ramp.keys[self->current];

  *(self->plot.is_gradient ? &key.progress : &key.value[0]) = value;
  mayfly_ramp_track_change_current (self, key);
}

/* The widget */

/* Tab goes through the keys in order of progress, however high each is. */
static gboolean
mayfly_ramp_track_focus (GtkWidget *widget, GtkDirectionType direction)
{
  MayflyRampTrack *self = MAYFLY_RAMP_TRACK (widget);
  int step = direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP ? -1 : 1;
  guint next = gtk_widget_get_focus_child (widget) != NULL ? self->current + step : step > 0 ? 0 : self->current;

  return next < self->ramp.count && gtk_widget_grab_focus (self->handles[next]);
}

static void
mayfly_ramp_track_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                           int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? 8 * MAYFLY_RAMP_KEY_SIZE
                            : mayfly_ramp_plot_get_height (&MAYFLY_RAMP_TRACK (widget)->plot);
}

static void
mayfly_ramp_track_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyRampTrack *self = MAYFLY_RAMP_TRACK (widget);

  for (guint i = 0; i < self->ramp.count; i++)
    {
      graphene_point_t at = mayfly_ramp_plot_locate (&self->plot, self->ramp.keys[i]);
      const int side = MAYFLY_RAMP_KEY_SIZE;

      gtk_widget_measure (self->handles[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate (self->handles[i],
                                &(GtkAllocation){ (int) at.x - side / 2, (int) at.y - side / 2, side, side }, -1);
    }
}

static void
mayfly_ramp_track_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyRampTrack *self = MAYFLY_RAMP_TRACK (widget);

  mayfly_ramp_plot_paint (&self->plot, &self->ramp, snapshot);
  for (guint i = 1; i <= self->ramp.count; i++)
    {
      guint index = (self->current + i) % self->ramp.count;

      gtk_widget_snapshot_child (widget, self->handles[index], snapshot);
      mayfly_ramp_plot_paint_key (&self->plot, self->ramp.keys[index], snapshot);
    }
}

static void
mayfly_ramp_track_dispose (GObject *object)
{
  MayflyRampTrack *self = MAYFLY_RAMP_TRACK (object);

  self->dragging = FALSE;
  self->ramp.count = 0;
  for (guint i = 0; i < MAYFLY_RAMP_MOST_KEYS; i++)
    g_clear_pointer (&self->handles[i], gtk_widget_unparent);
  g_clear_pointer (&self->name, g_free);
  G_OBJECT_CLASS (mayfly_ramp_track_parent_class)->dispose (object);
}

static void
mayfly_ramp_track_class_init (MayflyRampTrackClass *klass)
{
  static const char *const names[] = { "edited", "chosen", "full", "drag-began", "drag-ended" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_ramp_track_dispose;
  widget_class->focus = mayfly_ramp_track_focus;
  widget_class->measure = mayfly_ramp_track_measure;
  widget_class->size_allocate = mayfly_ramp_track_size_allocate;
  widget_class->snapshot = mayfly_ramp_track_snapshot;
  gtk_widget_class_set_css_name (widget_class, "ramptrack");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                               i == EDITED || i == DRAG_ENDED, G_TYPE_BOOLEAN);
}

static void
mayfly_ramp_track_init (MayflyRampTrack *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  mayfly_stylesheet_ensure (widget, MAYFLY_WIDGETS_STYLESHEET);
  for (guint i = 0; i < MAYFLY_RAMP_MOST_KEYS; i++)
    {
      self->handles[i] = g_object_new (MAYFLY_TYPE_SLIDER_HANDLE, "visible", FALSE, NULL);
      g_signal_connect_swapped (self->handles[i], "value-changed", G_CALLBACK (on_handle_value_changed), self);
      g_signal_connect_swapped (self->handles[i], "notify::has-focus", G_CALLBACK (on_handle_focused), self);
      gtk_widget_set_parent (self->handles[i], widget);
    }

  self->gesture = mayfly_slider_add_controllers (widget, G_CALLBACK (on_drag_begin), G_CALLBACK (on_drag_update),
                                                 G_CALLBACK (on_key_pressed), G_CALLBACK (mayfly_ramp_track_commit));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (self->gesture), 0);
}

static GtkWidget *
new_track (const char *name, gboolean is_gradient, double most)
{
  MayflyRampTrack *self = g_object_new (MAYFLY_TYPE_RAMP_TRACK, NULL);

  self->name = g_strdup (name);
  self->most = most;
  self->plot = (MayflyRampPlot){ GTK_WIDGET (self), is_gradient, 1 };
  gtk_widget_add_css_class (GTK_WIDGET (self), is_gradient ? "gradient" : "curve");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("The arrow keys move a key, Insert adds one, and Delete removes it."), -1);
  return GTK_WIDGET (self);
}

GtkWidget *
mayfly_ramp_track_new_curve (const char *name, double most)
{
  return new_track (name, FALSE, most);
}

GtkWidget *
mayfly_ramp_track_new_gradient (const char *name)
{
  return new_track (name, TRUE, 1);
}

const MayflyRamp *
mayfly_ramp_track_get_ramp (MayflyRampTrack *self)
{
  return &self->ramp;
}

void
mayfly_ramp_track_set_ramp (MayflyRampTrack *self, const MayflyRamp *ramp)
{
  g_return_if_fail (MAYFLY_IS_RAMP_TRACK (self));

  if (mayfly_ramp_equal (ramp, &self->ramp))
    return;
  self->ramp = *ramp;
  sync_handles (self);
}

MayflyRampKey
mayfly_ramp_track_get_current (MayflyRampTrack *self)
{
  return self->ramp.keys[self->current];
}

void
mayfly_ramp_track_commit (MayflyRampTrack *self)
{
  end_drag (self, TRUE);
}
