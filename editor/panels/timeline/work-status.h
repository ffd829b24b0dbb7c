/* The end of the transport bar: the progress of slow work with a button to stop it, or else what the forecast found. */

#pragma once

#include <gtk/gtk.h>

#include "preview/preview.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_WORK_STATUS (mayfly_work_status_get_type ())
G_DECLARE_FINAL_TYPE (MayflyWorkStatus, mayfly_work_status, MAYFLY, WORK_STATUS, GtkBox)

/* Call it once. */
void mayfly_work_status_set_preview (MayflyWorkStatus *self, MayflyPreview *preview);

G_END_DECLS
