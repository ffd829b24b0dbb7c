/* Duplicate Linked, Make Local, Save as Prefab and Add from File. */

#include "config.h"

#include "app/instance-actions.h"

#include "app/dialogs.h"
#include "document/arrival.h"
#include "document/compiled.h"
#include "document/instances.h"
#include "document/linked.h"
#include "widgets/file-chooser.h"

#include <glib/gi18n.h>

#define DATA_KEY "mayfly-instance-actions"

typedef struct
{
  GtkApplicationWindow *window; /* which owns this */
  MayflyDocument *document;
  MayflySelection *selection;
} Actions;

static void
duplicate_linked (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  g_autoptr (GError) error = NULL;
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);
  g_autoptr (GArray) instances = mayfly_document_duplicate_linked (self->document, keys, count, &error);

  if (instances != NULL)
    mayfly_selection_set (self->selection, (const MayflyKey *) instances->data, instances->len);
  else
    gtk_widget_activate_action (GTK_WIDGET (self->window), "win.tell", "s", error->message);
}

static void
make_local (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  guint count;
  const MayflyKey *selected = mayfly_selection_get_keys (self->selection, &count);
  g_autofree MayflyKey *keys = g_new (MayflyKey, count);

  for (guint i = 0; i < count; i++)
    keys[i] = mayfly_document_get_instance (self->document, selected[i]) ?: selected[i];
  mayfly_document_make_local (self->document, keys, count);
  mayfly_selection_set (self->selection, keys, count);
}

static void
select_instance (Actions *self, MayflyKey key, const char *heading, const GError *error)
{
  if (key != MAYFLY_NO_KEY)
    mayfly_selection_reveal (self->selection, key, "");
  else
    mayfly_show_failure (GTK_WINDOW (self->window), heading, error->message);
}

/* `prefabs` beside the level, where Add Effect looks too, if there is such a folder. */
static char *
get_prefab_folder (Actions *self)
{
  g_autofree char *own = g_build_filename (mayfly_document_get_folder (self->document), "prefabs", NULL);

  return g_strdup (g_file_test (own, G_FILE_TEST_IS_DIR) ? own : mayfly_document_get_folder (self->document));
}

static void
on_prefab_chosen (GObject *owner, GFile *file, gpointer user_data)
{
  Actions *self = g_object_get_data (owner, DATA_KEY);

  if (self == NULL)
    return;

  g_autoptr (GError) error = NULL;
  int index;
  MayflyKey parent = mayfly_selection_get_spot_for_new (self->selection, &index);

  mayfly_document_flush (self->document);
  mayfly_document_begin_group (self->document, NULL);
  MayflyKey key = mayfly_document_add_prefab (self->document, g_file_peek_path (file) ?: "", parent, index, &error);
  if (key != MAYFLY_NO_KEY)
    g_action_group_activate_action (G_ACTION_GROUP (self->window), "land-nodes", mayfly_keys_to_variant (&key, 1));
  mayfly_document_end_group (self->document);
  mayfly_document_compile_now (self->document);

  select_instance (self, key, _ ("Could Not Add the Prefab"), error);
}

static void
add_from_file (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  g_autofree char *path = get_prefab_folder (self);
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  mayfly_file_chooser_show (mayfly_prefab_chooser_new (GTK_WINDOW (self->window), folder), self->window,
                            on_prefab_chosen, NULL, NULL);
}

static void
on_prefab_named (GObject *owner, const char *path)
{
  Actions *self = g_object_get_data (owner, DATA_KEY);

  if (self == NULL)
    return;

  g_autoptr (GError) error = NULL;
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (self->selection, &count);
  MayflyKey key = mayfly_document_save_as_prefab (self->document, keys, count, path, &error);

  select_instance (self, key, _ ("Could Not Save the Prefab"), error);
}

static void
save_as_prefab (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  g_autofree char *folder = get_prefab_folder (self);
  g_autofree char *stem =
      g_utf8_strdown (mayfly_document_get_label (self->document, mayfly_selection_get_primary (self->selection)), -1);
  g_autofree char *path = g_strconcat (folder, "/", g_strdelimit (stem, " /\\", '-'), ".level.json", NULL);

  mayfly_choose_target (GTK_WINDOW (self->window), _ ("Save as Prefab"), _ ("_Save"), path, ".level.json",
                        on_prefab_named, self->window);
}

static void
enable (Actions *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), name)),
                               enabled);
}

static void
update (Actions *self)
{
  MayflyKey primary = mayfly_selection_get_primary (self->selection);
  gboolean is_copy = mayfly_document_get_instance (self->document, primary) != MAYFLY_NO_KEY;

  enable (self, "duplicate-linked", primary != MAYFLY_LEVEL_KEY);
  enable (self, "save-as-prefab", primary != MAYFLY_LEVEL_KEY && !is_copy);
  enable (self, "make-local", is_copy || mayfly_document_get_node_type (self->document, primary) == MF_NODE_INSTANCE);
}

static void
actions_free (gpointer data)
{
  Actions *self = data;

  g_signal_handlers_disconnect_by_data (self->selection, self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_object_unref (self->selection);
  g_free (self);
}

static void
let_go_of_window (GObject *window)
{
  g_object_set_data (window, DATA_KEY, NULL);
}

void
mayfly_instance_actions_add (GtkApplicationWindow *window, MayflySelection *selection)
{
  static const GActionEntry entries[] = {
    { "add-from-file", add_from_file },
    { "duplicate-linked", duplicate_linked },
    { "make-local", make_local },
    { "save-as-prefab", save_as_prefab },
  };
  Actions *self = g_new (Actions, 1);

  *self = (Actions){ window, mayfly_selection_get_document (selection), g_object_ref (selection) };
  if (g_object_get_data (G_OBJECT (window), DATA_KEY) == NULL)
    g_signal_connect (window, "destroy", G_CALLBACK (let_go_of_window), NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_object_set_data_full (G_OBJECT (window), DATA_KEY, self, actions_free);
  g_signal_connect_swapped (selection, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (update), self);
  update (self);
}
