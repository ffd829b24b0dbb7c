/* Pixels as a PNG file. */

#pragma once

#include <glib.h>

/* @pixels: three bytes each, red first, row by row from the top */
GBytes *mf_png_encode (const guint8 *pixels, guint width, guint height);
