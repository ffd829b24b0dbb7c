/* One field of the subject. */

#include "config.h"

#include "panels/fields/field-row.h"

#include "document/edits.h"
#include "document/linked.h"
#include "panels/fields/field-editor-private.h"
#include "panels/fields/override-bar.h"
#include "widgets/scrolling.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define LABEL_SHARE 0.34
#define LEAST_LABEL_WIDTH 64
#define BUTTON_WIDTH 22
#define LINE_HEIGHT 24
#define GAP 6

struct _MayflyFieldRow
{
  GtkWidget parent_instance;

  GtkWidget *label;
  GtkWidget *button;
  GtkWidget *message;
  GtkWidget *override_bar; /* made when first needed */

  const MayflyFieldEditorKind *kind;
  MayflyFieldEditor *editor;
  gboolean removable;
  gboolean fixed; /* an item that its list cannot do without */
  char *alternative;
  char *warning;
  char *refusal;
  MayflyKey refused_key;
};

G_DEFINE_FINAL_TYPE (MayflyFieldRow, mayfly_field_row, GTK_TYPE_WIDGET)

gboolean
mayfly_field_is_varied_color (const MfField *field)
{
  return field->type == MF_FIELD_OBJECT && g_strcmp0 (field->members[0].key, "hue") == 0;
}

static const MayflyFieldEditorKind *
kind_for (const MfField *field)
{
  switch (field->type)
    {
    case MF_FIELD_BOOLEAN:
      return &mayfly_boolean_editor;
    case MF_FIELD_NUMBER:
      return g_str_equal (field->key, "layer") ? &mayfly_layer_editor : &mayfly_number_editor;
    case MF_FIELD_RANGE:
    case MF_FIELD_VECTOR:
      return &mayfly_number_editor;
    case MF_FIELD_TEXT:
      return &mayfly_text_editor;
    case MF_FIELD_COLOR:
      return &mayfly_color_editor;
    case MF_FIELD_OBJECT:
      return mayfly_field_is_varied_color (field) ? &mayfly_varied_color_editor : &mayfly_json_editor;
    case MF_FIELD_KEYWORD:
    case MF_FIELD_REFERENCE:
      return &mayfly_choice_editor;
    case MF_FIELD_SOUND:
      if (field->flags & MF_FIELD_LEVEL_FILE)
        return &mayfly_prefab_editor;
      return field->flags & (MF_FIELD_MODEL_FILE | MF_FIELD_PICTURE_FILE) ? &mayfly_asset_editor : &mayfly_sound_editor;
    case MF_FIELD_TUPLE:
      return &mayfly_tuple_editor;
    case MF_FIELD_LIST:
      if (field->flags & (MF_FIELD_CURVE | MF_FIELD_GRADIENT))
        return &mayfly_ramp_editor;
      if (field->flags & MF_FIELD_SET)
        return &mayfly_set_editor;
      if (field->flags & MF_FIELD_POINTS || g_str_equal (field->key, "layer_names"))
        return &mayfly_values_editor;
      if (field->item->type == MF_FIELD_OBJECT)
        return &mayfly_objects_editor;
      return kind_for (field->item) == &mayfly_choice_editor ? &mayfly_weights_editor : &mayfly_json_editor;
    default:
      return field->flags & MF_FIELD_PATCHES ? &mayfly_overrides_editor : &mayfly_json_editor;
    }
}

/* Whether it lies in a member of one of a list's objects, and that member has a row. */
static gboolean
is_shown_below (MayflyFieldRow *self, const MayflyProblem *problem)
{
  const MfField *field = mayfly_key_get_field (problem->key, problem->path);

  return self->kind->reveal != NULL && field != NULL && field != self->editor->field && field->type != MF_FIELD_OBJECT;
}

