/* Where the files that come with Mayfly's own programs are. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

typedef enum
{
  MF_LOCATION_DATA,         /* the examples and the manual */
  MF_LOCATION_SETTINGS,     /* the compiled GSettings schemas */
  MF_LOCATION_TRANSLATIONS, /* for bindtextdomain() */
} MfLocation;

/**
 * mf_locate:
 *
 * Finds a folder for the running program: in the build folder that holds the program, else under the prefix whose
 * `bin` it is in, so that an installation can be moved as a whole, else under the prefix that was configured.
 *
 * Returns: an absolute path, which need not exist; free it with g_free()
 */
MF_API char *mf_locate (MfLocation location);

G_END_DECLS
