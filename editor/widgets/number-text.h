/* Numbers as people type and read them. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Reads a number with a dot or a comma, or a sum of them with + - * / and brackets. Returns FALSE for anything else,
 * and for a result that is not finite. */
gboolean mayfly_number_parse (const char *text, double *value);

/* Writes @value with the locale's decimal sign and at most @digits significant digits, but all of its whole part. */
char *mayfly_number_format (double value, int digits);

/* Returns the multiple of @step nearest to @value as the decimal that it stands for: 0.3, not 0.30000000000000004, and
 * never -0. */
double mayfly_number_snap (double value, double step);

/* Returns the largest of 1, 2 and 5 times a power of ten that is at most @limit, which is above 0. */
double mayfly_number_round_step (double limit);

G_END_DECLS
