/* A film as a looping GIF, through cgif. All frames have one table of colours, so what stands still does not flicker,
 * and takes no room. */

#include "config.h"

#include "film/color-table.h"
#include "film/reel.h"

#include <cgif.h>
#include <glib/gi18n.h>

/* The last entry is cgif's, for the pixels that have not changed. */
#define MOST_COLORS 255

typedef struct
{
  MayflyReel reel;
  const MayflyFilm *film;
  const char *path;
  MayflyColorTable *table;
  CGIF *encoder; /* from the first frame on */
  GByteArray *file;
} Gif;

static gsize
count_pixels (const Gif *self)
{
  return (gsize) self->film->picture.width * self->film->picture.height;
}

static void
study (MayflyReel *reel, GdkTexture *frame)
{
  Gif *self = (Gif *) reel;
  g_autofree guint32 *pixels = mayfly_reel_read_pixels (frame);

  mayfly_color_table_study (self->table, pixels, count_pixels (self));
}

static int
collect (void *file, const uint8_t *data, const size_t size)
{
  g_byte_array_append (file, data, size);
  return 0;
}

static CGIF *
start (Gif *self)
{
  guint8 colors[MOST_COLORS][3];
  guint count = mayfly_color_table_choose (self->table, MOST_COLORS, colors);

  return cgif_newgif (&(CGIF_Config){
      .pGlobalPalette = colors[0],
      .numGlobalPaletteEntries = count,
      .attrFlags = CGIF_ATTR_IS_ANIMATED,
      .width = self->film->picture.width,
      .height = self->film->picture.height,
      .pWriteFn = collect,
      .pContext = self->file,
  });
}

/* Its output and its indices cannot fail, which leaves memory. */
static gboolean
check (gboolean succeeded, GError **error)
{
  if (!succeeded)
    g_set_error_literal (error, MF_ERROR, MF_ERROR_MEMORY, _ ("There is not enough memory to write the GIF."));
  return succeeded;
}

static gboolean
add (MayflyReel *reel, GdkTexture *frame, guint number, GError **error)
{
  Gif *self = (Gif *) reel;
  gsize count = count_pixels (self);
  g_autofree guint32 *pixels = mayfly_reel_read_pixels (frame);
  g_autofree guint8 *indices = g_malloc (count);
  CGIF_FrameConfig settings = {
    .pImageData = indices,
    .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,

    /* In hundredths of a second, rounded so that the film keeps time. */
    .delay = 100 * (number + 1) / self->film->fps - 100 * number / self->film->fps,
  };

  self->encoder = self->encoder ?: start (self);
  for (gsize i = 0; i < count; i++)
    indices[i] = mayfly_color_table_find (self->table, pixels[i]);
  return check (self->encoder != NULL && cgif_addframe (self->encoder, &settings) == CGIF_OK, error)
         && mayfly_reel_check_size (self->file->len, error);
}

static gboolean
finish (MayflyReel *reel, GError **error)
{
  Gif *self = (Gif *) reel;

  return check (cgif_close (g_steal_pointer (&self->encoder)) == CGIF_OK, error)
         && mf_write_file (self->path, self->file->data, self->file->len, error);
}

static void
free_gif (MayflyReel *reel)
{
  Gif *self = (Gif *) reel;

  if (self->encoder != NULL)
    cgif_close (self->encoder);
  mayfly_color_table_free (self->table);
  g_byte_array_unref (self->file);
  g_free (self);
}

MayflyReel *
mayfly_gif_reel_new (const MayflyFilm *film, const char *path, guint frames, GError **error)
{
  g_return_val_if_fail (film->fps <= MAYFLY_GIF_MAX_FPS, NULL);

  if (!film->may_write (path, film->user_data, error))
    return NULL;

  Gif *self = g_new (Gif, 1);

  *self = (Gif){ { study, add, finish, free_gif }, film, path, mayfly_color_table_new (), NULL, g_byte_array_new () };
  return &self->reel;
}
