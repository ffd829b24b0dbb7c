/* The outliner: its list, its search, its menu and its keys. */

#include "panels/outliner/outliner.h"

#include "document/linked.h"
#include "panels/outliner/outliner-drag.h"
#include "panels/outliner/outliner-row.h"
#include "viewport/canvas-menu.h"
#include "widgets/stylesheet.h"

struct _MayflyOutliner
{
  GtkBox parent_instance;

  MayflyOutline *outline;
  MayflySelection *selection;
  MayflyDocument *document;
  gboolean had_focus; /* before the edit under way, which may remove the focused line */

  GtkEditable *search;
  GtkListView *list;
  GtkWidget *no_nodes, *no_matches;
  GtkPopover *menu;
};

G_DEFINE_FINAL_TYPE (MayflyOutliner, mayfly_outliner, GTK_TYPE_BOX)

static GtkWidget *
get_focused_line (MayflyOutliner *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_get_parent (focus) == GTK_WIDGET (self->list) ? focus : NULL;
}

/* Returns its row, or NULL if a search leaves it out. */
static MayflyOutlinerRow *
scroll_to (MayflyOutliner *self, MayflyKey key)
{
  mayfly_outline_expand_to (self->outline, key);

  guint position = mayfly_outline_get_position (self->outline, key);
  if (position == GTK_INVALID_LIST_POSITION)
    return NULL;
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
  return mayfly_outliner_row_find (self->list, key);
}

static gboolean
mayfly_outliner_grab_focus (GtkWidget *widget)
{
  MayflyOutliner *self = MAYFLY_OUTLINER (widget);
  MayflyOutlinerRow *row = scroll_to (self, mayfly_selection_get_primary (self->selection));

  if (row == NULL)
    row = scroll_to (self, MAYFLY_LEVEL_KEY);
  return row != NULL && gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (row)));
}

/* A selection that was made elsewhere, or by a command, is brought into view; the list sees to those made in it. */
static void
on_selection_changed (MayflyOutliner *self)
{
  MayflyKey primary = mayfly_selection_get_primary (self->selection);
  GtkWidget *line = get_focused_line (self);
  guint count;

  mayfly_selection_get_keys (self->selection, &count);
  if (line == NULL && count > 0)
    scroll_to (self, primary);
  else if (line != NULL && count == 1)
    mayfly_outliner_grab_focus (GTK_WIDGET (self));
}

static void
on_flush (MayflyOutliner *self)
{
  self->had_focus = get_focused_line (self) != NULL;
}

static void
on_document_changed (MayflyOutliner *self, const MayflyChange *change)
{
  MayflyKey primary = mayfly_selection_get_primary (self->selection);

  if ((change->flags & MAYFLY_CHANGE_TREE) && primary != MAYFLY_LEVEL_KEY)
    scroll_to (self, primary);
  if ((change->flags & MAYFLY_CHANGE_TREE) && self->had_focus
      && (primary != MAYFLY_LEVEL_KEY || get_focused_line (self) == NULL))
    mayfly_outliner_grab_focus (GTK_WIDGET (self));
}

static void
update_placeholders (MayflyOutliner *self)
{
  gboolean empty = g_list_model_get_n_items (G_LIST_MODEL (self->outline)) == 1;
  gboolean searching = *gtk_editable_get_text (self->search) != '\0';

  gtk_widget_set_visible (self->no_nodes, empty && !searching);
  gtk_widget_set_visible (self->no_matches, empty && searching);
}

static void
on_search_changed (MayflyOutliner *self)
{
  mayfly_outline_search (self->outline, gtk_editable_get_text (self->search));
}

static void
on_search_activated (MayflyOutliner *self)
{
  on_search_changed (self);

  MayflyKey match = mayfly_outline_get_first_match (self->outline);
  if (match == MAYFLY_NO_KEY)
    return;
  mayfly_selection_select (self->selection, match);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_search_stopped (MayflyOutliner *self)
{
  gtk_editable_set_text (self->search, "");
  on_search_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
rename_selected (MayflyOutliner *self)
{
  MayflyKey key = mayfly_selection_get_primary (self->selection);

  mayfly_document_flush (self->document);
  if (scroll_to (self, key) == NULL)
    on_search_stopped (self);

  MayflyOutlinerRow *row = scroll_to (self, key);
  if (row != NULL)
    mayfly_outliner_row_rename (row);
}

static void
on_line_activated (MayflyOutliner *self, guint position)
{
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->outline), position, TRUE);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.rename", NULL);
}

static void
show_menu (MayflyOutliner *self, GtkWidget *origin, double x, double y)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (origin, GTK_WIDGET (self), &GRAPHENE_POINT_INIT (x, y), &point))
    return;
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ point.x, point.y, 1, 1 });
  gtk_popover_popup (self->menu);
}

