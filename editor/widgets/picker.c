/* A button that drops down a list to pick from. */

#include "config.h"

#include "widgets/picker.h"

#include "widgets/scrolling.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define SEARCH_FROM 8
#define MOST_SHOWN 50
#define PICTURE_SIZE 32

typedef struct
{
  const char *value, *label, *icon_name, *detail;
  GdkPaintable *picture;
} Choice;

struct _MayflyPicker
{
  GtkButton parent_instance;

  GtkWidget *icon;
  GtkWidget *label;
  char *value;
  char *pattern;
  char *hint;

  /* Made when it first opens. */
  GtkWidget *popover;
  GtkWidget *search;
  GtkWidget *list;
  GtkWidget *note;
  GtkWidget *command;

  GArray *choices;
  GStringChunk *texts;
};

enum
{
  FILL,
  PICKED,
  COMMAND,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (MayflyPicker, mayfly_picker, GTK_TYPE_BUTTON)

static GtkWidget *
new_text (const char *text, gboolean is_detail)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", is_detail ? 1.0 : 0.0, "hexpand",
                                   !is_detail, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL);

  mayfly_widget_set_css_class (label, "dim-label", is_detail);
  return label;
}

static void
append_row (MayflyPicker *self, const Choice *choice)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  if (choice->picture != NULL)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_IMAGE, "paintable", choice->picture, "pixel-size", PICTURE_SIZE, NULL));
  if (choice->icon_name != NULL)
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (choice->icon_name));
  gtk_box_append (GTK_BOX (box), new_text (choice->label, FALSE));
  if (choice->detail != NULL)
    gtk_box_append (GTK_BOX (box), new_text (choice->detail, TRUE));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, choice->label, -1);
  g_object_set_data_full (G_OBJECT (row), "value", g_strdup (choice->value), g_free);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
  if (g_strcmp0 (choice->value, self->value) == 0)
    gtk_list_box_select_row (GTK_LIST_BOX (self->list), GTK_LIST_BOX_ROW (row));
}

/* Of more choices than are shown, those around the current one are. */
static guint
find_first_shown (MayflyPicker *self)
{
  for (guint i = MOST_SHOWN; i < self->choices->len; i++)
    if (g_strcmp0 (g_array_index (self->choices, Choice, i).value, self->value) == 0)
      return MIN (i - MOST_SHOWN / 2, self->choices->len - MOST_SHOWN);
  return 0;
}

static void
show_matches (MayflyPicker *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->search))));
  GtkListBoxRow *row;
  guint matches = 0, first = *text == '\0' ? find_first_shown (self) : 0;

  while ((row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0)) != NULL)
    gtk_list_box_remove (GTK_LIST_BOX (self->list), GTK_WIDGET (row));

  gboolean typed = self->pattern != NULL && g_regex_match_simple (self->pattern, text, 0, 0);
  if (typed)
    append_row (self, &(Choice){ text, text });
  for (guint i = 0; i < self->choices->len; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);

      if (typed && g_str_equal (text, choice->value))
        continue;
      if (*text == '\0' || g_str_match_string (text, choice->label, TRUE)
          || g_str_match_string (text, choice->value, TRUE))
        if (matches++ < first + MOST_SHOWN && matches > first)
          append_row (self, choice);
    }

  guint more = matches - MIN (matches, MOST_SHOWN);
  g_autofree char *rest = g_strdup_printf (ngettext ("Search to find %u more.", "Search to find %u more.", more), more);
  const char *note = more > 0 ? rest : self->hint != NULL ? self->hint : matches == 0 ? _ ("Nothing found") : "";
  gtk_label_set_text (GTK_LABEL (self->note), note);
  gtk_widget_set_visible (self->note, *note != '\0');
}

static void
on_row_activated (MayflyPicker *self, GtkListBoxRow *row)
{
  g_autoptr (MayflyPicker) alive = g_object_ref (self);
  g_autofree char *value = g_strdup (g_object_get_data (G_OBJECT (row), "value"));

  gtk_popover_popdown (GTK_POPOVER (self->popover));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_signal_emit (alive, signals[PICKED], 0, value);
}

static void
on_command (MayflyPicker *self)
{
  gtk_popover_popdown (GTK_POPOVER (self->popover));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_signal_emit (self, signals[COMMAND], 0);
}

/* Where the keyboard goes from the search: to the first match, or to the current choice while nothing is typed. */
static GtkListBoxRow *
get_start_row (MayflyPicker *self)
{
  GtkListBoxRow *current = gtk_list_box_get_selected_row (GTK_LIST_BOX (self->list));

  if (current != NULL && *gtk_editable_get_text (GTK_EDITABLE (self->search)) == '\0')
    return current;
  return gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0);
}

static void
on_search_activated (MayflyPicker *self)
{
  if (get_start_row (self) != NULL)
    on_row_activated (self, get_start_row (self));
  else
    gtk_widget_error_bell (self->search);
}

static gboolean
on_search_key (MayflyPicker *self, guint key)
{
  return (key == GDK_KEY_Down || key == GDK_KEY_Up) && get_start_row (self) != NULL
         && gtk_widget_grab_focus (GTK_WIDGET (get_start_row (self)));
}