static void
show_message (MayflyFieldRow *self)
{
  const MayflyProblem *problem = mayfly_subject_find_problem (self->editor->subject, self->editor->path);

  if (problem != NULL && is_shown_below (self, problem))
    problem = NULL;

  const char *text = self->refusal ?: problem != NULL ? problem->message : self->warning;
  const char *style = self->refusal != NULL ? "error" : mayfly_problem_get_style (problem) ?: text ? "warning" : NULL;

  gtk_widget_set_visible (self->message, text != NULL);
  mayfly_label_update (GTK_LABEL (self->message), text ?: "");
  mayfly_widget_set_alert (self->message, style);
  mayfly_widget_set_alert (self->label, style);
}

/* A copy has the id that its instance gives it, and the type of its source. */
static void
show_link (MayflyFieldRow *self, MayflyKey key)
{
  MayflyFieldEditor *editor = self->editor;
  gboolean overridden = mayfly_subject_is_overridden (editor->subject, editor->path);

  if (g_str_equal (editor->path, "id") || g_str_equal (editor->path, "type"))
    gtk_widget_set_sensitive (GTK_WIDGET (self), mayfly_document_get_instance (editor->document, key) == MAYFLY_NO_KEY);
  mayfly_widget_set_css_class (GTK_WIDGET (self), "overridden", overridden);

  /* A list is overridden as a whole, so the rows inside it only show where. */
  if (overridden && self->override_bar == NULL
      && gtk_widget_get_ancestor (gtk_widget_get_parent (GTK_WIDGET (self)), MAYFLY_TYPE_FIELD_ROW) == NULL)
    {
      self->override_bar = mayfly_override_bar_new (editor->subject, editor->path);
      gtk_widget_set_parent (self->override_bar, GTK_WIDGET (self));
    }
  if (self->override_bar == NULL)
    return;
  if (!overridden && gtk_widget_get_focus_child (self->override_bar) != NULL)
    mayfly_field_row_reveal (self, editor->path);
  gtk_widget_set_visible (self->override_bar, overridden);
  if (overridden)
    mayfly_override_bar_refresh (self->override_bar);
}

static void
refresh (MayflyFieldRow *self)
{
  MayflyFieldEditor *editor = self->editor;
  MayflyKey key = mayfly_subject_get_first (editor->subject);

  /* A row of a node is still shown for a moment after the subject has become the level, and the other way round. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || mayfly_key_get_field (key, editor->path) != editor->field)
    return;

  gboolean resets = !(editor->field->flags & MF_FIELD_REQUIRED) && !self->fixed
                    && (self->removable || !mayfly_subject_is_default (editor->subject, editor->path));

  if (key != self->refused_key)
    g_clear_pointer (&self->refusal, g_free);
  if (!resets && gtk_widget_is_focus (self->button))
    mayfly_field_row_reveal (self, editor->path);
  gtk_widget_set_child_visible (self->button, resets);
  self->kind->refresh (editor);
  show_link (self, key);
  show_message (self);
}

static void
commit (MayflyFieldRow *self)
{
  if (self->kind->commit != NULL)
    self->kind->commit (self->editor);
}

static void
on_reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MayflyFieldRow *self = MAYFLY_FIELD_ROW (widget);
  guint count;

  commit (self);
  g_clear_pointer (&self->refusal, g_free);

  const MayflyKey *keys = mayfly_subject_get_keys (self->editor->subject, &count);
  mayfly_document_begin_group (self->editor->document, gtk_widget_get_tooltip_text (self->button));
  for (guint i = 0; i < count; i++)
    mayfly_document_reset (self->editor->document, keys[i], self->editor->path);
  mayfly_document_end_group (self->editor->document);
}

static int
measure_child (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int size = 0;

  if (child != NULL && gtk_widget_get_visible (child))
    gtk_widget_measure (child, orientation, for_size, &size, NULL, NULL, NULL);
  return size;
}

/* Gives a child its place, counted from the side where lines start, if @placing. Returns the height that it needs. */
static int
place (MayflyFieldRow *self, GtkWidget *child, GtkAllocation at, gboolean placing)
{
  if (child == NULL || !gtk_widget_get_visible (child))
    return 0;

  at.width = MAX (at.width, measure_child (child, GTK_ORIENTATION_HORIZONTAL, -1));
  int height = measure_child (child, GTK_ORIENTATION_VERTICAL, at.width);

  at.height = MAX (at.height, height);
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    at.x = gtk_widget_get_width (GTK_WIDGET (self)) - at.x - at.width;
  if (placing)
    gtk_widget_size_allocate (child, &at, -1);
  return height;
}

/* Labels take a share of the width, not what they ask for, so that all rows line up and long labels wrap. */
static int
lay_out (MayflyFieldRow *self, int width, gboolean placing)
{
  GtkWidget *beside = self->editor->beside;
  int end = width - BUTTON_WIDTH;
  int start =
      beside == NULL ? end : MIN (width * LABEL_SHARE, end - measure_child (beside, GTK_ORIENTATION_HORIZONTAL, -1));
  GtkAllocation label = { 0, 0, start - GAP };
  GtkAllocation value = { start, 0, end - start };
  int line = MAX (LINE_HEIGHT, MAX (place (self, self->label, label, FALSE), place (self, beside, value, FALSE)));

  label.height = value.height = line;
  place (self, self->label, label, placing);
  place (self, beside, value, placing);
  place (self, self->button, (GtkAllocation){ end, 0, BUTTON_WIDTH, line }, placing);
  line += place (self, self->editor->below, (GtkAllocation){ 0, line, end }, placing);
  line += place (self, self->override_bar, (GtkAllocation){ 0, line, end }, placing);
  return line + place (self, self->message, (GtkAllocation){ 0, line, end }, placing);
}

static void
mayfly_field_row_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                          int *minimum_baseline, int *natural_baseline)
{
  MayflyFieldRow *self = MAYFLY_FIELD_ROW (widget);
  int least = BUTTON_WIDTH
              + MAX (LEAST_LABEL_WIDTH + measure_child (self->editor->beside, GTK_ORIENTATION_HORIZONTAL, -1),
                     measure_child (self->editor->below, GTK_ORIENTATION_HORIZONTAL, -1));

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = least;
  else
    *minimum = *natural = lay_out (self, for_size < 0 ? G_MAXSHORT : MAX (for_size, least), FALSE);
}

