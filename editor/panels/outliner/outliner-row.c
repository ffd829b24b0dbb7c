/* One line of the outliner. */

#include "config.h"

#include "panels/outliner/outliner-row.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/linked.h"
#include "document/node-types.h"
#include "document/visibility.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define INDENT 14
#define MAX_INDENTS 8

static const struct
{
  MayflyMark mark;
  const char *label;
  const char *icons[2]; /* without the mark, and with it */
} mark_buttons[] = {
  { MAYFLY_MARK_DISABLED, N_ ("Disable"), { "mayfly-power-symbolic", "mayfly-power-symbolic" } },
  { MAYFLY_MARK_SOLO, N_ ("Solo"), { "mayfly-solo-symbolic", "mayfly-solo-symbolic" } },
  { MAYFLY_MARK_LOCKED, N_ ("Lock"), { "changes-allow-symbolic", "changes-prevent-symbolic" } },
  { MAYFLY_MARK_HIDDEN, N_ ("Hide"), { "view-reveal-symbolic", "view-conceal-symbolic" } },
};

struct _MayflyOutlinerRow
{
  GtkBox parent_instance;

  MayflyOutline *outline;
  MayflySelection *selection;
  MayflyDocument *document;
  MayflyKey key;
  gboolean hovered;

  GtkWidget *expander, *icon, *label, *badge;

  /* Made when first needed, because a list keeps hundreds of rows. */
  GtkWidget *buttons[G_N_ELEMENTS (mark_buttons)];
  GtkWidget *entry;
};

G_DEFINE_FINAL_TYPE (MayflyOutlinerRow, mayfly_outliner_row, GTK_TYPE_BOX)

/* An image draws itself again even when it is given the icon that it has. */
static void
show_icon (GtkWidget *image, const char *name)
{
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (image)), name) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (image), name);
}

/* On a selected row, the button acts on the whole selection. */
static void
on_mark_clicked (GtkWidget *button, MayflyOutlinerRow *self)
{
  MayflyMark mark = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "mark"));
  gboolean value = !mayfly_document_get_mark (self->document, self->key, mark);
  guint count = 1;
  const MayflyKey *keys = mayfly_selection_contains (self->selection, self->key)
                              ? mayfly_selection_get_keys (self->selection, &count)
                              : &self->key;

  mayfly_document_set_marks (self->document, keys, count, mark, value);
}

static void
make_buttons (MayflyOutlinerRow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (mark_buttons); i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", gtk_image_new (), "has-frame", FALSE, "can-focus", FALSE,
                        "valign", GTK_ALIGN_CENTER, "tooltip-text", _ (mark_buttons[i].label), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (mark_buttons[i].label),
                                      -1);
      g_object_set_data (G_OBJECT (button), "mark", GUINT_TO_POINTER (mark_buttons[i].mark));
      g_signal_connect (button, "clicked", G_CALLBACK (on_mark_clicked), self);
      gtk_box_append (GTK_BOX (self), button);
      self->buttons[i] = button;
    }
}

static void
update_marks (MayflyOutlinerRow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (mark_buttons); i++)
    {
      gboolean marked = mayfly_document_get_mark (self->document, self->key, mark_buttons[i].mark);
      gboolean shown = marked || (self->hovered && self->entry == NULL && self->key > MAYFLY_LEVEL_KEY);

      if (self->buttons[i] == NULL && shown)
        {
          make_buttons (self);
          update_marks (self);
          return;
        }
      if (self->buttons[i] != NULL)
        {
          gtk_widget_set_visible (self->buttons[i], shown);
          gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->buttons[i]), marked);
          show_icon (gtk_button_get_child (GTK_BUTTON (self->buttons[i])), mark_buttons[i].icons[marked]);
        }
    }
  mayfly_widget_set_css_class (GTK_WIDGET (self), "disabled",
                               mayfly_document_inherits_mark (self->document, self->key, MAYFLY_MARK_DISABLED));
  mayfly_widget_set_css_class (GTK_WIDGET (self), "unseen",
                               self->key != MAYFLY_LEVEL_KEY
                                   && !mayfly_document_is_visible (self->document, self->key));
}

/* A folded row stands for all below it. */
static const MayflyProblem *
find_problem (MayflyOutlinerRow *self)
{
  guint count;
  const MayflyProblem *problems = mayfly_document_get_problems (self->document, &count);

  if (mayfly_outline_get_expanded (self->outline, self->key))
    return mayfly_document_find_problem (self->document, self->key, "");
  for (guint i = 0; i < count; i++)
    if (mayfly_document_is_within (self->document, problems[i].key, self->key))
      return &problems[i];
  return NULL;
}

