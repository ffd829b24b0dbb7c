/* Which features a level uses. Sets of them have the MF_FEATURE_BIT() of each. */

#pragma once

#include "level/table/values.h"

/* Returns MF_FEATURE_NONE for a name that this version does not know. */
MfFeature mf_feature_find (const char *name);

/* Returns what one value uses by its own row or choice, apart from what is inside it. */
uint32_t mf_get_own_features (const MfField *field, const MfJson *json);

/* Returns what a value uses with all that is inside it. */
uint32_t mf_find_features (const MfField *field, const MfJson *json);

/* Returns a level's `requires`: the names of @features, sorted, and then what is not understood in @written. */
MfJson mf_make_requirements (MfMemory *memory, uint32_t features, const MfJson *written);
