/* A decoded picture with its smaller copies, ready to be a texture. Immutable, so any thread may read it. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

typedef struct
{
  int width, height;
  MfColor *pixels; /* rows from the top, not premultiplied; then each half the size of the last, down to one pixel */
  MfColor mean;
} MayflyImage;

/* Reads a PNG or JPEG whose size has been checked. One larger than drivers are sure to take is scaled down. */
MayflyImage *mayfly_image_decode (GBytes *bytes, GError **error);

/* The chequer that stands for a picture that cannot be read. */
MayflyImage *mayfly_image_new_placeholder (void);

MayflyImage *mayfly_image_ref (MayflyImage *self);
void mayfly_image_unref (MayflyImage *self);

static inline int
mayfly_image_halve (int side)
{
  return MAX (side / 2, 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyImage, mayfly_image_unref)

G_END_DECLS
