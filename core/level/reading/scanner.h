/* The strict scanner. It checks the syntax and the limits, drops comments and trailing commas, and builds a tree that
 * knows where every value is. What json-glib would spoil is marked (see tokens.h), so that it can hold the tree too. */

#pragma once

#include "level/reading/source.h"

typedef struct
{
  const char *start;
  const char *at;
  MfCursor cursor;
  MfProblemList *problems;
  MfMemory *memory;
  MF_ARRAY (MfJson) pending; /* the items so far of the arrays and objects that are open */
  MfText text;               /* of the last string */
  int depth;
  int node_count;
} MfScanner;

/* Returns the tree of @text, in the memory of @problems, or NULL after reporting why not. */
MfJson *mf_scan (const char *text, MfProblemList *problems);

/* Reports a syntax error. Returns false, for a caller that gives up. */
bool mf_scanner_fail (MfScanner *scanner, const char *at, const char *format, ...) MF_PRINTF (3, 4);

/* Reports what stands where @expected should. Returns false. */
bool mf_scanner_unexpected (MfScanner *scanner, const char *expected);

/* Returns the text of a string, or NULL. */
const char *mf_scan_string (MfScanner *scanner);

/* Scans a number, true, false or null. */
bool mf_scan_word (MfScanner *scanner, MfJson *value);

/* Returns whether @at is a digit that follows a digit and a comma. */
bool mf_scanner_is_after_decimal_comma (MfScanner *scanner, const char *at);
