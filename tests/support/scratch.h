/* A temporary folder for one test, and other things that tests of files need. */

#pragma once

#include <glib.h>

typedef struct
{
  char *folder;
  GPtrArray *texts;
} Scratch;

/* The folder's name has a space and another script in it. Freeing it removes all that is inside. */
Scratch *scratch_new (void);
void scratch_free (Scratch *scratch);

/* What these return lives as long as the scratch. */
const char *scratch_path (Scratch *scratch, const char *name);
const char *scratch_write (Scratch *scratch, const char *name, const char *text); /* makes folders; returns the path */
const char *scratch_read (Scratch *scratch, const char *name);
const char *scratch_list (Scratch *scratch, const char *name); /* a folder's names, sorted, joined by spaces */

/* Builds de_DE.UTF-8, which has a decimal comma, and returns the value for LOCPATH. If it cannot, it marks the test as
 * skipped and returns NULL. */
const char *scratch_build_comma_locale (Scratch *scratch);
#define COMMA_LOCALE "de_DE.UTF-8"

#define assert_contains(text, part)                                                                                    \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if (strstr (text, part) == NULL)                                                                                   \
      g_error ("%s: no “%s” in: %s", G_STRLOC, part, text);                                                            \
  }                                                                                                                    \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scratch, scratch_free)
