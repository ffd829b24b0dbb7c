/* The menu of the editor's canvas. */

#include "config.h"

#include "viewport/canvas-menu.h"

#include <glib/gi18n.h>

#include "document/arrival.h"
#include "document/node-types.h"
#include "viewport/landing.h"

#define MOST_LISTED 20
#define LONGEST_NAME 40

struct _MayflyCanvasMenu
{
  GObject parent_instance;

  GtkWidget *owner;
  MayflyCanvas *canvas;
  MayflyTools *tools;
  MayflySelection *selection;
  GtkWidget *popover; /* the last, or NULL */
};

G_DEFINE_FINAL_TYPE (MayflyCanvasMenu, mayfly_canvas_menu, G_TYPE_OBJECT)

static GMenuModel *
load_menu (const char *id)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/viewport/menus.ui");

  return G_MENU_MODEL (g_object_ref (gtk_builder_get_object (builder, id)));
}

GMenuModel *
mayfly_node_menu_new (void)
{
  return load_menu ("node");
}

static void
append_choice (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
take_section (GMenu *menu, const char *label, gpointer section)
{
  g_menu_append_section (menu, label, section);
  g_object_unref (section);
}

/* GTK draws no lines between sections within a section. */
static void
take_items (GMenu *menu, gpointer other)
{
  for (int i = 0; i < g_menu_model_get_n_items (other); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (other, i);

      g_menu_append_item (menu, item);
    }
  g_object_unref (other);
}

static void
take_submenu (GMenu *menu, const char *label, gpointer submenu)
{
  g_menu_append_submenu (menu, label, submenu);
  g_object_unref (submenu);
}

static GMenu *
list_types (guint32 types)
{
  GMenu *menu = g_menu_new ();

  for (int type = 0; type < MF_N_NODE_TYPES; type++)
    if (MF_TYPE_BIT (type) & types)
      append_choice (menu, mayfly_node_type_get_label (type), "win.add",
                     g_variant_new_string (mayfly_node_type_get_keyword (type)));
  return menu;
}

static GMenu *
list_additions (const char *heading)
{
  GMenu *menu = g_menu_new ();

  take_section (menu, heading, list_types (MF_TYPES_SPAWN_ZONE));
  take_section (menu, NULL, list_types (MF_TYPES_WITH_LAYERS));
  take_section (menu, NULL,
                list_types (~(MF_TYPES_SPAWN_ZONE | MF_TYPES_WITH_LAYERS | MF_TYPE_BIT (MF_NODE_INSTANCE))));
  take_section (menu, NULL, load_menu ("prefabs"));
  return menu;
}

/* One short line, in which an underscore is no mnemonic. */
static char *
name_item (MayflyCanvasMenu *self, MayflyKey key)
{
  const char *name = mayfly_document_get_label (mayfly_selection_get_document (self->selection), key);
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), LONGEST_NAME));
  GString *label = g_string_new (g_strdelimit (start, "\n\r\t", ' '));

  if (g_utf8_strlen (name, -1) > LONGEST_NAME)
    g_string_append (label, "…");
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static GMenu *
list_nodes (MayflyCanvasMenu *self, const GArray *keys)
{
  GMenu *menu = g_menu_new (), *nodes = g_menu_new (), *all = g_menu_new ();
  g_autofree char *all_label = g_strdup_printf (ngettext ("Select All %u", "Select All %u", keys->len), keys->len);

  for (guint i = 0; i < MIN (keys->len, MOST_LISTED); i++)
    {
      g_autofree char *label = name_item (self, g_array_index (keys, MayflyKey, i));

      append_choice (nodes, label, "canvas.select", mayfly_keys_to_variant (&g_array_index (keys, MayflyKey, i), 1));
    }
  append_choice (all, all_label, "canvas.select", mayfly_keys_to_variant ((MayflyKey *) keys->data, keys->len));
  take_section (menu, NULL, nodes);
  take_section (menu, NULL, all);
  return menu;
}

