/* Names as people type them: folding case and spaces, and "did you mean". */

#pragma once

#include <glib.h>

/* The best candidate so far for a name that was not found. Start as `{ .typed = name }`. */
typedef struct
{
  const char *typed;
  const char *best; /* or NULL if nothing is close */
  int distance;
} MfGuess;

/* Takes @candidate if it is close to what was typed, and closer than the best so far. Its cost is bounded. */
void mf_guess_consider (MfGuess *guess, const char *candidate);

/* Returns @name in lower case and without white space. */
char *mf_fold_name (const char *name);
