/* The levels opened lately, as a list for a popover. Activating one opens it. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_RECENT_LIST (mayfly_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (MayflyRecentList, mayfly_recent_list, MAYFLY, RECENT_LIST, AdwBin)

/* A path for people to read: valid UTF-8, with "~" for the home folder. */
char *mayfly_describe_path (const char *path);

G_END_DECLS
