/* Parsing a command's arguments. Whatever is wrong with them is a wrong call: exit with MF_EXIT_USAGE. */

#pragma once

#include <mayfly/mayfly.h>

/* Parses the options of the command named in @argv[0], and handles --help. @entries may be NULL; their texts are
 * marked with N_(). @synopsis, such as "LEVEL -o OUT", and @summary are already translated. Returns the other
 * arguments, of which there are @least to @most, or NULL after saying what is wrong. */
GStrv mf_cli_parse (char **argv, const char *synopsis, const char *summary, const GOptionEntry *entries, guint least,
                    guint most);

/* These read the @text given for @option, or say what is wrong with it and return FALSE. A NULL @text, from an option
 * that was not given, leaves @value alone. Numbers have a dot in every locale. */
gboolean mf_cli_parse_number (const char *option, const char *text, double min, double max, double *value);
gboolean mf_cli_parse_integer (const char *option, const char *text, guint64 min, guint64 max, guint64 *value);

/* --seconds, which must be given, is checked before the level is loaded. Only the level's tick rate then says which
 * tick it means, and whether a simulation can go that far. */
gboolean mf_cli_check_seconds (const char *text);
gboolean mf_cli_parse_last_tick (const char *text, const MfLevel *level, gint64 *tick);

/* Says what is wrong with the call, and where to find help. Returns MF_EXIT_USAGE. */
int mf_cli_wrong_call (const char *format, ...) G_GNUC_PRINTF (1, 2);