static GtkSizeRequestMode
mayfly_field_row_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
mayfly_field_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (MAYFLY_FIELD_ROW (widget), width, TRUE);
}

static void
mayfly_field_row_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mayfly_field_row_parent_class)->map (widget);
  refresh (MAYFLY_FIELD_ROW (widget));
}

static void
mayfly_field_row_dispose (GObject *object)
{
  MayflyFieldRow *self = MAYFLY_FIELD_ROW (object);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (mayfly_field_row_parent_class)->dispose (object);
}

static void
mayfly_field_row_finalize (GObject *object)
{
  MayflyFieldRow *self = MAYFLY_FIELD_ROW (object);

  if (self->kind->clear != NULL)
    self->kind->clear (self->editor);
  g_object_unref (self->editor->subject);
  g_free (self->editor->path);
  g_free (self->editor);
  g_free (self->alternative);
  g_free (self->warning);
  g_free (self->refusal);
  G_OBJECT_CLASS (mayfly_field_row_parent_class)->finalize (object);
}

static void
mayfly_field_row_class_init (MayflyFieldRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_field_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = mayfly_field_row_finalize;
  widget_class->measure = mayfly_field_row_measure;
  widget_class->get_request_mode = mayfly_field_row_get_request_mode;
  widget_class->size_allocate = mayfly_field_row_size_allocate;
  widget_class->map = mayfly_field_row_map;
  gtk_widget_class_set_css_name (widget_class, "fieldrow");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "row.reset", NULL, on_reset);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/fields/field-row.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyFieldRow, label);
  gtk_widget_class_bind_template_child (widget_class, MayflyFieldRow, button);
  gtk_widget_class_bind_template_child (widget_class, MayflyFieldRow, message);
}

