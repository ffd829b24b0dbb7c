/* Random levels that are valid, small and lively: some hundreds of shapes within a few metres, among all that they
 * can meet. They are made by walking the field table, so a new row is in them without a word here. */

#pragma once

#include <mayfly/mayfly-tools.h>

#define ALL_FEATURES G_MAXUINT32

/* Returns the text of a level that uses none but @features, a set of MF_FEATURE_BIT()s. Its nodes always include the
 * solid zones "z0", "z1" and "spark", the composite "mix", the kill or life zones "v0" to "v3", the prop "gate" and
 * the group "lever", which is used now and then. */
char *make_random_level (GRand *random, guint32 features);

MfLevel *load_random_level (GRand *random, guint32 features);
