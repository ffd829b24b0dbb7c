/* What a zone's lifecycle means, in sentences. */

#pragma once

#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

/* How long shapes live, such as "Lives 3 to 9 s." */
char *mayfly_life_words_for_span (const MfSpawnDefinition *spawn);

/* The population that the zone numbered @node settles at, by its rate, its waves and those of the composites that ask
 * it, and what that leaves out; or why there is no such number. */
char *mayfly_life_words_for_population (const MfLevel *level, int node);

G_END_DECLS
