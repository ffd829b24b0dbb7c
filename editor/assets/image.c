/* Decodes pictures. GdkPixbuf does it, because a GdkTexture forgets the colour of a transparent pixel, which an opaque
 * material shows. */

#include "assets/image.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define LARGEST_SIDE 4096
#define CHEQUER_SIDE 64

static MayflyImage *
image_new (int width, int height)
{
  MayflyImage *self = g_atomic_rc_box_new0 (MayflyImage);
  gsize count = 1;

  self->width = width;
  self->height = height;
  for (; width > 1 || height > 1; width = mayfly_image_halve (width), height = mayfly_image_halve (height))
    count += (gsize) width * height;
  self->pixels = g_new0 (MfColor, count);
  return self;
}

/* Pixels count by their alpha, or the colour of those that cannot be seen would darken every edge. */
static MfColor
blend_four (const MfColor *above, const MfColor *below, int left, int right)
{
  const MfColor four[] = { above[left], above[right], below[left], below[right] };
  guint red = 0, green = 0, blue = 0, total = 0;

  for (int i = 0; i < 4; i++)
    {
      guint weight = four[i].alpha + 1;

      red += four[i].red * weight;
      green += four[i].green * weight;
      blue += four[i].blue * weight;
      total += weight;
    }
  return (MfColor){ (red + total / 2) / total, (green + total / 2) / total, (blue + total / 2) / total,
                    (total - 2) / 4 };
}

static MayflyImage *
add_smaller_copies (MayflyImage *self)
{
  MfColor *from = self->pixels;

  for (int width = self->width, height = self->height; width > 1 || height > 1;
       width = mayfly_image_halve (width), height = mayfly_image_halve (height))
    {
      MfColor *next = from + (gsize) width * height, *to = next;

      for (int y = 0; y < mayfly_image_halve (height); y++)
        for (int x = 0; x < mayfly_image_halve (width); x++)
          *to++ = blend_four (from + 2 * y * width, from + MIN (2 * y + 1, height - 1) * width, 2 * x,
                              MIN (2 * x + 1, width - 1));
      from = next;
    }
  self->mean = *from;
  return self;
}

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height)
{
  if (MAX (width, height) > LARGEST_SIDE)
    gdk_pixbuf_loader_set_size (loader, MIN (width, LARGEST_SIDE), MIN (height, LARGEST_SIDE));
}

MayflyImage *
mayfly_image_decode (GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GdkPixbufLoader) loader =
      gdk_pixbuf_loader_new_with_type (size > 0 && *data == 0xff ? "jpeg" : "png", error);

  if (loader == NULL)
    return NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), NULL);
  if (!gdk_pixbuf_loader_write (loader, data, size, error) || !gdk_pixbuf_loader_close (loader, error))
    return NULL;

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  MayflyImage *self = image_new (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));
  int channels = gdk_pixbuf_get_n_channels (pixbuf);

  for (int y = 0; y < self->height; y++)
    {
      const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < self->width; x++, pixel += channels)
        self->pixels[y * self->width + x] = (MfColor){ pixel[0], pixel[1], pixel[2], channels == 4 ? pixel[3] : 255 };
    }
  return add_smaller_copies (self);
}

MayflyImage *
mayfly_image_new_placeholder (void)
{
  MayflyImage *self = image_new (CHEQUER_SIDE, CHEQUER_SIDE);

  for (int y = 0; y < CHEQUER_SIDE; y++)
    for (int x = 0; x < CHEQUER_SIDE; x++)
      {
        guint8 grey = ((x ^ y) & CHEQUER_SIDE / 4) != 0 ? 150 : 255;

        self->pixels[y * CHEQUER_SIDE + x] = (MfColor){ grey, grey, grey, 255 };
      }
  return add_smaller_copies (self);
}

MayflyImage *
mayfly_image_ref (MayflyImage *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_image (gpointer data)
{
  g_free (((MayflyImage *) data)->pixels);
}

void
mayfly_image_unref (MayflyImage *self)
{
  g_atomic_rc_box_release_full (self, clear_image);
}
