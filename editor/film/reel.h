/* Where the frames of a film go. Each format has a reel, which touches no file of the user's until it is finished. */

#pragma once

#include "film/film.h"

G_BEGIN_DECLS

typedef struct MayflyReel MayflyReel;

/* Each kind starts with this. */
struct MayflyReel
{
  /* If it is not NULL, it is shown a few frames from all over the film before the first is added. */
  void (*study) (MayflyReel *self, GdkTexture *frame);

  gboolean (*add) (MayflyReel *self, GdkTexture *frame, guint number, GError **error);
  gboolean (*finish) (MayflyReel *self, GError **error);
  void (*free) (MayflyReel *self);
};

/* @film and @path must outlive the reel. */
MayflyReel *mayfly_webm_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error);
MayflyReel *mayfly_gif_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error);
MayflyReel *mayfly_pictures_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error);

void mayfly_reel_free (MayflyReel *self);

/* Returns: (transfer full): a number for each pixel, 0xAARRGGBB, row by row from the top */
guint32 *mayfly_reel_read_pixels (GdkTexture *frame);

/* A film of one file waits in memory. Returns: %FALSE if @size is more than it may take */
gboolean mayfly_reel_check_size (gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyReel, mayfly_reel_free)

G_END_DECLS