static void
mayfly_field_row_init (MayflyFieldRow *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_FIELDS_STYLESHEET);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
name_button (GtkWidget *button, const char *name)
{
  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* Three numbers leave no room for units, so a vector's stands after its label. */
static void
show_label (MayflyFieldRow *self)
{
  const MfField *field = self->editor->field;
  g_autofree char *markup = field->type == MF_FIELD_VECTOR && field->unit != NULL
                                ? g_markup_printf_escaped ("%s <span alpha='55%%' size='smaller'>%s</span>",
                                                           self->editor->name, _ (field->unit))
                                : g_markup_escape_text (self->editor->name, -1);

  gtk_label_set_markup (GTK_LABEL (self->label), markup);
}

GtkWidget *
mayfly_field_row_new (MayflySubject *subject, const MfField *field, const char *path)
{
  return mayfly_field_row_new_named (subject, field, path, _ (field->label));
}

GtkWidget *
mayfly_field_row_new_named (MayflySubject *subject, const MfField *field, const char *path, const char *name)
{
  MayflyFieldRow *self = g_object_new (MAYFLY_TYPE_FIELD_ROW, "name", path, NULL);
  GtkWidget *widget = GTK_WIDGET (self);

  self->kind = kind_for (field);
  MayflyFieldEditor *editor = self->editor = g_malloc0 (self->kind->size);
  *editor = (MayflyFieldEditor){ self,  g_object_ref (subject), mayfly_subject_get_document (subject),
                                 field, g_strdup (path),        name };

  if (mf_field_get_feature (field) == MF_FEATURE_INSTANCES && (field->flags & MF_FIELD_OPTIONAL))
    mayfly_field_row_set_alternative (self, g_str_equal (path, "file") ? "source" : "file");
  self->kind->build (editor);
  if (editor->beside != NULL)
    {
      gtk_widget_set_valign (editor->beside, GTK_ALIGN_CENTER);
      gtk_widget_insert_before (editor->beside, widget, self->button);
    }
  if (editor->below != NULL)
    gtk_widget_insert_before (editor->below, widget, self->button);

  g_autofree char *reset = g_strdup_printf (_ ("Reset %s"), editor->name);
  const char *help = field->help != NULL ? _ (field->help) : "";

  show_label (self);
  name_button (self->button, reset);
  gtk_widget_set_tooltip_text (self->label, help);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, editor->name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help, -1);

  g_signal_connect_object (subject, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor->document, "flush", G_CALLBACK (commit), self, G_CONNECT_SWAPPED);
  return widget;
}

void
mayfly_field_row_set_removable (MayflyFieldRow *self)
{
  g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), self->editor->name);

  self->removable = TRUE;
  gtk_button_set_icon_name (GTK_BUTTON (self->button), "window-close-symbolic");
  name_button (self->button, remove);
}

void
mayfly_field_row_set_single_line (MayflyFieldRow *self)
{
  if (self->editor->below != NULL)
    gtk_widget_hide (self->editor->below);
}

void
mayfly_field_row_set_item (MayflyFieldRow *self, gboolean removable)
{
  if (!self->removable)
    mayfly_field_row_set_removable (self);
  else if (self->fixed == !removable)
    return;
  self->fixed = !removable;
  refresh (self);
}

void
mayfly_field_row_set_alternative (MayflyFieldRow *self, const char *path)
{
  g_free (self->alternative);
  self->alternative = g_strdup (path);
}

void
mayfly_field_row_reveal (MayflyFieldRow *self, const char *path)
{
  MayflyFieldEditor *editor = self->editor;
  const char *rest = mayfly_path_is_within (path, editor->path) ? path + strlen (editor->path) : "";
  GtkWidget *control = editor->component[g_str_equal (rest, "/1") ? 1 : g_str_equal (rest, "/2") ? 2 : 0];

  if (self->kind->reveal != NULL && self->kind->reveal (editor, path))
    return;
  if (control == NULL || !gtk_widget_grab_focus (control))
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
  mayfly_scroll_into_view (GTK_WIDGET (self));
}

