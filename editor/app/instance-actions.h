/* A window's commands that make instances and undo their links. */

#pragma once

#include "document/selection.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds them to the window, in place of those for its last document. */
void mayfly_instance_actions_add (GtkApplicationWindow *window, MayflySelection *selection);

G_END_DECLS
