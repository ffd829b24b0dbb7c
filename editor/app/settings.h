/* What the editor remembers between runs: its GSettings, recent files, and where each level exports to. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Not a new reference. */
GSettings *mayfly_settings_get (void);

/* Paths, the latest first. The key "recent-files" says when they change. */
char **mayfly_settings_get_recent_files (void);
void mayfly_settings_add_recent_file (const char *path);

/* This is kept here and not in the level, so that a level from elsewhere cannot choose what a save overwrites.
 * `target` is NULL for none. */
char *mayfly_settings_get_export (const char *level, gboolean *on_save);
void mayfly_settings_set_export (const char *level, const char *target, gboolean on_save);

G_END_DECLS
