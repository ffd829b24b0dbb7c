/* `mayfly --render`: draws one moment of a level to a PNG file, or a stretch of it to a film. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes the program's whole command line, `--render` included, and needs no gtk_init().
 *
 * Returns: the exit status */
int mayfly_render_main (int argc, char **argv);

G_END_DECLS
