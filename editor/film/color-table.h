/* The few colours that best stand for those of some pictures. Pixels are 0xAARRGGBB. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct MayflyColorTable MayflyColorTable;

MayflyColorTable *mayfly_color_table_new (void);
void mayfly_color_table_free (MayflyColorTable *self);

void mayfly_color_table_study (MayflyColorTable *self, const guint32 *pixels, gsize count);

/* Chooses up to @most colours, at most 255, for the pixels studied.
 *
 * Returns: how many it has put in @colors, as red, green and blue */
guint mayfly_color_table_choose (MayflyColorTable *self, guint most, guint8 (*colors)[3]);

/* Returns: the place of the chosen colour that is nearest to any @pixel */
guint8 mayfly_color_table_find (MayflyColorTable *self, guint32 pixel);

G_END_DECLS
