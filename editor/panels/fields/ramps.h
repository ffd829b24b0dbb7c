/* A field's keys as a ramp, and the ramps that are offered ready-made. */

#pragma once

#include "widgets/ramp.h"

#include <mayfly/tools/fields.h>

G_BEGIN_DECLS

/* @json may be NULL. */
MayflyRamp mayfly_ramp_from_json (const MfField *field, JsonNode *json);
JsonNode *mayfly_ramp_to_json (const MfField *field, const MayflyRamp *ramp);

/* The translated name of the field's preset at @index, or NULL after the last. */
const char *mayfly_ramp_get_preset (const MfField *field, guint index, MayflyRamp *ramp);

G_END_DECLS
