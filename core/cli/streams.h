/* A command's input, output and messages. A path of "-" is standard input or output.
 *
 * Results may also go straight to stdout: main() reports a failure to write there, whatever the command returned. */

#pragma once

#include <mayfly/tools/document.h>

gboolean mf_cli_is_standard_stream (const char *path);

/* Whether two paths name one existing file, so that writing the one would destroy the other. */
gboolean mf_cli_is_same_file (const char *a, const char *b);

/* Loads a level and prints its problems. Returns NULL if it has an error. @root, which may be NULL, gets its tree. */
MfLevel *mf_cli_load_level (const char *path, JsonNode **root);

/* Like mf_cli_load_level(), for a command that wants only the verdict. */
gboolean mf_cli_check_level (const char *path, gboolean strict);

/* Writes to a file atomically, or to standard output. Returns the exit status, after saying what went wrong. */
int mf_cli_write (const char *path, const void *data, gsize size);

/* Prints a message, after the program's name, to standard error. Returns MF_EXIT_FAILED. */
int mf_cli_fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
