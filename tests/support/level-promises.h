/* What must hold for any level, for property tests and the fuzzer. */

#pragma once

#include <mayfly/mayfly-tools.h>

/* Returns every value of a level's definition as text, a line for each node and each of its parts. It is written
 * without the field table, so as to check it. */
char *level_dump (const MfLevel *level);

/* Asserts that any bytes are refused with a reason, or else that the level keeps the invariants of its definition, and
 * that saving and exporting it change nothing. Returns whether it has no error. */
gboolean assert_level_promises (const void *data, gsize size);