static void
update_badge (MayflyOutlinerRow *self)
{
  const MayflyProblem *problem = find_problem (self);

  gtk_widget_set_visible (self->badge, problem != NULL);
  if (problem == NULL)
    return;

  gboolean is_error = problem->severity == MF_SEVERITY_ERROR;
  show_icon (self->badge, is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  mayfly_widget_set_alert (self->badge, is_error ? "error" : "warning");
  gtk_widget_set_tooltip_text (self->badge, problem->message);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->badge), GTK_ACCESSIBLE_PROPERTY_LABEL, problem->message, -1);
}

static void
update_identity (MayflyOutlinerRow *self)
{
  MfNodeType type = mayfly_document_get_node_type (self->document, self->key);
  const char *label = mayfly_document_get_label (self->document, self->key);
  GtkWidget *line = gtk_widget_get_parent (GTK_WIDGET (self));

  show_icon (self->icon,
             self->key == MAYFLY_LEVEL_KEY ? "mayfly-level-symbolic" : mayfly_node_type_get_icon_name (type));
  mayfly_widget_set_css_class (self->icon, "spawn", (MF_TYPE_BIT (type) & MF_TYPES_SPAWN_ZONE) != 0);
  mayfly_widget_set_css_class (self->icon, "kill", type == MF_NODE_KILL_ZONE);
  mayfly_widget_set_css_class (self->icon, "barrier", type == MF_NODE_BARRIER);
  mayfly_widget_set_css_class (self->icon, "life", type == MF_NODE_LIFE_ZONE);
  mayfly_widget_set_css_class (self->label, "linked",
                               mayfly_document_get_instance (self->document, self->key) != MAYFLY_NO_KEY);
  mayfly_widget_set_css_class (self->label, "overridden",
                               mayfly_document_is_overridden (self->document, self->key, ""));
  mayfly_label_update (GTK_LABEL (self->label), label);
  if (line != NULL)
    gtk_accessible_update_property (
        GTK_ACCESSIBLE (line), GTK_ACCESSIBLE_PROPERTY_LABEL, label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        self->key == MAYFLY_LEVEL_KEY ? _ ("Level") : mayfly_node_type_get_label (type), -1);
}

static void
update_shape (MayflyOutlinerRow *self)
{
  gboolean expanded = mayfly_outline_get_expanded (self->outline, self->key);
  GtkWidget *line = gtk_widget_get_parent (GTK_WIDGET (self));
  guint child_count;
  int depth = 0;

  for (MayflyKey key = mayfly_document_get_parent (self->document, self->key); key > MAYFLY_LEVEL_KEY;
       key = mayfly_document_get_parent (self->document, key))
    depth++;
  child_count = mayfly_document_count_below (self->document, self->key);

  gtk_widget_set_visible (self->expander, self->key != MAYFLY_LEVEL_KEY);
  gtk_widget_set_margin_start (self->expander, MIN (depth, MAX_INDENTS) * INDENT);
  gtk_widget_set_can_target (self->expander, child_count > 0);
  show_icon (self->expander, child_count == 0 ? NULL : expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  if (line != NULL)
    gtk_accessible_update_state (GTK_ACCESSIBLE (line), GTK_ACCESSIBLE_STATE_EXPANDED,
                                 child_count > 0 ? expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
  update_marks (self);
  update_badge (self);
}

static void
on_document_changed (MayflyOutlinerRow *self, const MayflyChange *change)
{
  if (mayfly_change_touches (change, self->key)
      || mayfly_change_touches (change, mayfly_document_get_instance (self->document, self->key)))
    update_identity (self);
  if (change->flags & MAYFLY_CHANGE_VISIBILITY)
    update_marks (self);
}

static void
on_expander_pressed (MayflyOutlinerRow *self, int presses, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  mayfly_outline_set_expanded (self->outline, self->key, !mayfly_outline_get_expanded (self->outline, self->key));
}

static void
on_hover_changed (MayflyOutlinerRow *self, GParamSpec *spec, GtkEventControllerMotion *motion)
{
  self->hovered = gtk_event_controller_motion_contains_pointer (motion);
  update_marks (self);
}

static gboolean
on_query_tooltip (MayflyOutlinerRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (GTK_LABEL (self->label)));
  return pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (self->label)));
}

/* Renaming */

static void
end_renaming (MayflyOutlinerRow *self, gboolean commit)
{
  GtkWidget *entry = g_steal_pointer (&self->entry);

  if (entry == NULL)
    return;

  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == entry)
    gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_box_remove (GTK_BOX (self), entry);
  gtk_widget_set_visible (self->label, TRUE);

  if (!commit || g_str_equal (name, mayfly_document_get_label (self->document, self->key)))
    return;
  mayfly_document_begin_group (self->document, _ ("Rename"));
  if (*name != '\0')
    mayfly_document_set_text (self->document, self->key, "name", name);
  else
    mayfly_document_reset (self->document, self->key, "name");
  mayfly_document_end_group (self->document);
}

