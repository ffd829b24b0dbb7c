/* Pictures made without a display, and what can be read back from them. The camera is the front one unless given. */

#pragma once

#include "render/offscreen.h"
#include "scenes.h"

#define SIDE 200

typedef struct
{
  guint8 blue, green, red, alpha;
} Pixel;

typedef struct
{
  Pixel pixels[SIDE][SIDE];
  MayflyView view;
} Image;

static inline Image *
draw_frame (const MayflyFrame *frame, MayflyPicture picture, float pixels_per_metre)
{
  g_autoptr (GError) error = NULL;
  MayflyCamera camera = picture.camera != NULL ? *picture.camera : front_camera ();
  Image *image = g_new0 (Image, 1);

  camera.distance = mayfly_view_new (&camera, SIDE, SIDE).focal_length / pixels_per_metre;
  picture.width = picture.height = SIDE;
  picture.camera = &camera;

  g_autoptr (GdkTexture) texture = mayfly_render_frame (frame, &picture, &error);

  g_assert_no_error (error);
  gdk_texture_download (texture, (guint8 *) image->pixels, sizeof image->pixels[0]);
  image->view = mayfly_view_new (&camera, SIDE, SIDE);
  return image;
}

static inline Image *
draw (const char *nodes, double seconds, MayflyPicture picture, float pixels_per_metre)
{
  g_autoptr (MayflyFrame) frame = frame_of_nodes (nodes, seconds);

  return draw_frame (frame, picture, pixels_per_metre);
}

static inline Image *
draw_plain (const char *nodes, double seconds)
{
  return draw (nodes, seconds, (MayflyPicture){ .plain = TRUE }, 40);
}

static inline Pixel
pixel_at (const Image *image, float x, float y)
{
  graphene_point_t place = on_screen (&image->view, vec (x, y, 0));

  return image->pixels[(int) place.y][(int) place.x];
}

static inline int
contrast (Pixel a, Pixel b)
{
  return abs (a.red - b.red) + abs (a.green - b.green) + abs (a.blue - b.blue);
}

/* 'r', 'g' or 'b' for a pixel that is plainly of that colour, and otherwise '-'. */
static inline int
hue_of (Pixel pixel)
{
  return pixel.red > MAX (pixel.green, pixel.blue) + 60   ? 'r'
         : pixel.green > MAX (pixel.red, pixel.blue) + 60 ? 'g'
         : pixel.blue > MAX (pixel.red, pixel.green) + 60 ? 'b'
                                                          : '-';
}

/* In square metres. */
static inline double
covered_area (const Image *image)
{
  int count = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        g_assert_cmpint (image->pixels[y][x].alpha, ==, 255);
        count += contrast (image->pixels[y][x], image->pixels[0][0]) > 200;
      }
  return count * pow (mayfly_view_pixel_size (&image->view, vec (0, 0, 0)), 2);
}

/* One red shape at the origin, born at 1 s. */
static inline char *
one_shape (const char *shape, const char *more)
{
  return g_strdup_printf (
      "{ 'id': 'zone', 'type': 'box_zone', 'scale': [0, 0, 0], 'rate': 1, 'spawn': { 'shapes': ['%s'],"
      "  'color': { 'hue': 0, 'saturation': 1, 'value': 1 } %s } }",
      shape, more);
}