/* On the release: a menu that opened on the press would take that, and GTK would show the line as pressed for good. */
static void
on_secondary_click (MayflyOutliner *self, int presses, double x, double y, GtkGesture *gesture)
{
  MayflyOutlinerRow *row = mayfly_outliner_row_pick (self->list, x, y);
  MayflyKey key = row != NULL ? mayfly_outliner_row_get_key (row) : MAYFLY_LEVEL_KEY;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (!mayfly_selection_contains (self->selection, key))
    mayfly_selection_select (self->selection, key);
  show_menu (self, GTK_WIDGET (self->list), x, y);
}

static void
on_primary_click (MayflyOutliner *self, int presses, double x, double y)
{
  if (mayfly_outliner_row_pick (self->list, gtk_widget_get_width (GTK_WIDGET (self->list)) / 2.0, y) == NULL)
    mayfly_selection_select (self->selection, MAYFLY_LEVEL_KEY);
}

static void
fold_or_go_up (MayflyOutliner *self, MayflyKey key)
{
  guint child_count;

  child_count = mayfly_document_count_below (self->document, key);
  if (child_count > 0 && mayfly_outline_get_expanded (self->outline, key))
    mayfly_outline_set_expanded (self->outline, key, FALSE);
  else
    {
      mayfly_selection_select (self->selection, mayfly_document_get_parent (self->document, key));
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }
}

/* Before the list sees them: it would take Space to select, and the side arrows to do nothing. */
static gboolean
on_key_pressed (MayflyOutliner *self, guint keyval, guint keycode, GdkModifierType state)
{
  GtkWidget *line = get_focused_line (self);
  GdkModifierType held = state & gtk_accelerator_get_default_mod_mask ();
  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  if (line == NULL)
    return GDK_EVENT_PROPAGATE;

  MayflyKey key = mayfly_outliner_row_get_key (MAYFLY_OUTLINER_ROW (gtk_widget_get_first_child (line)));
  if (held == 0 && keyval == GDK_KEY_space)
    gtk_widget_activate_action (line, "win.play", NULL);
  else if (held == 0 && keyval == (mirrored ? GDK_KEY_Left : GDK_KEY_Right))
    mayfly_outline_set_expanded (self->outline, key, TRUE);
  else if (held == 0 && keyval == (mirrored ? GDK_KEY_Right : GDK_KEY_Left))
    fold_or_go_up (self, key);
  else if (keyval == GDK_KEY_Menu || (held == GDK_SHIFT_MASK && keyval == GDK_KEY_F10))
    show_menu (self, line, gtk_widget_get_width (line) / 2.0, gtk_widget_get_height (line));
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_setup (MayflyOutliner *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, GTK_WIDGET (mayfly_outliner_row_new (self->outline)));
}

static void
on_bind (MayflyOutliner *self, GtkListItem *item)
{
  mayfly_outliner_row_set_key (MAYFLY_OUTLINER_ROW (gtk_list_item_get_child (item)),
                               mayfly_outline_item_get_key (gtk_list_item_get_item (item)));
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  mayfly_outliner_row_set_key (MAYFLY_OUTLINER_ROW (gtk_list_item_get_child (item)), MAYFLY_NO_KEY);
}

GtkWidget *
mayfly_outliner_new (MayflySelection *selection)
{
  MayflyOutliner *self = g_object_new (MAYFLY_TYPE_OUTLINER, NULL);

  self->outline = mayfly_outline_new (selection);
  self->selection = selection;
  self->document = mayfly_selection_get_document (selection);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->outline));
  mayfly_outliner_enable_dragging (self->list, self->outline);

  g_signal_connect_object (self->outline, "reshaped", G_CALLBACK (update_placeholders), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "flush", G_CALLBACK (on_flush), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  update_placeholders (self);
  return GTK_WIDGET (self);
}

static void
rename_node (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rename_selected (self);
}

static void
start_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (MAYFLY_OUTLINER (self)->search));
}

void
mayfly_outliner_add_actions (MayflyOutliner *self, GActionMap *map)
{
  static const GActionEntry entries[] = { { "rename", rename_node }, { "search", start_search } };
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
}

static void
mayfly_outliner_finalize (GObject *object)
{
  g_clear_object (&MAYFLY_OUTLINER (object)->outline);
  G_OBJECT_CLASS (mayfly_outliner_parent_class)->finalize (object);
}

static void
mayfly_outliner_class_init (MayflyOutlinerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_outliner_finalize;
  widget_class->grab_focus = mayfly_outliner_grab_focus;

  gtk_widget_class_set_css_name (widget_class, "outliner");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/outliner/outliner.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyOutliner, search);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutliner, list);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutliner, no_nodes);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutliner, no_matches);
  gtk_widget_class_bind_template_child (widget_class, MayflyOutliner, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_line_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_primary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
mayfly_outliner_init (MayflyOutliner *self)
{
  g_autoptr (GMenuModel) commands = mayfly_node_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), commands);
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/outliner/outliner.css");
}