/* A popover is made for each menu, since GTK 4.8 keeps the submenus of a model that is replaced. */
static void
take_and_show (MayflyCanvasMenu *self, GMenu *menu, graphene_point_t place)
{
  GtkWidget *canvas = GTK_WIDGET (self->canvas);
  double x = 0, y = 0;

  gtk_widget_translate_coordinates (canvas, self->owner, place.x, place.y, &x, &y);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  g_object_unref (menu);
  gtk_widget_set_parent (self->popover, self->owner);
  gtk_widget_set_valign (self->popover, GTK_ALIGN_START);
  gtk_popover_set_position (GTK_POPOVER (self->popover), GTK_POS_RIGHT);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect_object (self->popover, "closed", G_CALLBACK (gtk_widget_grab_focus), canvas, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

/* @keys: what is at @place */
static void
show_commands (MayflyCanvasMenu *self, graphene_point_t place, const GArray *keys, gboolean for_nodes)
{
  GMenu *menu = g_menu_new ();

  if (for_nodes)
    {
      GMenu *top = g_menu_new ();

      take_submenu (top, _ ("Add Here"), list_additions (NULL));
      if (keys->len > 1)
        take_submenu (top, _ ("Select"), list_nodes (self, keys));
      g_menu_append (top, _ ("Frame Selection"), "win.frame");
      take_section (menu, NULL, top);
      take_items (menu, mayfly_node_menu_new ());
    }
  else
    {
      take_items (menu, list_additions (_ ("Add Here")));
      take_section (menu, NULL, load_menu ("nothing"));
    }
  take_and_show (self, menu, place);
}

/* A drag has orbited instead, and taken the press away. */
static void
on_released (MayflyCanvasMenu *self, int presses, double x, double y)
{
  g_autoptr (GArray) keys = mayfly_tools_list_nodes (self->tools, GRAPHENE_POINT_INIT (x, y));
  MayflyKey key = mayfly_tools_find_node (self->tools, GRAPHENE_POINT_INIT (x, y));

  if (key != MAYFLY_NO_KEY && !mayfly_selection_contains (self->selection, key))
    mayfly_selection_select (self->selection, key);
  show_commands (self, GRAPHENE_POINT_INIT (x, y), keys, key != MAYFLY_NO_KEY);
}

static gboolean
on_key_pressed (MayflyCanvasMenu *self, guint key, guint code, GdkModifierType state)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  graphene_point_t place;

  if (key != GDK_KEY_Menu && !(key == GDK_KEY_F10 && (state & GDK_SHIFT_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (!mayfly_find_pointer (self->canvas, &place))
    place = GRAPHENE_POINT_INIT (view.width / 2, view.height / 2);

  g_autoptr (GArray) keys = mayfly_tools_list_nodes (self->tools, place);

  show_commands (self, place, keys, mayfly_selection_get_primary (self->selection) != MAYFLY_LEVEL_KEY);
  return GDK_EVENT_STOP;
}

static void
on_crowd_clicked (MayflyCanvasMenu *self, const graphene_point_t *place, const GArray *keys)
{
  take_and_show (self, list_nodes (self, keys), *place);
}

static void
on_select (MayflyCanvasMenu *self, GVariant *list)
{
  gsize count;
  const MayflyKey *keys = g_variant_get_fixed_array (list, &count, sizeof (MayflyKey));

  mayfly_selection_set (self->selection, keys, count);
}

MayflyCanvasMenu *
mayfly_canvas_menu_new (GtkWidget *owner, MayflyCanvas *canvas, MayflyTools *tools, MayflySelection *selection)
{
  MayflyCanvasMenu *self = g_object_new (MAYFLY_TYPE_CANVAS_MENU, NULL);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) select = g_simple_action_new ("select", G_VARIANT_TYPE ("au"));

  self->owner = owner;
  self->canvas = canvas;
  self->tools = g_object_ref (tools);
  self->selection = g_object_ref (selection);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_object (click, "released", G_CALLBACK (on_released), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key_pressed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (select, "activate", G_CALLBACK (on_select), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tools, "crowd-clicked", G_CALLBACK (on_crowd_clicked), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (canvas), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (canvas), keys);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (select));
  gtk_widget_insert_action_group (owner, "canvas", G_ACTION_GROUP (actions));
  return self;
}

static void
mayfly_canvas_menu_finalize (GObject *object)
{
  MayflyCanvasMenu *self = MAYFLY_CANVAS_MENU (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_object_unref (self->tools);
  g_object_unref (self->selection);

  G_OBJECT_CLASS (mayfly_canvas_menu_parent_class)->finalize (object);
}

static void
mayfly_canvas_menu_class_init (MayflyCanvasMenuClass *class)
{
  G_OBJECT_CLASS (class)->finalize = mayfly_canvas_menu_finalize;
}

static void
mayfly_canvas_menu_init (MayflyCanvasMenu *self)
{
}
