/* What editors and command-line tools need beyond the runtime. A game needs only <mayfly/mayfly.h>. */

#pragma once

#include <mayfly/mayfly.h>

#include <mayfly/tools/assets.h>
#include <mayfly/tools/bake.h>
#include <mayfly/tools/definitions.h>
#include <mayfly/tools/document.h>
#include <mayfly/tools/fields.h>
#include <mayfly/tools/forecast.h>
#include <mayfly/tools/inspection.h>
#include <mayfly/tools/locations.h>
#include <mayfly/tools/timeline.h>