static void
build_popover (MayflyPicker *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/widgets/picker-popover.ui");

  self->popover = GTK_WIDGET (gtk_builder_get_object (builder, "popover"));
  self->search = GTK_WIDGET (gtk_builder_get_object (builder, "search"));
  self->list = GTK_WIDGET (gtk_builder_get_object (builder, "list"));
  self->note = GTK_WIDGET (gtk_builder_get_object (builder, "note"));
  self->command = GTK_WIDGET (gtk_builder_get_object (builder, "command"));
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  g_signal_connect_swapped (gtk_builder_get_object (builder, "keys"), "key-pressed", G_CALLBACK (on_search_key), self);
  g_signal_connect_swapped (self->command, "clicked", G_CALLBACK (on_command), self);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (show_matches), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (on_search_activated), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_popover_popdown), self->popover);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}

static void
mayfly_picker_clicked (GtkButton *button)
{
  MayflyPicker *self = MAYFLY_PICKER (button);

  if (self->popover == NULL)
    build_popover (self);
  g_array_set_size (self->choices, 0);
  g_string_chunk_clear (self->texts);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  g_signal_emit (self, signals[FILL], 0);
  show_matches (self);

  gboolean searches = self->pattern != NULL || self->choices->len >= SEARCH_FROM;
  GtkListBoxRow *current = gtk_list_box_get_selected_row (GTK_LIST_BOX (self->list));

  gtk_widget_set_visible (self->search, searches);
  gtk_widget_set_size_request (self->popover, gtk_widget_get_allocated_width (GTK_WIDGET (self)), -1);
  gtk_popover_popup (GTK_POPOVER (self->popover));
  if (searches || current != NULL)
    gtk_widget_grab_focus (searches ? self->search : GTK_WIDGET (current));
  if (get_start_row (self) != NULL)
    mayfly_scroll_into_view (GTK_WIDGET (get_start_row (self)));
}

/* A button keeps the focus to itself, which would shut the keyboard out of the list. */
static gboolean
mayfly_picker_focus (GtkWidget *widget, GtkDirectionType direction)
{
  MayflyPicker *self = MAYFLY_PICKER (widget);

  if (self->popover != NULL && gtk_widget_get_visible (self->popover))
    return gtk_widget_child_focus (self->popover, direction);
  return GTK_WIDGET_CLASS (mayfly_picker_parent_class)->focus (widget, direction);
}

static void
mayfly_picker_dispose (GObject *object)
{
  MayflyPicker *self = MAYFLY_PICKER (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_pointer (&self->texts, g_string_chunk_free);
  g_clear_pointer (&self->value, g_free);
  g_clear_pointer (&self->pattern, g_free);
  g_clear_pointer (&self->hint, g_free);
  G_OBJECT_CLASS (mayfly_picker_parent_class)->dispose (object);
}

static void
mayfly_picker_class_init (MayflyPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_picker_dispose;
  GTK_BUTTON_CLASS (klass)->clicked = mayfly_picker_clicked;
  widget_class->focus = mayfly_picker_focus;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/widgets/picker.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyPicker, icon);
  gtk_widget_class_bind_template_child (widget_class, MayflyPicker, label);

  signals[FILL] = g_signal_new ("fill", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[COMMAND] = g_signal_new ("command", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[PICKED] =
      g_signal_new ("picked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
choice_clear (gpointer choice)
{
  g_clear_object (&((Choice *) choice)->picture);
}

static void
mayfly_picker_init (MayflyPicker *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_WIDGETS_STYLESHEET);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_array_set_clear_func (self->choices, choice_clear);
  self->texts = g_string_chunk_new (256);
}

GtkWidget *
mayfly_picker_new (const char *name)
{
  GtkWidget *self = g_object_new (MAYFLY_TYPE_PICKER, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE, -1);
  return self;
}

void
mayfly_picker_show_choice (MayflyPicker *self, const char *value, const char *label, const char *icon_name)
{
  g_return_if_fail (MAYFLY_IS_PICKER (self));

  g_free (self->value);
  self->value = g_strdup (value);
  mayfly_widget_set_css_class (self->label, "dim-label", value == NULL);
  if (g_strcmp0 (icon_name, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) != 0)
    g_object_set (self->icon, "icon-name", icon_name, "visible", icon_name != NULL, NULL);
  if (g_str_equal (label, gtk_label_get_text (GTK_LABEL (self->label))))
    return;
  gtk_label_set_text (GTK_LABEL (self->label), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, label, -1);
}

void
mayfly_picker_allow_typed (MayflyPicker *self, const char *pattern, const char *hint)
{
  g_return_if_fail (MAYFLY_IS_PICKER (self) && self->pattern == NULL);

  self->pattern = g_strdup (pattern);
  mayfly_picker_set_hint (self, hint);
}

void
mayfly_picker_set_hint (MayflyPicker *self, const char *hint)
{
  g_free (self->hint);
  self->hint = g_strdup (hint);
}

void
mayfly_picker_set_command (MayflyPicker *self, const char *label)
{
  g_return_if_fail (MAYFLY_IS_PICKER (self) && self->popover != NULL);

  g_object_set (self->command, "label", label ?: "", "visible", label != NULL, NULL);
}

static const char *
keep (MayflyPicker *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->texts, text) : NULL;
}

void
mayfly_picker_add (MayflyPicker *self, const char *value, const char *label, const char *icon_name, const char *detail)
{
  Choice choice = { keep (self, value), keep (self, label), keep (self, icon_name), keep (self, detail) };

  g_array_append_val (self->choices, choice);
}

void
mayfly_picker_add_picture (MayflyPicker *self, const char *value, const char *label, GdkPaintable *picture)
{
  mayfly_picker_add (self, value, label, NULL, NULL);
  g_array_index (self->choices, Choice, self->choices->len - 1).picture = picture;
}
