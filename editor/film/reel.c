/* What the reels of all formats share. */

#include "config.h"

#include "film/reel.h"

#include <glib/gi18n.h>

#define MOST_MEBIBYTES 1024

void
mayfly_reel_free (MayflyReel *self)
{
  self->free (self);
}

guint32 *
mayfly_reel_read_pixels (GdkTexture *frame)
{
  gsize width = gdk_texture_get_width (frame);
  guint32 *pixels = g_new (guint32, width * gdk_texture_get_height (frame));

  gdk_texture_download (frame, (guchar *) pixels, width * sizeof *pixels);
  return pixels;
}

gboolean
mayfly_reel_check_size (gsize size, GError **error)
{
  if (size >> 20 < MOST_MEBIBYTES)
    return TRUE;
  g_set_error (error, MF_ERROR, MF_ERROR_LIMIT,
               _ ("A film holds at most %d MiB. Make it shorter or smaller, or write numbered pictures."),
               MOST_MEBIBYTES);
  return FALSE;
}
