/* Where the program's own files are, whether it is installed or runs from its build folder. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A bundled file or folder, such as "examples/fountain.level.json" or "help". */
char *mayfly_locate_data (const char *name);

/* The names of the files in `folder` that end in `suffix`: those whose stems are in `order` first, then the others. */
GPtrArray *mayfly_list_files (const char *folder, const char *suffix, const char *const *order);

/* The folder for a person's own prefabs, which may not be there yet. */
char *mayfly_locate_prefabs (void);

G_END_DECLS
