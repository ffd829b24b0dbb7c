/* A window's commands on the selected nodes. */

#include "config.h"

#include "app/node-actions.h"

#include "app/gallery.h"
#include "document/arrival.h"
#include "document/edits.h"
#include "document/effects.h"
#include "document/json-edit.h"
#include "document/linked.h"
#include "document/links.h"
#include "document/node-types.h"
#include "document/structure.h"
#include "document/visibility.h"

#include <glib/gi18n.h>

#define MAYFLY_TYPE_NODE_ACTIONS (mayfly_node_actions_get_type ())
G_DECLARE_FINAL_TYPE (MayflyNodeActions, mayfly_node_actions, MAYFLY, NODE_ACTIONS, GObject)

struct _MayflyNodeActions
{
  GObject parent_instance;

  GtkApplicationWindow *window; /* which owns this */
  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  GCancellable *pasting;
  MayflyKey last_copied; /* or pasted: a paste goes beside that group, not into it */
};

G_DEFINE_FINAL_TYPE (MayflyNodeActions, mayfly_node_actions, G_TYPE_OBJECT)

#define KEYS(array) (const MayflyKey *) (array)->data, (array)->len

static void
tell (MayflyNodeActions *self, const char *text)
{
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.tell", "s", text);
}

static GArray *
get_topmost (MayflyNodeActions *self)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  return mayfly_document_get_topmost (self->document, keys, count);
}

typedef struct
{
  MayflyKey parent;
  int index;
} Spot;

static Spot
get_spot_beside (MayflyNodeActions *self, MayflyKey key, int offset)
{
  return (Spot){ mayfly_document_get_parent (self->document, key),
                 (int) mayfly_document_get_index (self->document, key) + offset };
}

static Spot
get_spot_for_new (MayflyNodeActions *self)
{
  Spot spot;

  spot.parent = mayfly_selection_get_spot_for_new (self->selection, &spot.index);
  return spot;
}

static gboolean
is_spawn_zone (MayflyNodeActions *self, MayflyKey key)
{
  return (MF_TYPE_BIT (mayfly_document_get_node_type (self->document, key)) & MF_TYPES_SPAWN_ZONE) != 0;
}

static void
enrol_selected_zones (MayflyNodeActions *self, MayflyKey composite)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  for (guint i = 0; i < count; i++)
    if (is_spawn_zone (self, keys[i]) && mayfly_document_get_id (self->document, keys[i]) != NULL)
      mayfly_document_list_insert (self->document, composite, "members", -1,
                                   mayfly_json_new_text (mayfly_document_get_id (self->document, keys[i])));
}

static gboolean
has_zone_without_route (MayflyNodeActions *self)
{
  MayflyKey key = mayfly_selection_get_primary (self->selection);

  return is_spawn_zone (self, key) && mayfly_document_get (self->document, key, "spawn/route") == NULL;
}

static void
land (MayflyNodeActions *self, const MayflyKey *keys, guint count)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "land-nodes", mayfly_keys_to_variant (keys, count));
}

static void
add_offspring (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GError) error = NULL;
  MayflyKey key =
      mayfly_document_add_offspring (self->document, mayfly_selection_get_primary (self->selection), &error);

  if (key != MAYFLY_NO_KEY)
    mayfly_selection_select (self->selection, key);
  else
    tell (self, error->message);
}

static void
add (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (JsonNode) keyword = mayfly_json_new_text (g_variant_get_string (parameter, NULL));
  g_autoptr (GError) error = NULL;
  Spot spot = get_spot_for_new (self);
  MfValue type;

  if (!mf_field_read (mf_field_find (mf_node_field (), "type"), keyword, &type))
    return;

  mayfly_document_flush (self->document);
  mayfly_document_begin_group (self->document, NULL);
  MayflyKey key = mayfly_document_add_node (self->document, type.numbers[0], spot.parent, spot.index, &error);
  if (type.numbers[0] == MF_NODE_COMPOSITE_ZONE)
    enrol_selected_zones (self, key);
  if (key != MAYFLY_NO_KEY)
    land (self, &key, 1);
  if (type.numbers[0] == MF_NODE_ROUTE && key != MAYFLY_NO_KEY && has_zone_without_route (self))
    mayfly_document_start_route_at (self->document, key, mayfly_selection_get_primary (self->selection));
  mayfly_document_end_group (self->document);

  if (key == MAYFLY_NO_KEY)
    {
      tell (self, error->message);
      return;
    }
  mayfly_selection_reveal (self->selection, key, "");

  /* At time 0 there are no shapes yet, and a new zone should show some at once. */
  if (is_spawn_zone (self, key) && mayfly_preview_get_time (self->preview) == 0)
    mayfly_preview_set_playing (self->preview, TRUE);
}

static void
delete_nodes (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GArray) keys = get_topmost (self);

  mayfly_document_delete_nodes (self->document, KEYS (keys));
}

static void
select_result (MayflyNodeActions *self, const GArray *keys, const GError *error)
{
  if (keys != NULL)
    mayfly_selection_set (self->selection, KEYS (keys));
  else
    tell (self, error->message);
}

