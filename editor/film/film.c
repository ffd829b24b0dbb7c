/* Plays a level twice: once to aim the camera, and once to draw its frames onto a reel. */

#include "config.h"

#include "film/film.h"

#include "film/reel.h"
#include "render/framing.h"

#include <glib/gi18n.h>

#define MOST_SAMPLES 8
#define TICKS_BETWEEN_PROGRESS 16

/* Of the progress. */
#define SCOUTING_SHARE 0.05

static const struct
{
  const char *suffix;
  MayflyReel *(*new_reel) (const MayflyFilm *film, const char *path, guint frames, GError **error);
} formats[MAYFLY_N_FILM_FORMATS] = {
  [MAYFLY_FILM_WEBM] = { ".webm", mayfly_webm_reel_new },
  [MAYFLY_FILM_GIF] = { ".gif", mayfly_gif_reel_new },
  [MAYFLY_FILM_PICTURES] = { ".png", mayfly_pictures_reel_new },
};

typedef struct
{
  const MayflyFilm *film;
  guint frames;
  MfSim *sim;
  const MayflyLooks *looks;
  MayflyReel *reel;
  MayflyPicture picture;
  MayflyCamera camera;
} Shoot;

const char *
mayfly_film_format_get_suffix (MayflyFilmFormat format)
{
  return formats[format].suffix;
}

static gboolean
report (const Shoot *shoot, double fraction, GError **error)
{
  if (shoot->film->progress (fraction, shoot->film->user_data))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The film was cancelled."));
  return FALSE;
}

/* The way to the first frame may be long, so it can be stopped at any tick. */
static MayflyFrame *
run_to_frame (const Shoot *shoot, guint number, double fraction, GError **error)
{
  double seconds = shoot->film->start + (double) number / shoot->film->fps;
  gint64 tick = MIN (mf_level_tick_at (mf_sim_get_level (shoot->sim), seconds), MF_TICK_MAX);

  do
    {
      if (!report (shoot, fraction, error))
        return NULL;
      mf_sim_run_to (shoot->sim, MIN (mf_sim_get_tick (shoot->sim) + TICKS_BETWEEN_PROGRESS, tick));
    }
  while (mf_sim_get_tick (shoot->sim) < tick && !mf_sim_is_out_of_memory (shoot->sim));
  return mayfly_frame_new (shoot->sim, mf_sim_run_to_time (shoot->sim, seconds));
}

/* Looks at a few moments, from the first frame to the last. */
static gboolean
scout (Shoot *shoot, GError **error)
{
  g_autoptr (GPtrArray) samples = g_ptr_array_new_with_free_func ((GDestroyNotify) mayfly_frame_unref);
  guint count = MIN (shoot->frames, MOST_SAMPLES);
  MayflyScene scenes[MOST_SAMPLES];

  for (guint i = 0; i < count; i++)
    {
      MayflyFrame *frame =
          run_to_frame (shoot, i * (shoot->frames - 1) / MAX (count - 1, 1), SCOUTING_SHARE * i / count, error);

      if (frame == NULL)
        return FALSE;
      g_ptr_array_add (samples, frame);
      scenes[i] = mayfly_scene_of_frame (frame, shoot->picture.dark);
      scenes[i].looks = shoot->looks;
    }
  shoot->camera = mayfly_camera_for_scenes (shoot->picture.width, shoot->picture.height, scenes, count);
  shoot->picture.camera = shoot->picture.camera ?: &shoot->camera;

  for (guint i = 0; i < count && shoot->reel->study != NULL; i++)
    {
      g_autoptr (GdkTexture) texture = report (shoot, SCOUTING_SHARE, error)
                                           ? mayfly_render_frame (samples->pdata[i], &shoot->picture, error)
                                           : NULL;

      if (texture == NULL)
        return FALSE;
      shoot->reel->study (shoot->reel, texture);
    }
  return TRUE;
}

static gboolean
draw_frames (const Shoot *shoot, GError **error)
{
  mf_sim_restart (shoot->sim, mf_sim_get_seed (shoot->sim));
  for (guint number = 0; number < shoot->frames; number++)
    {
      double fraction = SCOUTING_SHARE + (1 - SCOUTING_SHARE) * number / shoot->frames;
      g_autoptr (MayflyFrame) frame = run_to_frame (shoot, number, fraction, error);
      g_autoptr (GdkTexture) texture = frame != NULL ? mayfly_render_frame (frame, &shoot->picture, error) : NULL;

      if (texture == NULL || !shoot->reel->add (shoot->reel, texture, number, error))
        return FALSE;
    }
  return report (shoot, 1, error);
}

gboolean
mayfly_film_write (const MayflyFilm *self, MfLevel *level, const char *path, GError **error)
{
  g_return_val_if_fail (self->start >= 0 && self->end > self->start && self->fps >= 1, FALSE);

  guint frames = MAX (ceil ((self->end - self->start) * self->fps - 1e-6), 1);
  g_autoptr (MayflyReel) reel = formats[self->format].new_reel (self, path, frames, error);
  MfSimOptions options = mf_sim_options_default (level);

  if (reel == NULL)
    return FALSE;
  options.prewarm = FALSE;

  /* While these are held, the frames share their models and pictures. */
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (level);
  g_autoptr (MfSim) sim = mf_sim_new (level, &options);
  Shoot shoot = { self, frames, sim, looks, reel, self->picture };

  return scout (&shoot, error) && draw_frames (&shoot, error) && reel->finish (reel, error);
}
