/* Window tests: asking the X server. */

#include "harness-screen.h"

#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>
#include <math.h>

/* Of 255. Edges and shadows come out a little differently under a clip. */
#define PAINT_TOLERANCE 8

static Display *
get_server (void)
{
  return gdk_x11_display_get_xdisplay (gdk_display_get_default ());
}

static Window
window_of (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

graphene_point_t
harness_locate (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  int scale = gtk_widget_get_scale_factor (widget), screen_x, screen_y;
  graphene_point_t point;
  double left, top;
  Window child;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point));
  gtk_native_get_surface_transform (native, &left, &top);
  XTranslateCoordinates (get_server (), window_of (widget), DefaultRootWindow (get_server ()),
                         (int) lround ((point.x + left) * scale), (int) lround ((point.y + top) * scale), &screen_x,
                         &screen_y, &child);
  return GRAPHENE_POINT_INIT (screen_x, screen_y);
}

gboolean
harness_surface_has_pointer (gpointer widget)
{
  Window root, topmost;
  int place[4];
  unsigned int buttons;

  XQueryPointer (get_server (), DefaultRootWindow (get_server ()), &root, &topmost, &place[0], &place[1], &place[2],
                 &place[3], &buttons);
  return topmost == window_of (widget);
}

/* Xvfb keeps a pixel in 32 bits, as Cairo does. */
static GBytes *
read_screen (graphene_point_t corner, int width, int height)
{
  XImage *image = XGetImage (get_server (), DefaultRootWindow (get_server ()), (int) corner.x, (int) corner.y, width,
                             height, AllPlanes, ZPixmap);
  GBytes *pixels = g_bytes_new (image->data, (gsize) image->bytes_per_line * height);

  XDestroyImage (image);
  return pixels;
}

gboolean
harness_save_screen (const char *path)
{
  int width = DisplayWidth (get_server (), 0), height = DisplayHeight (get_server (), 0);
  g_autoptr (GBytes) pixels = read_screen (GRAPHENE_POINT_INIT (0, 0), width, height);
  cairo_surface_t *picture = cairo_image_surface_create_for_data ((guchar *) g_bytes_get_data (pixels, NULL),
                                                                  CAIRO_FORMAT_RGB24, width, height, 4 * width);
  gboolean saved = cairo_surface_write_to_png (picture, path) == CAIRO_STATUS_SUCCESS;

  cairo_surface_destroy (picture);
  return saved;
}

static GBytes *
read_widget (GtkWidget *widget)
{
  harness_settle ();
  return read_screen (harness_locate (widget, 0, 0), gtk_widget_get_width (widget), gtk_widget_get_height (widget));
}

void
harness_assert_painted (gpointer widget)
{
  g_autoptr (GBytes) shown = read_widget (widget);

  XClearArea (get_server (), window_of (widget), 0, 0, 0, 0, True);

  g_autoptr (GBytes) repainted = read_widget (widget);
  gsize size;
  const guint8 *before = g_bytes_get_data (shown, &size), *after = g_bytes_get_data (repainted, NULL);
  gsize width = gtk_widget_get_width (widget);

  for (gsize i = 0; i < size; i++)
    if (i % 4 != 3 && abs (before[i] - after[i]) > PAINT_TOLERANCE)
      g_error ("The pixel at %zu, %zu is stale: %d for %d", i / 4 % width, i / 4 / width, before[i], after[i]);
}
