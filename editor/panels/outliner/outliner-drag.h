/* Dragging the outliner's lines to reorder and reparent nodes. */

#pragma once

#include "panels/outliner/outline.h"

G_BEGIN_DECLS

/* `list` shows `outline` in MayflyOutlinerRows. */
void mayfly_outliner_enable_dragging (GtkListView *list, MayflyOutline *outline);

G_END_DECLS
