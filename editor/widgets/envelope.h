/* A graph of presence over age, from the shortest life that three ranges allow to the longest. */

#pragma once

#include "widgets/range-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_ENVELOPE (mayfly_envelope_get_type ())
G_DECLARE_FINAL_TYPE (MayflyEnvelope, mayfly_envelope, MAYFLY, ENVELOPE, GtkWidget)

/* @phases are the seconds of growing, of adulthood and of dying; @colors are theirs. */
void mayfly_envelope_set_phases (MayflyEnvelope *self, const MayflyRange phases[3], const GdkRGBA colors[3],
                                 gboolean never_dies);

G_END_DECLS
