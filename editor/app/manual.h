/* The manual's window: its pages in a list, and one of them beside it. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_MANUAL (mayfly_manual_get_type ())
G_DECLARE_FINAL_TYPE (MayflyManual, mayfly_manual, MAYFLY, MANUAL, AdwWindow)

GtkWindow *mayfly_manual_new (GtkApplication *application);

/* Follows a link such as "timeline.md#the-chart" or "#spawn". Returns FALSE if there is no such page or heading. */
gboolean mayfly_manual_follow (MayflyManual *self, const char *link);

G_END_DECLS
