/* One line of the problem list. */

#pragma once

#include "document/compiled.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_PROBLEM_ROW (mayfly_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (MayflyProblemRow, mayfly_problem_row, MAYFLY, PROBLEM_ROW, GtkBox)

/* It shows whichever problem is at the position of `item`, which owns it. */
GtkWidget *mayfly_problem_row_new (MayflyDocument *document, GtkListItem *item);

void mayfly_problem_row_update (MayflyProblemRow *self);

/* Makes `image` the sign of an error, or of a warning. */
void mayfly_show_severity (GtkImage *image, MfSeverity severity);

G_END_DECLS
