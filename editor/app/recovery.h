/* Offers back the unsaved work that a crash left behind. */

#pragma once

#include "app/application.h"

G_BEGIN_DECLS

/* Shows nothing if there is none. */
void mayfly_offer_recovery (MayflyApplication *application, GtkWindow *parent);

G_END_DECLS
