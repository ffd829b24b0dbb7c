/* The levels that the player was given, each as it last loaded without an error. The current one's files are watched.
 */

#pragma once

#include <gio/gio.h>
#include <mayfly/mayfly.h>

G_BEGIN_DECLS

typedef struct MayflyPlaylist MayflyPlaylist;

/* Called when the current level's file has changed: with the error if it does not load, and the level is as it was. */
typedef void (*MayflyReloadFunc) (const GError *error, void *user_data);

/* Returns NULL if any of @paths does not load. The first is current. */
MayflyPlaylist *mayfly_playlist_new (const char *const *paths, MayflyReloadFunc func, void *user_data, GError **error);
void mayfly_playlist_free (MayflyPlaylist *self);

guint mayfly_playlist_get_count (MayflyPlaylist *self);
guint mayfly_playlist_get_current (MayflyPlaylist *self);

/* Makes a level current, and reads it again. If that fails it is current all the same, as it last loaded. */
gboolean mayfly_playlist_switch (MayflyPlaylist *self, guint place, GError **error);

/* The level's name, or else its file's. */
char *mayfly_playlist_dup_title (MayflyPlaylist *self, guint place);

/* These are of the current level. */
MfLevel *mayfly_playlist_get_level (MayflyPlaylist *self);
char *mayfly_playlist_resolve_sound (MayflyPlaylist *self, const char *file);

/* Each level file has one saved game, in the user's data folder. */
char *mayfly_playlist_dup_save_path (MayflyPlaylist *self);

G_END_DECLS
