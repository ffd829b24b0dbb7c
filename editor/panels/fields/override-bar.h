/* What stands under the row of a value in which a linked copy differs from its source: buttons to revert it, and to
 * apply it to the source. */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Whether any of the subject's nodes has an override at or below @path. */
gboolean mayfly_subject_is_overridden (MayflySubject *subject, const char *path);

GtkWidget *mayfly_override_bar_new (MayflySubject *subject, const char *path);
void mayfly_override_bar_refresh (GtkWidget *bar);

G_END_DECLS
