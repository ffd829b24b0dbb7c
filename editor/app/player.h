/* The window of `mayfly --play`: levels as a game would run them, with nothing to edit.
 *
 * Its actions: spawn, destroy, new-game, save, load, level (int32 state, from 0), pause and mute (boolean states). */

#pragma once

#include <adwaita.h>

#include "preview/frame.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_PLAYER (mayfly_player_get_type ())
G_DECLARE_FINAL_TYPE (MayflyPlayer, mayfly_player, MAYFLY, PLAYER, AdwApplicationWindow)

/* Returns NULL if one of the levels does not load. */
MayflyPlayer *mayfly_player_new (GtkApplication *application, const char *const *paths, GError **error);

/* The frame on screen, or NULL before the first. */
MayflyFrame *mayfly_player_get_frame (MayflyPlayer *self);

G_END_DECLS
