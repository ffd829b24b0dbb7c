/* Films, decoded again and compared with pictures of the same moments. */

#include "film/color-table.h"
#include "film/reel.h"
#include "models.h"

#include <gst/gst.h>

#define WIDTH 97
#define HEIGHT 65
#define FPS 5
#define FRAMES 3

/* A bar that turns by 36 degrees from frame to frame. */
#define BAR "'nodes': [{ 'id': 'a', 'type': 'prop', 'color': '#e01b24', 'scale': [12, 2, 2], 'spin': [0, 0, 180] }]"

typedef struct
{
  Scratch *scratch;
  MfLevel *level;
  MayflyCamera camera;
  MayflyFilm film;
  double stop_at;
} Fixture;

static gboolean
may_write (const char *path, void *user_data, GError **error)
{
  return TRUE;
}

static gboolean
goes_on (double fraction, void *fixture)
{
  return fraction < ((Fixture *) fixture)->stop_at;
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  MayflyPicture picture = { WIDTH, HEIGHT, .plain = TRUE, .camera = &fixture->camera };

  fixture->scratch = scratch_new ();
  fixture->level = mf_level_load (scratch_write_level (fixture->scratch, "a.json", BAR), NULL, NULL);
  fixture->camera = mayfly_camera_default ();
  fixture->film = (MayflyFilm){ MAYFLY_FILM_WEBM, 1, 1.6, FPS, picture, may_write, goes_on, fixture };
  fixture->stop_at = INFINITY;
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  mf_level_unref (fixture->level);
  scratch_free (fixture->scratch);
}

static const char *
shoot (Fixture *fixture, MayflyFilmFormat format, GError **error)
{
  g_autofree char *name = g_strconcat ("50%d", mayfly_film_format_get_suffix (format), NULL);
  const char *path = scratch_path (fixture->scratch, name);

  fixture->film.format = format;
  return mayfly_film_write (&fixture->film, fixture->level, path, error) ? path : NULL;
}

/* Returns: the mean difference of a channel between @pixels and the picture of a frame's moment */
static double
compare (Fixture *fixture, const guint32 *pixels, int frame)
{
  g_autoptr (GdkTexture) still =
      mayfly_render_level (fixture->level, 1 + (double) frame / FPS, &fixture->film.picture, NULL);
  g_autofree guint32 *expected = mayfly_reel_read_pixels (still);
  double sum = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    for (int shift = 0; shift < 24; shift += 8)
      sum += abs ((int) (pixels[i] >> shift & 0xff) - (int) (expected[i] >> shift & 0xff));
  return sum / (3 * WIDTH * HEIGHT);
}

static double
compare_texture (Fixture *fixture, GdkTexture *texture, int frame)
{
  g_autofree guint32 *pixels = mayfly_reel_read_pixels (texture);

  g_assert_cmpint (gdk_texture_get_width (texture), ==, WIDTH);
  g_assert_cmpint (gdk_texture_get_height (texture), ==, HEIGHT);
  return compare (fixture, pixels, frame);
}

static void
test_pictures_are_those_of_their_moments (Fixture *fixture, gconstpointer unused)
{
  scratch_write (fixture->scratch, "50%d-0002.png", "old");
  g_assert_nonnull (shoot (fixture, MAYFLY_FILM_PICTURES, NULL));
  g_assert_cmpstr (scratch_list (fixture->scratch, "."), ==, "50%d-0001.png 50%d-0002.png 50%d-0003.png a.json");
  for (int frame = 0; frame < FRAMES; frame++)
    {
      g_autofree char *name = g_strdup_printf ("50%%d-%04d.png", frame + 1);
      g_autoptr (GdkTexture) texture = gdk_texture_new_from_filename (scratch_path (fixture->scratch, name), NULL);

      g_assert_cmpfloat (compare_texture (fixture, texture, frame), ==, 0);
      g_assert_cmpfloat (compare_texture (fixture, texture, frame + 1), >, 10);
    }
}