static void
duplicate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = get_topmost (self);
  g_autoptr (GArray) copies = mayfly_document_duplicate_nodes (self->document, KEYS (keys), &error);

  select_result (self, copies, error);
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GArray) keys = get_topmost (self);
  g_autofree char *text = mayfly_document_copy_nodes (self->document, KEYS (keys));

  self->last_copied = mayfly_selection_get_primary (self->selection);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->window)), text);
}

static void
cut (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;

  copy (action, parameter, self);
  mayfly_document_begin_group (self->document, _ ("Cut"));
  delete_nodes (action, parameter, self);
  mayfly_document_end_group (self->document);
}

static Spot
get_spot_for_copy (MayflyNodeActions *self)
{
  MayflyKey primary = mayfly_selection_get_primary (self->selection);

  return primary == self->last_copied ? get_spot_beside (self, primary, 1) : get_spot_for_new (self);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_error (&error);

  MayflyNodeActions *self = user_data;
  Spot spot = get_spot_for_copy (self);
  g_autoptr (GArray) keys =
      mayfly_document_paste_nodes (self->document, text != NULL ? text : "", spot.parent, spot.index, &error);
  select_result (self, keys, error);
  if (keys != NULL)
    self->last_copied = mayfly_selection_get_primary (self->selection);
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self->window)), self->pasting, on_clipboard_read,
                                 self);
}

static void
play_on (MayflyPreview *preview)
{
  mayfly_preview_set_playing (preview, TRUE);
}

/* The level rests meanwhile, so that the thumbnails get the processor. */
static void
choose_effect (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  GtkWindow *gallery = mayfly_gallery_new_for_effects (
      mayfly_document_get_path (self->document) != NULL ? mayfly_document_get_folder (self->document) : NULL);

  g_object_set (gallery, "transient-for", self->window, "destroy-with-parent", TRUE, "modal", TRUE, NULL);
  if (mayfly_preview_get_playing (self->preview))
    g_signal_connect_object (gallery, "unmap", G_CALLBACK (play_on), self->preview, G_CONNECT_SWAPPED);
  mayfly_preview_set_playing (self->preview, FALSE);
  gtk_window_present (gallery);
}

static void
add_effect (GSimpleAction *action, GVariant *path, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GError) error = NULL;
  Spot spot = get_spot_for_copy (self);
  gboolean borrows;

  mayfly_document_flush (self->document);
  mayfly_document_begin_group (self->document, NULL);
  g_autoptr (GArray) keys = mayfly_document_add_effect (self->document, g_variant_get_bytestring (path), spot.parent,
                                                        spot.index, &borrows, &error);
  if (keys != NULL)
    land (self, KEYS (keys));
  mayfly_document_end_group (self->document);

  if (keys == NULL)
    {
      tell (self, error->message);
      return;
    }
  mayfly_selection_reveal (self->selection, g_array_index (keys, MayflyKey, 0), "");
  mayfly_selection_add (self->selection, KEYS (keys));
  self->last_copied = mayfly_selection_get_primary (self->selection);
  if (mayfly_preview_get_time (self->preview) == 0)
    mayfly_preview_set_playing (self->preview, TRUE);
  if (borrows)
    tell (self, _ ("This prefab uses files outside the level’s folder. Take them along when you move the level."));
}

static void
move_to (MayflyNodeActions *self, const GArray *keys, Spot spot)
{
  g_autoptr (GError) error = NULL;
  gboolean exact;

  if (!mayfly_document_move_nodes (self->document, KEYS (keys), spot.parent, spot.index, &exact, &error))
    tell (self, error->message);
  else if (!exact)
    tell (self, mayfly_get_inexact_move_message ());
}

static void
group (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = get_topmost (self);
  Spot spot = get_spot_beside (self, g_array_index (keys, MayflyKey, 0), 0);

  mayfly_document_flush (self->document);
  mayfly_document_begin_group (self->document, _ ("Put in a Group"));
  MayflyKey key = mayfly_document_add_node (self->document, MF_NODE_GROUP, spot.parent, spot.index, &error);
  if (key != MAYFLY_NO_KEY)
    {
      /* So that it turns about its nodes, and its handles are with them. */
      MfValue origin = mayfly_document_read (self->document, g_array_index (keys, MayflyKey, 0), "position");

      mayfly_document_set_value (self->document, key, "position", &origin);
      move_to (self, keys, (Spot){ key, 0 });
    }
  mayfly_document_end_group (self->document);

  if (key != MAYFLY_NO_KEY)
    mayfly_selection_select (self->selection, key);
  else
    tell (self, error->message);
}

