/* One line of the outliner: a node's icon, label, problem badge and marks. */

#pragma once

#include "panels/outliner/outline.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_OUTLINER_ROW (mayfly_outliner_row_get_type ())
G_DECLARE_FINAL_TYPE (MayflyOutlinerRow, mayfly_outliner_row, MAYFLY, OUTLINER_ROW, GtkBox)

MayflyOutlinerRow *mayfly_outliner_row_new (MayflyOutline *outline);

MayflyKey mayfly_outliner_row_get_key (MayflyOutlinerRow *self);
void mayfly_outliner_row_set_key (MayflyOutlinerRow *self, MayflyKey key);

/* Turns the label into a field until Enter, Escape, a flush or the loss of focus. */
void mayfly_outliner_row_rename (MayflyOutlinerRow *self);

/* The row of a list view that shows `key`, or that lies at a point; NULL if there is none. */
MayflyOutlinerRow *mayfly_outliner_row_find (GtkListView *list, MayflyKey key);
MayflyOutlinerRow *mayfly_outliner_row_pick (GtkListView *list, double x, double y);

G_END_DECLS
