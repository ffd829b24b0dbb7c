/* The window of one level. */

#include "config.h"

#include "app/window.h"

#include "app/choice-row.h"
#include "app/file-actions.h"
#include "app/instance-actions.h"
#include "app/node-actions.h"
#include "app/recent-list.h"
#include "app/settings.h"
#include "app/shortcuts.h"
#include "app/workspace.h"
#include "document/node-types.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define TOAST_SECONDS 4

#define ADD_MENU_MARGIN 24 /* room for its arrow and its frame */

struct _MayflyWindow
{
  AdwApplicationWindow parent_instance;

  MayflyDocument *document;
  MayflyWorkspace *workspace;
  MayflyFileActions *files;
  AdwToast *toast; /* the one on show, which the overlay owns */

  AdwWindowTitle *title;
  GtkMenuButton *add_button;
  GtkWidget *add_choices, *undo_button, *redo_button;
  AdwBin *banner;
  AdwToastOverlay *toasts;
};

G_DEFINE_FINAL_TYPE (MayflyWindow, mayfly_window, ADW_TYPE_APPLICATION_WINDOW)

static void
forget_toast (MayflyWindow *self)
{
  self->toast = NULL;
}

void
mayfly_window_tell (MayflyWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  self->toast = adw_toast_new (markup);
  adw_toast_set_timeout (self->toast, TOAST_SECONDS);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (forget_toast), self, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
update_title (MayflyWindow *self)
{
  const char *path = mayfly_document_get_path (self->document);
  g_autofree char *name = mayfly_document_dup_title (self->document);
  g_autofree char *file = path != NULL ? g_filename_display_basename (path) : NULL;
  const char *shown_path = g_strcmp0 (name, file) == 0 ? mayfly_document_get_folder (self->document) : path;
  g_autofree char *place = path != NULL ? mayfly_describe_path (shown_path) : g_strdup (_ ("Not saved yet"));
  g_autofree char *title = g_strconcat (mayfly_document_get_modified (self->document) ? "• " : "", name, NULL);

  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, place);
  if (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (self)), title) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

/* Undo stays enabled during a first drag, which it ends and takes back. */
static void
update_history (MayflyWindow *self)
{
  const char *undo = mayfly_document_get_undo_label (self->document);
  const char *redo = mayfly_document_get_redo_label (self->document);
  /* Translators: %s names a step, such as "Delete" or "Change Speed". */
  g_autofree char *undo_tip = undo != NULL && *undo != '\0' ? g_strdup_printf (_ ("Undo “%s”"), undo) : NULL;
  g_autofree char *redo_tip = redo != NULL && *redo != '\0' ? g_strdup_printf (_ ("Redo “%s”"), redo) : NULL;
  GActionMap *actions = G_ACTION_MAP (self);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "undo")),
                               undo != NULL || mayfly_document_in_transaction (self->document));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "redo")), redo != NULL);
  gtk_widget_set_tooltip_text (self->undo_button, undo_tip != NULL ? undo_tip : _ ("Undo"));
  gtk_widget_set_tooltip_text (self->redo_button, redo_tip != NULL ? redo_tip : _ ("Redo"));
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_document_undo (MAYFLY_WINDOW (self)->document);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_document_redo (MAYFLY_WINDOW (self)->document);
}

static void
tell (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_window_tell (self, g_variant_get_string (parameter, NULL));
}

static void
show_add_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (MAYFLY_WINDOW (self)->add_button);
}

static void
close_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (self);
}