static void
test_webm_decodes_to_its_moments (Fixture *fixture, gconstpointer unused)
{
  const char *path = shoot (fixture, MAYFLY_FILM_WEBM, NULL);
  g_autoptr (GstElement) pipeline = gst_parse_launch ("filesrc name=file ! matroskademux ! vp9dec ! videoconvert ! "
                                                      "video/x-raw,format=BGRx ! appsink name=sink sync=false",
                                                      NULL);
  g_autoptr (GstElement) file = gst_bin_get_by_name (GST_BIN (pipeline), "file");
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  guint32 pixels[WIDTH * HEIGHT];
  gint64 duration = 0;

  g_object_set (file, "location", path, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (int frame = 0; frame <= FRAMES; frame++)
    {
      g_autoptr (GstSample) sample = NULL;

      g_signal_emit_by_name (sink, "pull-sample", &sample);
      g_assert_true ((sample != NULL) == (frame < FRAMES));
      if (sample == NULL)
        break;
      g_assert_cmpuint (GST_BUFFER_PTS (gst_sample_get_buffer (sample)), ==, frame * GST_SECOND / FPS);
      g_assert_cmpuint (gst_buffer_extract (gst_sample_get_buffer (sample), 0, pixels, sizeof pixels), ==,
                        sizeof pixels);
      g_assert_cmpfloat (compare (fixture, pixels, frame), <, 8);
      g_assert_cmpfloat (compare (fixture, pixels, frame + 1), >, 20);
    }
  gst_element_query_duration (pipeline, GST_FORMAT_TIME, &duration);
  g_assert_cmpint (duration, ==, FRAMES * GST_SECOND / FPS);
  gst_element_set_state (pipeline, GST_STATE_NULL);
}

G_GNUC_BEGIN_IGNORE_DEPRECATIONS /* GdkPixbuf plays an animation only by GTimeVal. */

static void
test_gif_decodes_to_its_moments_and_loops (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GdkPixbufAnimation) gif =
      gdk_pixbuf_animation_new_from_file (shoot (fixture, MAYFLY_FILM_GIF, NULL), NULL);
  g_autoptr (GdkPixbufAnimationIter) player = gdk_pixbuf_animation_get_iter (gif, &(GTimeVal){ 1, 0 });

  for (int frame = 0; frame <= FRAMES; frame++)
    {
      gdk_pixbuf_animation_iter_advance (player, &(GTimeVal){ 1, (frame + 0.5) * G_USEC_PER_SEC / FPS });

      g_autoptr (GdkTexture) texture = gdk_texture_new_for_pixbuf (gdk_pixbuf_animation_iter_get_pixbuf (player));

      g_assert_cmpfloat (compare_texture (fixture, texture, frame % FRAMES), <, 1);
    }
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void
test_stopping_leaves_all_as_it_was (Fixture *fixture, gconstpointer unused)
{
  const char *const names[] = { "50%d.webm", "50%d.gif", "50%d-0001.png" };

  for (MayflyFilmFormat format = 0; format < MAYFLY_N_FILM_FORMATS; format++)
    scratch_write (fixture->scratch, names[format], "old");
  fixture->stop_at = 0.6;
  for (MayflyFilmFormat format = 0; format < MAYFLY_N_FILM_FORMATS; format++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (shoot (fixture, format, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_cmpstr (scratch_read (fixture->scratch, names[format]), ==, "old");
    }
  g_assert_cmpstr (scratch_list (fixture->scratch, "."), ==, "50%d-0001.png 50%d.gif 50%d.webm a.json");
}

/* Among a thousand greens and greys, one red pixel keeps a colour of its own. */
static void
test_color_table_keeps_a_rare_color (void)
{
  MayflyColorTable *table = mayfly_color_table_new ();
  guint8 colors[64][3];

  for (guint32 i = 0; i < 1024; i++)
    mayfly_color_table_study (table, &(guint32){ i % 32 * 0x040404 + i / 32 * 0x0400 }, 1);
  mayfly_color_table_study (table, &(guint32){ 0xff0000 }, 1);
  g_assert_cmpuint (mayfly_color_table_choose (table, G_N_ELEMENTS (colors), colors), ==, G_N_ELEMENTS (colors));
  g_assert_cmpmem (colors[mayfly_color_table_find (table, 0xf00808)], 3, "\xff\0\0", 3);
  mayfly_color_table_free (table);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/film/pictures-are-those-of-their-moments", Fixture, NULL, set_up,
              test_pictures_are_those_of_their_moments, tear_down);
  g_test_add ("/film/webm-decodes-to-its-moments", Fixture, NULL, set_up, test_webm_decodes_to_its_moments, tear_down);
  g_test_add ("/film/gif-decodes-to-its-moments-and-loops", Fixture, NULL, set_up,
              test_gif_decodes_to_its_moments_and_loops, tear_down);
  g_test_add ("/film/stopping-leaves-all-as-it-was", Fixture, NULL, set_up, test_stopping_leaves_all_as_it_was,
              tear_down);
  g_test_add_func ("/film/color-table-keeps-a-rare-color", test_color_table_keeps_a_rare_color);
  return g_test_run ();
}
