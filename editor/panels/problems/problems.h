/* The problem list: a line that counts the level's errors and warnings, and opens to list them. Activating one reveals
 * its field; a button applies its remedy. */

#pragma once

#include "document/selection.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_PROBLEMS (mayfly_problems_get_type ())
G_DECLARE_FINAL_TYPE (MayflyProblems, mayfly_problems, MAYFLY, PROBLEMS, GtkBox)

/* It starts open if the level has an error. Grabbing its focus opens it. */
GtkWidget *mayfly_problems_new (MayflySelection *selection);

G_END_DECLS