/* The choices are in the order of use, and the type of each row is that of its place here. */
static const struct
{
  MfNodeType type;
  const char *purpose;
} add_choices[] = {
  { MF_NODE_SPHERE_ZONE, N_ ("Spawns shapes inside a ball") },
  { MF_NODE_BOX_ZONE, N_ ("Spawns shapes inside a box") },
  { MF_NODE_CYLINDER_ZONE, N_ ("Spawns shapes in a column, a disc or a ring") },
  { MF_NODE_COMPOSITE_ZONE, N_ ("Shares its spawns among the selected zones") },
  { MF_NODE_KILL_ZONE, N_ ("Kills the shapes that enter it") },
  { MF_NODE_LIFE_ZONE, N_ ("Kills the shapes that leave it") },
  { MF_NODE_BARRIER, N_ ("Shapes bounce off it, or rest on it") },
  { MF_NODE_ROUTE, N_ ("A road for the selected zone’s shapes") },
  { MF_NODE_PROP, N_ ("A visible thing for triggers to move") },
  { MF_NODE_GROUP, N_ ("Moves and turns the nodes inside it") },
};

/* The rows after those. A row that had the action as its own would leave the menu open. */
static const struct
{
  const char *action;
  const char *icon_name;
  const char *title;
  const char *purpose;
} add_commands[] = {
  { "add-offspring", "mayfly-offspring-symbolic", N_ ("Offspring"), N_ ("What the selected zone’s shapes burst into") },
  { "choose-effect", "mayfly-effect-symbolic", N_ ("Effect…"), N_ ("Fire, smoke, rain, or a prefab of your own") },
  { "add-from-file", "mayfly-instance-symbolic", N_ ("From File…"), N_ ("A linked copy of a prefab or another level") },
};

static void
on_add_choice_activated (MayflyWindow *self, GtkListBoxRow *row)
{
  guint index = gtk_list_box_row_get_index (row);

  gtk_menu_button_popdown (self->add_button);
  gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
  if (index < G_N_ELEMENTS (add_choices))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.add", "s",
                                mayfly_node_type_get_keyword (add_choices[index].type));
  else
    g_action_group_activate_action (G_ACTION_GROUP (self), add_commands[index - G_N_ELEMENTS (add_choices)].action,
                                    NULL);
}

static void
on_add_menu_shown (MayflyWindow *self)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (self->add_choices, GTK_TYPE_SCROLLED_WINDOW);

  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (scroller),
                                              gtk_widget_get_height (GTK_WIDGET (self->toasts)) - ADD_MENU_MARGIN);
  for (guint i = 0; i < G_N_ELEMENTS (add_commands); i++)
    gtk_widget_set_sensitive (
        GTK_WIDGET (gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->add_choices), G_N_ELEMENTS (add_choices) + i)),
        g_action_group_get_action_enabled (G_ACTION_GROUP (self), add_commands[i].action));
  gtk_widget_grab_focus (gtk_widget_get_first_child (self->add_choices));
}

static void
fill_add_menu (MayflyWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (add_choices); i++)
    gtk_list_box_append (GTK_LIST_BOX (self->add_choices),
                         mayfly_choice_row_new (mayfly_node_type_get_icon_name (add_choices[i].type),
                                                mayfly_node_type_get_label (add_choices[i].type),
                                                _ (add_choices[i].purpose)));
  for (guint i = 0; i < G_N_ELEMENTS (add_commands); i++)
    gtk_list_box_append (
        GTK_LIST_BOX (self->add_choices),
        mayfly_choice_row_new (add_commands[i].icon_name, _ (add_commands[i].title), _ (add_commands[i].purpose)));
}

static gboolean
on_drop (MayflyWindow *self, const GValue *value)
{
  GApplication *application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (self)));
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (files, link->data);
  if (files->len > 0)
    g_application_open (application, (GFile **) files->pdata, files->len, "");
  return files->len > 0;
}

