/* A compact entry for one number. */

#include "config.h"

#include "widgets/number-field.h"

#include "widgets/number-text.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>
#include <math.h>

#define RESTING_DIGITS 5
#define EDITING_DIGITS 15
#define SCRUB_PIXELS_PER_STEP 4
#define UNIT_GAP 2

struct _MayflyNumberField
{
  GtkEntry parent_instance;

  GtkWidget *unit;
  GtkGesture *scrub;
  GtkEventController *focus;

  double value;
  double minimum;
  double maximum;
  double step;
  gboolean integer;
  gboolean blank;

  gboolean typed;   /* the text is the user's, and not yet entered */
  gboolean showing; /* the text is being replaced by the field itself */
  gboolean stepping;
  gboolean scrubbing;
  double scrub_origin;
};

enum
{
  PROP_VALUE = 1,
  PROP_MINIMUM,
  PROP_MAXIMUM,
  PROP_STEP,
  PROP_INTEGER,
  PROP_UNIT,
  N_PROPS
};

enum
{
  VALUE_ENTERED,
  REFUSED,
  RETRIED,
  DRAG_BEGAN,
  DRAG_ENDED,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (MayflyNumberField, mayfly_number_field, GTK_TYPE_ENTRY)

static gboolean
is_editing (MayflyNumberField *self)
{
  return gtk_event_controller_focus_contains_focus (GTK_EVENT_CONTROLLER_FOCUS (self->focus));
}

static void
mark_refused (MayflyNumberField *self, gboolean refused)
{
  if (refused == gtk_widget_has_css_class (GTK_WIDGET (self), "error"))
    return;
  mayfly_widget_set_css_class (GTK_WIDGET (self), "error", refused);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_INVALID,
                               refused ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void
show_value (MayflyNumberField *self)
{
  int digits = is_editing (self) && !self->scrubbing ? EDITING_DIGITS : RESTING_DIGITS;
  g_autofree char *text = self->blank ? g_strdup ("") : mayfly_number_format (self->value, digits);

  self->typed = FALSE;
  mark_refused (self, FALSE);
  if (g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self))))
    return;
  self->showing = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self), text);
  if (is_editing (self) && !self->scrubbing)
    gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
  self->showing = FALSE;
}

static void
enter_value (MayflyNumberField *self, double value)
{
  value = CLAMP (self->integer ? round (value) + 0.0 : value, self->minimum, self->maximum);
  gboolean changed = self->blank || value != self->value;

  self->typed = FALSE;
  mayfly_number_field_set_value (self, value);
  if (changed)
    g_signal_emit (self, signals[VALUE_ENTERED], 0, value);
}

/* Returns FALSE, and leaves the text for the user to mend, if it is no number. */
static gboolean
enter_text (MayflyNumberField *self)
{
  if (!self->typed)
    return TRUE;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self))));
  const char *unit = gtk_label_get_text (GTK_LABEL (self->unit));
  double value;

  if (strlen (text) > strlen (unit) && g_str_has_suffix (text, unit))
    text[strlen (text) - strlen (unit)] = '\0';

  if (*text == '\0')
    show_value (self);
  else if (mayfly_number_parse (text, &value))
    enter_value (self, value);
  else
    {
      g_autofree char *reason = g_strdup_printf (_ ("“%s” is not a number."), text);

      mark_refused (self, TRUE);
      gtk_widget_error_bell (GTK_WIDGET (self));
      g_signal_emit (self, signals[REFUSED], 0, reason);
      return FALSE;
    }
  return TRUE;
}

static double
step_for (MayflyNumberField *self, GdkModifierType modifiers)
{
  double step = self->step * (modifiers & GDK_CONTROL_MASK ? 10 : modifiers & GDK_SHIFT_MASK ? 0.1 : 1);

  return self->integer ? MAX (1, round (step)) : step;
}

static void
take_steps (MayflyNumberField *self, double origin, double steps, GdkModifierType modifiers)
{
  double step = step_for (self, modifiers);

  enter_value (self, mayfly_number_snap (origin + steps * step, self->integer ? 1 : step / 100));
}

static void
end_scrub (MayflyNumberField *self, gboolean keep)
{
  if (!self->scrubbing)
    return;
  self->scrubbing = FALSE;
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->scrub));
  if (!keep)
    mayfly_number_field_set_value (self, self->scrub_origin);
  g_signal_emit (self, signals[DRAG_ENDED], 0, keep);
  if (is_editing (self))
    gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}

/* A press on a field that is not being edited either scrubs or, as a click, selects the whole number. */
static void
on_scrub_begin (MayflyNumberField *self)
{
  gtk_gesture_set_state (self->scrub, is_editing (self) ? GTK_EVENT_SEQUENCE_DENIED : GTK_EVENT_SEQUENCE_CLAIMED);
  if (is_editing (self))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}