static void
move (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  const char *name = g_action_get_name (G_ACTION (action));
  g_autoptr (GArray) keys = get_topmost (self);
  Spot first = get_spot_beside (self, g_array_index (keys, MayflyKey, 0), 0);
  guint count;
  const MayflyKey *siblings = mayfly_document_get_children (self->document, first.parent, &count);

  if (g_str_equal (name, "move-up") && first.index > 0)
    move_to (self, keys, (Spot){ first.parent, first.index - 1 });
  else if (g_str_equal (name, "move-down"))
    move_to (self, keys, get_spot_beside (self, g_array_index (keys, MayflyKey, keys->len - 1), 2));
  else if (g_str_equal (name, "move-in") && first.index > 0)
    move_to (self, keys, (Spot){ siblings[first.index - 1], -1 });
  else if (g_str_equal (name, "move-out") && first.parent != MAYFLY_LEVEL_KEY)
    move_to (self, keys, get_spot_beside (self, first.parent, 1));
}

static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (self->document, &count);

  mayfly_selection_set (self->selection, keys, count);
}

static void
select_none (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mayfly_selection_clear (MAYFLY_NODE_ACTIONS (self)->selection);
}

static const char *const mark_actions[] = {
  [MAYFLY_MARK_HIDDEN] = "hidden",
  [MAYFLY_MARK_LOCKED] = "locked",
  [MAYFLY_MARK_SOLO] = "solo",
  [MAYFLY_MARK_DISABLED] = "disabled",
};

static void
set_mark (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  MayflyNodeActions *self = user_data;
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);

  for (MayflyMark mark = 0; mark < G_N_ELEMENTS (mark_actions); mark++)
    if (g_str_equal (mark_actions[mark], g_action_get_name (G_ACTION (action))))
      mayfly_document_set_marks (self->document, keys, count, mark, g_variant_get_boolean (state));
}

static const GActionEntry general_entries[] = {
  { "add", add, "s" },
  { "add-offspring", add_offspring },
  { "choose-effect", choose_effect },
  { "add-effect", add_effect, "ay" },
  { "paste", paste },
  { "select-all", select_all },
  { "select-none", select_none },
};

static const GActionEntry selection_entries[] = {
  { "delete", delete_nodes },
  { "duplicate", duplicate },
  { "cut", cut },
  { "copy", copy },
  { "group", group },
  { "move-up", move },
  { "move-down", move },
  { "move-in", move },
  { "move-out", move },
  { "disabled", .state = "false", .change_state = set_mark },
  { "hidden", .state = "false", .change_state = set_mark },
  { "locked", .state = "false", .change_state = set_mark },
  { "solo", .state = "false", .change_state = set_mark },
};

static GSimpleAction *
get_action (MayflyNodeActions *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), name));
}

static void
update (MayflyNodeActions *self)
{
  MayflyKey primary = mayfly_selection_get_primary (self->selection);
  gboolean is_copy = mayfly_document_get_instance (self->document, primary) != MAYFLY_NO_KEY;

  /* A copy can be marked, but its place in the tree is its source's. */
  for (guint i = 0; i < G_N_ELEMENTS (selection_entries); i++)
    g_simple_action_set_enabled (get_action (self, selection_entries[i].name),
                                 primary != MAYFLY_LEVEL_KEY && (!is_copy || selection_entries[i].state != NULL));
  g_simple_action_set_enabled (get_action (self, "add-offspring"), is_spawn_zone (self, primary) && !is_copy);
  for (MayflyMark mark = 0; mark < G_N_ELEMENTS (mark_actions); mark++)
    g_simple_action_set_state (get_action (self, mark_actions[mark]),
                               g_variant_new_boolean (mayfly_document_get_mark (self->document, primary, mark)));
}

static void
let_go_of_window (GtkWidget *window)
{
  g_object_set_data (G_OBJECT (window), "mayfly-node-actions", NULL);
}

void
mayfly_node_actions_add (GtkApplicationWindow *window, MayflySelection *selection, MayflyPreview *preview)
{
  MayflyNodeActions *self = g_object_new (MAYFLY_TYPE_NODE_ACTIONS, NULL);

  self->window = window;
  self->selection = g_object_ref (selection);
  self->document = mayfly_selection_get_document (selection);
  self->preview = g_object_ref (preview);
  g_action_map_add_action_entries (G_ACTION_MAP (window), general_entries, G_N_ELEMENTS (general_entries), self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), selection_entries, G_N_ELEMENTS (selection_entries), self);
  g_object_set_data_full (G_OBJECT (window), "mayfly-node-actions", self, g_object_unref);

  g_signal_connect_object (window, "destroy", G_CALLBACK (let_go_of_window), self, 0);
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
mayfly_node_actions_finalize (GObject *object)
{
  MayflyNodeActions *self = MAYFLY_NODE_ACTIONS (object);

  g_cancellable_cancel (self->pasting);
  g_object_unref (self->pasting);
  g_object_unref (self->selection);
  g_object_unref (self->preview);
  G_OBJECT_CLASS (mayfly_node_actions_parent_class)->finalize (object);
}

static void
mayfly_node_actions_class_init (MayflyNodeActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_node_actions_finalize;
}

static void
mayfly_node_actions_init (MayflyNodeActions *self)
{
  self->pasting = g_cancellable_new ();
}