static void
commit_name (MayflyOutlinerRow *self)
{
  end_renaming (self, TRUE);
}

static gboolean
cancel_name (GtkWidget *entry, GVariant *arguments, gpointer self)
{
  end_renaming (self, FALSE);
  return TRUE;
}

static void
commit_if_left (gpointer user_data)
{
  g_autoptr (MayflyOutlinerRow) self = user_data;

  if (self->entry != NULL && gtk_widget_get_focus_child (GTK_WIDGET (self)) != self->entry)
    commit_name (self);
}

/* The field cannot be removed while GTK is still moving the focus out of it. */
static void
on_entry_left (MayflyOutlinerRow *self)
{
  g_idle_add_once (commit_if_left, g_object_ref (self));
}

void
mayfly_outliner_row_rename (MayflyOutlinerRow *self)
{
  if (self->entry != NULL)
    return;

  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->entry = g_object_new (GTK_TYPE_ENTRY, "text", mayfly_document_get_label (self->document, self->key), "hexpand",
                              TRUE, "width-chars", 4, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("New Name"), -1);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_callback_action_new (cancel_name, self, NULL)));
  gtk_widget_add_controller (self->entry, keys);
  gtk_widget_add_controller (self->entry, focus);
  g_signal_connect_object (focus, "leave", G_CALLBACK (on_entry_left), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (commit_name), self);

  gtk_box_insert_child_after (GTK_BOX (self), self->entry, self->label);
  gtk_widget_set_visible (self->label, FALSE);
  gtk_widget_grab_focus (self->entry);
  update_marks (self);
}

MayflyOutlinerRow *
mayfly_outliner_row_new (MayflyOutline *outline)
{
  MayflyOutlinerRow *self = g_object_new (MAYFLY_TYPE_OUTLINER_ROW, NULL);

  self->outline = g_object_ref (outline);
  self->selection = mayfly_outline_get_selection (outline);
  self->document = mayfly_selection_get_document (self->selection);
  g_signal_connect_object (outline, "reshaped", G_CALLBACK (update_shape), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "compiled", G_CALLBACK (update_badge), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "flush", G_CALLBACK (commit_name), self, G_CONNECT_SWAPPED);
  return self;
}

MayflyKey
mayfly_outliner_row_get_key (MayflyOutlinerRow *self)
{
  return self->key;
}

void
mayfly_outliner_row_set_key (MayflyOutlinerRow *self, MayflyKey key)
{
  end_renaming (self, FALSE);
  self->key = key;
  update_identity (self);
  update_shape (self);
}

MayflyOutlinerRow *
mayfly_outliner_row_find (GtkListView *list, MayflyKey key)
{
  for (GtkWidget *line = gtk_widget_get_first_child (GTK_WIDGET (list)); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    {
      GtkWidget *row = gtk_widget_get_first_child (line);

      if (MAYFLY_IS_OUTLINER_ROW (row) && MAYFLY_OUTLINER_ROW (row)->key == key)
        return MAYFLY_OUTLINER_ROW (row);
    }
  return NULL;
}

MayflyOutlinerRow *
mayfly_outliner_row_pick (GtkListView *list, double x, double y)
{
  GtkWidget *line = gtk_widget_pick (GTK_WIDGET (list), x, y, GTK_PICK_DEFAULT);

  while (line != NULL && gtk_widget_get_parent (line) != GTK_WIDGET (list))
    line = gtk_widget_get_parent (line);
  return line != NULL ? MAYFLY_OUTLINER_ROW (gtk_widget_get_first_child (line)) : NULL;
}

static void
mayfly_outliner_row_finalize (GObject *object)
{
  g_object_unref (MAYFLY_OUTLINER_ROW (object)->outline);
  G_OBJECT_CLASS (mayfly_outliner_row_parent_class)->finalize (object);
}

static void
mayfly_outliner_row_dispose (GObject *object)
{
  MayflyOutlinerRow *self = MAYFLY_OUTLINER_ROW (object);

  self->entry = NULL;
  g_signal_handlers_disconnect_by_data (self->outline, self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  G_OBJECT_CLASS (mayfly_outliner_row_parent_class)->dispose (object);
}

static void
mayfly_outliner_row_class_init (MayflyOutlinerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_outliner_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = mayfly_outliner_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/outliner/outliner-row.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyOutlinerRow, expander);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutlinerRow, icon);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutlinerRow, label);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutlinerRow, badge);
  gtk_widget_class_bind_template_callback (widget_class, on_expander_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_hover_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
mayfly_outliner_row_init (MayflyOutlinerRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
