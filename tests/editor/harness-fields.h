/* Window tests: working the inspector's rows, and checking what they did. Nodes are named by id, the level by NULL. */

#pragma once

#include "harness.h"

G_BEGIN_DECLS

MayflyKey harness_node (MayflyWindow *window, const char *id);

/* Selects a node alone, opens the inspector or the triggers at @path, and returns the row or card there. */
gpointer harness_reveal (MayflyWindow *window, const char *id, const char *path);

/* Whether a node has the JSON @expected at @path, where single quotes stand for double ones; NULL for nothing. */
gboolean harness_holds (MayflyWindow *window, const char *id, const char *path, const char *expected);

/* Replaces the text of the first field at or below @widget, and does not enter it. */
void harness_type_into (gpointer widget, const char *text);

/* Opens the first picker or menu button at or below @widget, or the one around it, and clicks the choice with that
 * label. */
void harness_pick (gpointer widget, const char *label);

/* Where on a range slider's track a place from 0 to 1 lies. */
double harness_slider_x (gpointer slider, double place);
void harness_slide (gpointer slider, double from, double to);

G_END_DECLS
