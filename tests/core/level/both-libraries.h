/* Holding libmayfly-runtime, as it is built, to libmayfly. */

#pragma once

#include <mayfly/mayfly-tools.h>

/* Like mf_level_load() and mf_level_load_data(). They also assert that libmayfly-runtime has the same problems and the
 * same failure, and after @seconds the same hash. */
MfLevel *load_file_in_both (const char *path, double seconds, GPtrArray **problems, GError **error);
MfLevel *load_in_both (const void *data, gsize size, GPtrArray **problems, GError **error);
