/* Thumbnails that play. */

#include "app/thumbnails.h"

#include "preview/job.h"
#include "render/framing.h"
#include "render/offscreen.h"
#include "viewport/sample.h"

#include <adwaita.h>

#define FRAME_MILLISECONDS 33
#define IDLE_MILLISECONDS 200
#define CLOSENESS 0.88f /* a small picture has no room for margins */
#define EMPTY_SECONDS 3 /* after which a level starts again */

/* While a job has it, the main thread leaves it alone. */
typedef struct
{
  MfLevel *level;
  MayflyPicture picture;
  double elapsed; /* since the picture before */

  MfSim *sim; /* NULL until it has been drawn */
  MayflyCamera camera;
  double empty_for;
} Reel;

typedef struct
{
  Reel *reel;
  GtkPicture *picture;
  gint64 drawn_at; /* or 0 */
} Thumbnail;

struct MayflyThumbnails
{
  GArray *thumbnails;
  gboolean live;
  guint drawing;
  MayflyJob *job;
  guint timeout;
};

static void
reel_clear (void *data)
{
  Reel *reel = data;

  g_clear_pointer (&reel->sim, mf_sim_free);
  mf_level_unref (reel->level);
}

static void
reel_release (void *reel)
{
  g_atomic_rc_box_release_full (reel, reel_clear);
}

static void
start_reel (Reel *reel)
{
  g_autoptr (MayflyFrame) fullest = mayfly_sample_level (reel->level);
  MayflyScene scene = mayfly_scene_of_frame (fullest, FALSE);
  g_autofree guint8 *marks = g_new (guint8, fullest->node_count);

  /* What is not drawn takes no room. */
  for (int node = 0; node < fullest->node_count; node++)
    marks[node] =
        scene.level->nodes[node].spawn != NULL || mayfly_scene_shows_prop (&scene, node) ? 0 : MAYFLY_NODE_HIDDEN;
  scene.marks = marks;
  reel->camera = mayfly_camera_for_scene (reel->picture.width, reel->picture.height, &scene);
  reel->camera.distance *= CLOSENESS;
  reel->picture.camera = &reel->camera;
  reel->sim = mayfly_sample_new_sim (reel->level);
  mf_sim_run_to (reel->sim, fullest->tick);
}

static void *
draw_reel (void *input, MfProgressFunc progress, void *progress_data)
{
  Reel *reel = input;

  if (reel->sim == NULL)
    start_reel (reel);
  else
    mf_sim_advance (reel->sim, reel->elapsed);

  reel->empty_for = mf_sim_get_counts (reel->sim).population == 0 ? reel->empty_for + reel->elapsed : 0;
  if (reel->empty_for > EMPTY_SECONDS)
    {
      mf_sim_restart (reel->sim, mf_sim_get_seed (reel->sim));
      reel->empty_for = 0;
    }

  g_autoptr (MayflyFrame) frame = mayfly_frame_new (reel->sim, mf_sim_get_blend (reel->sim));

  return mayfly_render_frame (frame, &reel->picture, NULL);
}

static gboolean
is_playing (const MayflyThumbnails *self, GtkWidget *picture)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (picture));
  gboolean animated;
  graphene_rect_t bounds;

  g_object_get (gtk_widget_get_settings (picture), "gtk-enable-animations", &animated, NULL);
  return self->live && animated && gtk_widget_get_mapped (picture)
         && gtk_widget_compute_bounds (picture, window, &bounds) && bounds.origin.y + bounds.size.height > 0
         && bounds.origin.y < gtk_widget_get_height (window);
}

static void draw_next (void *data);

static void
on_drawn (void *owner, void *result)
{
  MayflyThumbnails *self = owner;
  g_autoptr (GdkTexture) texture = result;

  g_clear_pointer (&self->job, mayfly_job_free);
  self->live &= texture != NULL;
  gtk_picture_set_paintable (g_array_index (self->thumbnails, Thumbnail, self->drawing).picture,
                             GDK_PAINTABLE (texture));
  draw_next (self);
}

/* The one that has waited longest goes next. */
static void
draw_next (void *data)
{
  static const MayflyJobKind kind = { draw_reel, reel_release, g_object_unref, on_drawn };
  MayflyThumbnails *self = data;
  gint64 now = g_get_monotonic_time ();
  Thumbnail *next = NULL;

  self->timeout = 0;
  for (guint i = 0; i < self->thumbnails->len; i++)
    {
      Thumbnail *thumbnail = &g_array_index (self->thumbnails, Thumbnail, i);

      if ((thumbnail->drawn_at == 0 || is_playing (self, GTK_WIDGET (thumbnail->picture)))
          && (next == NULL || thumbnail->drawn_at < next->drawn_at))
        {
          next = thumbnail;
          self->drawing = i;
        }
    }

  gint64 wait =
      next == NULL ? IDLE_MILLISECONDS : FRAME_MILLISECONDS - (now - next->drawn_at) / G_TIME_SPAN_MILLISECOND;

  if (wait > 0 || next == NULL)
    {
      if (self->live)
        self->timeout = g_timeout_add_once (wait, draw_next, self);
      return;
    }

  /* A still is drawn at twice the size, for cards that are stretched. */
  int scale = self->live ? gtk_widget_get_scale_factor (GTK_WIDGET (next->picture)) : 2;
  MayflyPicture *picture = &next->reel->picture;

  picture->width = scale * MAX (MAYFLY_THUMBNAIL_WIDTH, gtk_widget_get_width (GTK_WIDGET (next->picture)));
  picture->height = scale * MAYFLY_THUMBNAIL_HEIGHT;
  picture->dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  next->reel->elapsed = next->drawn_at == 0 ? 0 : (double) (now - next->drawn_at) / G_TIME_SPAN_SECOND;
  next->drawn_at = now;
  self->job = mayfly_job_start (&kind, g_atomic_rc_box_acquire (next->reel), self);
}

MayflyThumbnails *
mayfly_thumbnails_new (gboolean live)
{
  MayflyThumbnails *self = g_new0 (MayflyThumbnails, 1);

  self->thumbnails = g_array_new (FALSE, FALSE, sizeof (Thumbnail));
  self->live = live;
  return self;
}

void
mayfly_thumbnails_free (MayflyThumbnails *self)
{
  g_clear_pointer (&self->job, mayfly_job_free);
  g_clear_handle_id (&self->timeout, g_source_remove);
  for (guint i = 0; i < self->thumbnails->len; i++)
    reel_release (g_array_index (self->thumbnails, Thumbnail, i).reel);
  g_array_unref (self->thumbnails);
  g_free (self);
}

void
mayfly_thumbnails_add (MayflyThumbnails *self, MfLevel *level, GtkPicture *picture)
{
  Thumbnail thumbnail = { g_atomic_rc_box_new0 (Reel), picture };

  *thumbnail.reel = (Reel){ mf_level_ref (level), { .plain = TRUE } };
  g_array_append_val (self->thumbnails, thumbnail);
  /* Not when idle: behind a slow canvas that is playing, that never comes. */
  if (self->job == NULL && self->timeout == 0)
    self->timeout = g_timeout_add_once (0, draw_next, self);
}