static void
on_scrub_update (MayflyNumberField *self, double offset_x, double offset_y)
{
  if (!self->scrubbing)
    {
      if (self->blank || !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, offset_x, 0))
        return;
      self->scrubbing = TRUE;
      self->scrub_origin = self->value;
      g_signal_emit (self, signals[DRAG_BEGAN], 0);
    }
  take_steps (self, self->scrub_origin, trunc (offset_x / SCRUB_PIXELS_PER_STEP),
              gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (self->scrub)));
}

static void
on_scrub_end (MayflyNumberField *self)
{
  end_scrub (self, TRUE);
}

static gboolean
on_key_pressed (MayflyNumberField *self, guint key, guint keycode, GdkModifierType modifiers)
{
  int steps = 0;

  switch (key)
    {
    case GDK_KEY_Escape:
      if (!self->scrubbing && !self->typed)
        return GDK_EVENT_PROPAGATE;
      end_scrub (self, FALSE);
      show_value (self);
      g_signal_emit (self, signals[RETRIED], 0);
      return GDK_EVENT_STOP;
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      steps = 1;
      break;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      steps = -1;
      break;
    default:
      return GDK_EVENT_PROPAGATE;
    }
  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (!enter_text (self) || self->blank)
    return GDK_EVENT_STOP;
  self->stepping = TRUE;
  take_steps (self, self->value, steps, modifiers);
  self->stepping = FALSE;
  return GDK_EVENT_STOP;
}

static void
on_focus_changed (MayflyNumberField *self)
{
  if (!is_editing (self))
    mayfly_number_field_commit (self);
  if (!self->typed)
    show_value (self);
  if (!is_editing (self))
    gtk_editable_select_region (GTK_EDITABLE (self), 0, 0);
}

static void
on_text_changed (MayflyNumberField *self)
{
  if (self->showing)
    return;
  self->typed = TRUE;
  mark_refused (self, FALSE);
  g_signal_emit (self, signals[RETRIED], 0);
}

static void
on_activate (MayflyNumberField *self)
{
  if (enter_text (self))
    gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}

static int
unit_width (MayflyNumberField *self)
{
  int width = 0;

  gtk_widget_measure (self->unit, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

/* GtkEntry has no place for a suffix, so the text gives up its end to the unit. */
static void
mayfly_number_field_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyNumberField *self = MAYFLY_NUMBER_FIELD (widget);
  GtkWidget *text = GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self)));
  int unit = unit_width (self);
  int rest = width - unit - UNIT_GAP;
  int least = 0;

  GTK_WIDGET_CLASS (mayfly_number_field_parent_class)->size_allocate (widget, width, height, baseline);
  gtk_widget_measure (text, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  if (!gtk_widget_get_visible (self->unit))
    return;
  rest = MAX (rest, least);
  gtk_widget_size_allocate (text, &(GtkAllocation){ 0, 0, rest, height }, baseline);
  gtk_widget_size_allocate (self->unit, &(GtkAllocation){ width - unit, 0, unit, height }, -1);
}

static void
mayfly_number_field_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GTK_WIDGET_CLASS (mayfly_number_field_parent_class)->snapshot (widget, snapshot);
  gtk_widget_snapshot_child (widget, MAYFLY_NUMBER_FIELD (widget)->unit, snapshot);
}

