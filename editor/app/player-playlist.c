/* Loads the player's levels, and reloads the current one when its file or one of its prefab files changes. */

#include "app/player-playlist.h"

#include "document/sounds.h"

#include <mayfly/tools/document.h>
#include <stdlib.h>

#define SETTLE_MS 150 /* a save is several changes in a row */

typedef struct
{
  char *path;
  MfLevel *level;
} Entry;

struct MayflyPlaylist
{
  GArray *entries;
  guint current;
  GPtrArray *monitors;
  guint settle;
  MayflyReloadFunc func;
  void *user_data;
};

static void
clear_entry (void *data)
{
  Entry *entry = data;

  g_free (entry->path);
  mf_level_unref (entry->level);
}

static Entry *
current_entry (MayflyPlaylist *self)
{
  return &g_array_index (self->entries, Entry, self->current);
}

static gboolean
read_again (Entry *entry, GError **error)
{
  MfLevel *level = mf_level_load (entry->path, NULL, error);

  if (level == NULL)
    return FALSE;
  mf_level_unref (entry->level);
  entry->level = level;
  return TRUE;
}

static void watch_current (MayflyPlaylist *self);

static gboolean
reload (void *data)
{
  MayflyPlaylist *self = data;
  g_autoptr (GError) error = NULL;

  self->settle = 0;
  watch_current (self);
  read_again (current_entry (self), &error);
  self->func (error, self->user_data);
  return G_SOURCE_REMOVE;
}

static void
note_change (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, MayflyPlaylist *self)
{
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  g_clear_handle_id (&self->settle, g_source_remove);
  self->settle = g_timeout_add (SETTLE_MS, reload, self);
}

static void
stop_watching (MayflyPlaylist *self)
{
  g_clear_handle_id (&self->settle, g_source_remove);
  for (guint i = 0; i < self->monitors->len; i++)
    g_signal_handlers_disconnect_by_data (self->monitors->pdata[i], self);
  g_ptr_array_set_size (self->monitors, 0);
}

/* A save goes through a symbolic link, so it is the link's target that changes. */
static void
watch_file (MayflyPlaylist *self, const char *path)
{
  g_autofree char *target = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target != NULL ? target : path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect (monitor, "changed", G_CALLBACK (note_change), self);
  g_ptr_array_add (self->monitors, monitor);
}

/* The prefabs are those that the file names now, even if one of them keeps it from loading. */
static void
watch_current (MayflyPlaylist *self)
{
  const char *path = current_entry (self)->path;

  stop_watching (self);
  watch_file (self, path);

  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (JsonNode) root = mf_document_read (path, NULL, NULL);
  g_autoptr (MfCompilation) compilation = root != NULL ? mf_document_compile (root, folder) : NULL;

  for (guint i = 0; compilation != NULL && compilation->prefabs[i] != NULL; i++)
    watch_file (self, compilation->prefabs[i]);
}

MayflyPlaylist *
mayfly_playlist_new (const char *const *paths, MayflyReloadFunc func, void *user_data, GError **error)
{
  g_return_val_if_fail (paths != NULL && paths[0] != NULL, NULL);

  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  for (; *paths != NULL; paths++)
    {
      Entry entry = { .level = mf_level_load (*paths, NULL, error) };

      if (entry.level == NULL)
        return NULL;
      entry.path = g_canonicalize_filename (*paths, NULL);
      g_array_append_val (entries, entry);
    }

  MayflyPlaylist *self = g_new (MayflyPlaylist, 1);

  *self = (MayflyPlaylist){ .entries = g_steal_pointer (&entries), .func = func, .user_data = user_data };
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  watch_current (self);
  return self;
}

void
mayfly_playlist_free (MayflyPlaylist *self)
{
  stop_watching (self);
  g_ptr_array_unref (self->monitors);
  g_array_unref (self->entries);
  g_free (self);
}

guint
mayfly_playlist_get_count (MayflyPlaylist *self)
{
  return self->entries->len;
}

guint
mayfly_playlist_get_current (MayflyPlaylist *self)
{
  return self->current;
}

gboolean
mayfly_playlist_switch (MayflyPlaylist *self, guint place, GError **error)
{
  g_return_val_if_fail (place < self->entries->len, FALSE);

  self->current = place;
  watch_current (self);
  return read_again (current_entry (self), error);
}

char *
mayfly_playlist_dup_title (MayflyPlaylist *self, guint place)
{
  const Entry *entry = &g_array_index (self->entries, Entry, place);
  const char *name = mf_level_get_name (entry->level);

  return *name != '\0' ? g_strdup (name) : g_filename_display_basename (entry->path);
}

MfLevel *
mayfly_playlist_get_level (MayflyPlaylist *self)
{
  return current_entry (self)->level;
}

char *
mayfly_playlist_resolve_sound (MayflyPlaylist *self, const char *file)
{
  g_autofree char *folder = g_path_get_dirname (current_entry (self)->path);

  return mayfly_resolve_sound (folder, file);
}

char *
mayfly_playlist_dup_save_path (MayflyPlaylist *self)
{
  const char *path = current_entry (self)->path;
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);
  g_autofree char *name = g_strdup_printf ("%.16s.snapshot", digest);

  return g_build_filename (g_get_user_data_dir (), "mayfly", "saves", name, NULL);
}
