/* A few whole paths that the selected spawn zone's shapes would take, found by a spare simulation on another thread.
 * They are of the same shapes after every edit, so they bend with a drag. Each is born at time 0.
 *
 * Signals:
 *   changed ()  there are other paths */

#pragma once

#include "document/selection.h"

#include <mayfly/mayfly-tools.h>

G_BEGIN_DECLS

typedef struct
{
  float position[3];
  MfPhase phase;
  gboolean starts; /* whether it is the first of its path */
} MayflyWaypoint;

#define MAYFLY_TYPE_FORESIGHT (mayfly_foresight_get_type ())
G_DECLARE_FINAL_TYPE (MayflyForesight, mayfly_foresight, MAYFLY, FORESIGHT, GObject)

MayflyForesight *mayfly_foresight_new (MayflySelection *selection);

/* One path after another, which hold until "changed". There are none unless a spawn zone is selected alone. */
const MayflyWaypoint *mayfly_foresight_get_paths (MayflyForesight *self, guint *count);

G_END_DECLS