static void
mayfly_number_field_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MayflyNumberField *self = MAYFLY_NUMBER_FIELD (object);

  if (id == PROP_VALUE)
    g_value_set_double (value, self->value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
mayfly_number_field_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MayflyNumberField *self = MAYFLY_NUMBER_FIELD (object);

  switch (id)
    {
    case PROP_VALUE:
      mayfly_number_field_set_value (self, g_value_get_double (value));
      break;
    case PROP_MINIMUM:
      self->minimum = g_value_get_double (value);
      break;
    case PROP_MAXIMUM:
      self->maximum = g_value_get_double (value);
      break;
    case PROP_STEP:
      self->step = g_value_get_double (value);
      break;
    case PROP_INTEGER:
      self->integer = g_value_get_boolean (value);
      break;
    case PROP_UNIT:
      gtk_label_set_text (GTK_LABEL (self->unit), g_value_get_string (value) ?: "");
      gtk_widget_set_visible (self->unit, *gtk_label_get_text (GTK_LABEL (self->unit)) != '\0');
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

/* An entry is given a new, empty buffer after its init. */
static void
mayfly_number_field_constructed (GObject *object)
{
  G_OBJECT_CLASS (mayfly_number_field_parent_class)->constructed (object);
  show_value (MAYFLY_NUMBER_FIELD (object));
}

static void
mayfly_number_field_dispose (GObject *object)
{
  MayflyNumberField *self = MAYFLY_NUMBER_FIELD (object);

  g_signal_handlers_disconnect_by_data (self->focus, self);
  g_clear_pointer (&self->unit, gtk_widget_unparent);
  G_OBJECT_CLASS (mayfly_number_field_parent_class)->dispose (object);
}

static void
mayfly_number_field_class_init (MayflyNumberFieldClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags setting = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GType type = G_TYPE_FROM_CLASS (klass);

  object_class->get_property = mayfly_number_field_get_property;
  object_class->set_property = mayfly_number_field_set_property;
  object_class->constructed = mayfly_number_field_constructed;
  object_class->dispose = mayfly_number_field_dispose;
  widget_class->size_allocate = mayfly_number_field_size_allocate;
  widget_class->snapshot = mayfly_number_field_snapshot;

  properties[PROP_VALUE] = g_param_spec_double ("value", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0,
                                                setting | G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_MINIMUM] = g_param_spec_double ("minimum", NULL, NULL, -INFINITY, INFINITY, -INFINITY, setting);
  properties[PROP_MAXIMUM] = g_param_spec_double ("maximum", NULL, NULL, -INFINITY, INFINITY, INFINITY, setting);
  properties[PROP_STEP] = g_param_spec_double ("step", NULL, NULL, G_MINDOUBLE, G_MAXDOUBLE, 0.1, setting);
  properties[PROP_INTEGER] = g_param_spec_boolean ("integer", NULL, NULL, FALSE, setting);
  properties[PROP_UNIT] = g_param_spec_string ("unit", NULL, NULL, NULL, setting);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  signals[VALUE_ENTERED] =
      g_signal_new ("value-entered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  signals[REFUSED] =
      g_signal_new ("refused", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[RETRIED] = g_signal_new ("retried", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[DRAG_BEGAN] = g_signal_new ("drag-began", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[DRAG_ENDED] =
      g_signal_new ("drag-ended", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
mayfly_number_field_init (MayflyNumberField *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->minimum = -INFINITY;
  self->maximum = INFINITY;
  self->step = 0.1;

  mayfly_stylesheet_ensure (widget, MAYFLY_WIDGETS_STYLESHEET);
  gtk_widget_add_css_class (widget, "number-field");
  /* Without an undo of its own, Ctrl+Z in the field reaches the window's. */
  g_object_set (self, "width-chars", 2, "max-width-chars", 7, "enable-undo", FALSE, "input-hints",
                GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);

  /* Numbers read from left to right in every language: -1 must not show as 1-. */
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  gtk_widget_set_direction (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))), GTK_TEXT_DIR_LTR);

  self->unit = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "can-target", FALSE, NULL);
  gtk_widget_add_css_class (self->unit, "unit");
  gtk_widget_set_parent (self->unit, widget);

  self->focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (self->focus, "notify::contains-focus", G_CALLBACK (on_focus_changed), self);
  gtk_widget_add_controller (widget, self->focus);

  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (widget, keys);

  self->scrub = gtk_gesture_drag_new ();
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (self->scrub), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->scrub, "drag-begin", G_CALLBACK (on_scrub_begin), self);
  g_signal_connect_swapped (self->scrub, "drag-update", G_CALLBACK (on_scrub_update), self);
  g_signal_connect_swapped (self->scrub, "drag-end", G_CALLBACK (on_scrub_end), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (self->scrub));

  g_signal_connect (self, "changed", G_CALLBACK (on_text_changed), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
}

double
mayfly_number_field_get_value (MayflyNumberField *self)
{
  g_return_val_if_fail (MAYFLY_IS_NUMBER_FIELD (self), 0);
  return self->value;
}

void
mayfly_number_field_set_value (MayflyNumberField *self, double value)
{
  g_return_if_fail (MAYFLY_IS_NUMBER_FIELD (self));

  gboolean changed = value != self->value;

  if (self->blank)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self), "");
  self->value = value;
  self->blank = FALSE;
  if (!self->typed)
    show_value (self);
  if (changed)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_VALUE]);
}

void
mayfly_number_field_set_blank (MayflyNumberField *self, const char *placeholder)
{
  g_return_if_fail (MAYFLY_IS_NUMBER_FIELD (self));

  self->blank = TRUE;
  if (g_strcmp0 (placeholder, gtk_entry_get_placeholder_text (GTK_ENTRY (self))) != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self), placeholder);
  if (!self->typed)
    show_value (self);
}

void
mayfly_number_field_commit (MayflyNumberField *self)
{
  g_return_if_fail (MAYFLY_IS_NUMBER_FIELD (self));

  end_scrub (self, TRUE);
  if (!enter_text (self))
    show_value (self);
}

gboolean
mayfly_number_field_is_stepping (MayflyNumberField *self)
{
  return self->stepping;
}
