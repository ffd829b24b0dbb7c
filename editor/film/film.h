/* Films of levels, made with no display and no gtk_init(), on any thread. */

#pragma once

#include "render/offscreen.h"

G_BEGIN_DECLS

/* A GIF counts in hundredths of a second, and browsers stretch a frame of only one. */
#define MAYFLY_GIF_MAX_FPS 50

#define MAYFLY_WEBM_MIN_SIDE 16

typedef enum
{
  MAYFLY_FILM_WEBM,
  MAYFLY_FILM_GIF,
  MAYFLY_FILM_PICTURES, /* NAME.png stands for NAME-0001.png and so on */
  MAYFLY_N_FILM_FORMATS,
} MayflyFilmFormat;

typedef struct
{
  MayflyFilmFormat format;
  double start, end; /* in seconds; the last frame is the one before `end` */
  int fps;
  MayflyPicture picture; /* without a camera, one is found that holds all of the film */

  /* Asked of each file before any work is done: it may be one that must be kept. */
  gboolean (*may_write) (const char *path, void *user_data, GError **error);
  MfProgressFunc progress;
  void *user_data;
} MayflyFilm;

/* Such as ".webm". */
const char *mayfly_film_format_get_suffix (MayflyFilmFormat format);

/* Runs @level from empty, with its own seed, and writes the film to @path.
 *
 * Returns: %FALSE, with every file as it was, on failure; the error is G_IO_ERROR_CANCELLED if `progress` stopped it */
gboolean mayfly_film_write (const MayflyFilm *self, MfLevel *level, const char *path, GError **error);

G_END_DECLS
