/* What an export needs to know of the file writer. */

#pragma once

#include <glib.h>

/* Sets @error to say that @path could not be written because of the errno @code. Returns FALSE. */
gboolean mf_fail_writing (const char *path, int code, GError **error);