static void
release_document (MayflyWindow *self)
{
  if (self->document == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_object_run_dispose (G_OBJECT (self->files));
  g_clear_object (&self->files);
  g_clear_object (&self->document);
}

void
mayfly_window_set_document (MayflyWindow *self, MayflyDocument *document)
{
  g_return_if_fail (MAYFLY_IS_WINDOW (self) && MAYFLY_IS_DOCUMENT (document));

  /* The old panels stay whole until their actions have been replaced. */
  g_autoptr (MayflyWorkspace) old = self->workspace != NULL ? g_object_ref (self->workspace) : NULL;
  if (old != NULL)
    {
      gtk_root_set_focus (GTK_ROOT (self), NULL);
      mayfly_workspace_save_layout (old);
    }
  release_document (self);

  self->document = g_object_ref (document);
  self->workspace = mayfly_workspace_new (document, G_ACTION_MAP (self));
  self->files = mayfly_file_actions_new (GTK_APPLICATION_WINDOW (self), document);
  mayfly_node_actions_add (GTK_APPLICATION_WINDOW (self), mayfly_window_get_selection (self),
                           mayfly_window_get_preview (self));
  mayfly_instance_actions_add (GTK_APPLICATION_WINDOW (self), mayfly_window_get_selection (self));
  adw_toast_overlay_set_child (self->toasts, GTK_WIDGET (self->workspace));
  adw_bin_set_child (self->banner, mayfly_file_actions_get_banner (self->files));

  g_signal_connect_swapped (document, "notify::modified", G_CALLBACK (update_title), self);
  g_signal_connect_swapped (document, "notify::can-undo", G_CALLBACK (update_history), self);
  update_title (self);
  update_history (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
}

MayflyWindow *
mayfly_window_new (GtkApplication *application, MayflyDocument *document)
{
  MayflyWindow *self = g_object_new (MAYFLY_TYPE_WINDOW, "application", application, NULL);

  mayfly_window_set_document (self, document);
  return self;
}

MayflyDocument *
mayfly_window_get_document (MayflyWindow *self)
{
  return self->document;
}

MayflySelection *
mayfly_window_get_selection (MayflyWindow *self)
{
  return mayfly_workspace_get_selection (self->workspace);
}

MayflyPreview *
mayfly_window_get_preview (MayflyWindow *self)
{
  return mayfly_workspace_get_preview (self->workspace);
}

void
mayfly_window_abandon (MayflyWindow *self)
{
  mayfly_file_actions_abandon (self->files);
}

static gboolean
mayfly_window_close_request (GtkWindow *window)
{
  MayflyWindow *self = MAYFLY_WINDOW (window);
  int width, height;

  if (!mayfly_file_actions_confirm_close (self->files))
    return GDK_EVENT_STOP;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (mayfly_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (mayfly_settings_get (), "window-maximized", gtk_window_is_maximized (window));
  mayfly_workspace_save_layout (self->workspace);
  return GTK_WINDOW_CLASS (mayfly_window_parent_class)->close_request (window);
}

static void
mayfly_window_dispose (GObject *object)
{
  MayflyWindow *self = MAYFLY_WINDOW (object);
  g_auto (GStrv) actions = self->document != NULL ? g_action_group_list_actions (G_ACTION_GROUP (self)) : NULL;

  release_document (self);

  /* GTK's tooltip may keep the actions for longer than the window, and they would keep the level. */
  for (guint i = 0; actions != NULL && actions[i] != NULL; i++)
    g_action_map_remove_action (G_ACTION_MAP (self), actions[i]);
  G_OBJECT_CLASS (mayfly_window_parent_class)->dispose (object);
}

static void
mayfly_window_class_init (MayflyWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = mayfly_window_close_request;

  g_type_ensure (MAYFLY_TYPE_RECENT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/window.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, add_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, add_choices);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, MayflyWindow, toasts);
  gtk_widget_class_bind_template_callback (widget_class, on_add_choice_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_add_menu_shown);
}

static void
mayfly_window_init (MayflyWindow *self)
{
  static const GActionEntry entries[] = {
    { "undo", undo },          { "redo", redo }, { "tell", tell, "s" }, { "show-add-menu", show_add_menu },
    { "close", close_window },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  int width, height;

  gtk_widget_init_template (GTK_WIDGET (self));
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/app/app.css");
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  mayfly_shortcuts_install (GTK_WINDOW (self));
  fill_add_menu (self);

  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));

  g_settings_get (mayfly_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (mayfly_settings_get (), "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}