const MayflyKey *
mayfly_field_editor_begin (MayflyFieldEditor *editor, guint *count)
{
  const MayflyKey *keys = mayfly_subject_get_keys (editor->subject, count);
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), editor->name);

  g_clear_pointer (&editor->row->refusal, g_free);
  mayfly_document_begin_group (editor->document, label);
  for (guint i = 0; editor->row->alternative != NULL && i < *count; i++)
    mayfly_document_reset (editor->document, keys[i], editor->row->alternative);
  return keys;
}

void
mayfly_field_editor_end (MayflyFieldEditor *editor)
{
  mayfly_document_end_group (editor->document);
  refresh (editor->row); /* for an edit that changed nothing, of which the document does not tell */
}

void
mayfly_field_editor_set (MayflyFieldEditor *editor, JsonNode *json)
{
  g_autoptr (JsonNode) value = json;
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    if (value != NULL)
      mayfly_document_set (editor->document, keys[i], editor->path, json_node_ref (value));
    else
      mayfly_document_reset (editor->document, keys[i], editor->path);
  mayfly_field_editor_end (editor);
}

void
mayfly_field_editor_begin_drag (MayflyFieldEditor *editor)
{
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), editor->name);

  mayfly_document_begin_transaction (editor->document, label);
}

void
mayfly_field_editor_end_drag (MayflyFieldEditor *editor, gboolean keep)
{
  if (keep)
    mayfly_document_commit_transaction (editor->document);
  else
    mayfly_document_cancel_transaction (editor->document);
}

void
mayfly_field_editor_follow_drags (MayflyFieldEditor *editor, GtkWidget *control)
{
  g_signal_connect_swapped (control, "drag-began", G_CALLBACK (mayfly_field_editor_begin_drag), editor);
  g_signal_connect_swapped (control, "drag-ended", G_CALLBACK (mayfly_field_editor_end_drag), editor);
}

void
mayfly_field_editor_refuse (MayflyFieldEditor *editor, const char *reason)
{
  g_free (editor->row->refusal);
  editor->row->refusal = g_strdup (reason);
  editor->row->refused_key = mayfly_subject_get_first (editor->subject);
  show_message (editor->row);
}

void
mayfly_field_editor_forgive (MayflyFieldEditor *editor)
{
  mayfly_field_editor_refuse (editor, NULL);
}

void
mayfly_field_editor_follow_refusals (MayflyFieldEditor *editor, GtkWidget *control)
{
  g_signal_connect_swapped (control, "refused", G_CALLBACK (mayfly_field_editor_refuse), editor);
  g_signal_connect_swapped (control, "retried", G_CALLBACK (mayfly_field_editor_forgive), editor);
}

void
mayfly_field_editor_warn (MayflyFieldEditor *editor, const char *warning)
{
  g_free (editor->row->warning);
  editor->row->warning = g_strdup (warning);
  show_message (editor->row);
}

void
mayfly_field_editor_commit_on_leave (MayflyFieldEditor *editor, GtkWidget *widget)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_object (focus, "leave", G_CALLBACK (commit), editor->row, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, focus);
}

GtkWidget *
mayfly_field_editor_build_list (MayflyFieldEditor *editor, GCallback add, GCallback more)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), editor->name);
  GtkWidget *button = gtk_button_new_with_label (_ ("Show More"));

  editor->beside = editor->component[0] = mayfly_tool_button_new ("list-add-symbolic", name);
  editor->below = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_set_halign (editor->beside, GTK_ALIGN_END);
  gtk_box_append (GTK_BOX (editor->below), button);
  g_signal_connect_swapped (editor->beside, "clicked", add, editor);
  g_signal_connect_swapped (button, "clicked", more, editor);
  return button;
}

gboolean
mayfly_field_editor_find_item (MayflyFieldEditor *editor, const char *path, guint *index)
{
  const char *rest = mayfly_path_is_within (path, editor->path) ? path + strlen (editor->path) : "";
  guint64 number = *rest == '/' ? g_ascii_strtoull (rest + 1, NULL, 10) : G_MAXUINT;

  *index = MIN (number, G_MAXUINT);
  return number < G_MAXUINT;
}

GtkWidget *
mayfly_tool_button_new (const char *icon_name, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon_name);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "tool");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  name_button (button, name);
  return button;
}
