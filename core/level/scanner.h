/* The pass before json-glib, which misreads too much to be given a file as it is.
 *
 * It checks the syntax and the limits, notes where every value is, drops comments and trailing commas, and marks what
 * json-glib would spoil (see tokens.h). What it hands on is plain JSON that every version of json-glib reads alike. */

#pragma once

#include "level/source.h"

typedef struct
{
  const char *start;
  const char *at;
  MfCursor cursor;
  MfProblemList *problems;
  GString *clean;
  GArray *positions; /* an MfPosition for each value, parents first */
  GString *text;     /* of the last string */
  int depth;
  int node_count;
  guint repeat_count;
  GHashTable *names[MF_MAX_JSON_DEPTH]; /* by depth, those seen in the open object */
} MfScanner;

/* Returns the tree of @text and appends to @positions, or returns NULL after reporting why not. */
JsonNode *mf_scan_and_parse (const char *text, GArray *positions, MfProblemList *problems);

/* Reports a syntax error. Returns FALSE, for a caller that gives up. */
gboolean mf_scanner_fail (MfScanner *scanner, const char *at, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Reports what stands where @expected should. Returns FALSE. */
gboolean mf_scanner_unexpected (MfScanner *scanner, const char *expected);

/* Scans a string into `text`. */
gboolean mf_scan_string (MfScanner *scanner);

/* Scans a number, true, false or null into `clean`. */
gboolean mf_scan_word (MfScanner *scanner);

/* Returns whether @at is a digit that follows a digit and a comma. */
gboolean mf_scanner_is_after_decimal_comma (MfScanner *scanner, const char *at);
