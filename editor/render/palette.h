/* The colours of the canvas, in light and dark. */

#pragma once

#include <gdk/gdk.h>
#include <mayfly/mayfly.h>

G_BEGIN_DECLS

typedef struct
{
  MfColor background;
  MfColor shadow; /* the ground where it is darkest */
  MfColor ink;    /* grid, names, and nodes that are no zone */
  MfColor spawn, kill, life, barrier;
  MfColor selection;
  MfColor active; /* the handle under the pointer */
  MfColor axes[3];
  MfColor phases[3];
  float rim; /* light or, below 0, shade on a shape's outline, which parts it from a background of its own colour */
} MayflyPalette;

const MayflyPalette *mayfly_palette_get (gboolean dark);

/* That of the application's style, which changes with AdwStyleManager:dark. */
const MayflyPalette *mayfly_palette_get_current (void);

MfColor mayfly_palette_node_color (const MayflyPalette *self, MfNodeType type);

/* A colour for each number, far from those of the numbers near it. */
MfColor mayfly_palette_numbered_color (guint number);

/* Appends a dot of @color, to stand before the text that it explains. */
void mayfly_append_color_key (GString *markup, MfColor color);

static inline MfColor
mayfly_color_fade (MfColor color, float opacity)
{
  color.alpha = (guint8) (color.alpha * CLAMP (opacity, 0, 1));
  return color;
}

/* A canvas colour, for GTK. */
static inline GdkRGBA
mayfly_color_to_rgba (MfColor color, float opacity)
{
  return (GdkRGBA){ color.red / 255.0f, color.green / 255.0f, color.blue / 255.0f, opacity };
}

G_END_DECLS
