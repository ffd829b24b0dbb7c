/* Pictures of levels, drawn with no display. */

#include "config.h"

#include "render/offscreen.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <glib/gi18n.h>

#include "render/framing.h"
#include "render/grid.h"
#include "render/outlines.h"
#include "render/renderer.h"

/* Kept from picture to picture, because building the shaders takes longer than drawing. */
static struct
{
  GMutex lock;
  EGLDisplay display;
  EGLContext context;
  EGLenum api;
  MayflyRenderer *renderer;
} studio;

typedef struct
{
  const MayflyFrame *frame;
  const MayflyLooks *looks;
  const MayflyPicture *picture;
  GError **error;
} Order;

/* Libepoxy aborts on a call that it cannot resolve, so each is checked for first. */
static EGLDisplay
open_display (void)
{
  const char *extensions = epoxy_has_egl () ? eglQueryString (EGL_NO_DISPLAY, EGL_EXTENSIONS) : NULL;
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLDeviceEXT devices[8];
  EGLint count = 0;

  if (extensions == NULL || !epoxy_extension_in_string (extensions, "EGL_EXT_platform_base"))
    return EGL_NO_DISPLAY;

  if (epoxy_extension_in_string (extensions, "EGL_MESA_platform_surfaceless"))
    display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL))
    return display;

  if (epoxy_extension_in_string (extensions, "EGL_EXT_platform_device")
      && epoxy_extension_in_string (extensions, "EGL_EXT_device_enumeration"))
    eglQueryDevicesEXT (G_N_ELEMENTS (devices), devices, &count);
  for (int i = 0; i < count; i++)
    {
      display = eglGetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
      if (display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL))
        return display;
    }
  return EGL_NO_DISPLAY;
}

static void
try_context (EGLenum api, const char *library, const EGLint *attributes)
{
  if (studio.context != EGL_NO_CONTEXT || dlopen (library, RTLD_LAZY) == NULL || !eglBindAPI (api))
    return;
  studio.api = api;
  studio.context = eglCreateContext (studio.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static gboolean
enter_studio (GError **error)
{
  static const EGLint desktop[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };
  static const EGLint embedded[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };

  if (studio.display == EGL_NO_DISPLAY)
    studio.display = open_display ();
  if (studio.display == EGL_NO_DISPLAY)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("There is no EGL driver to draw with. On Debian, install libegl1, libegl-mesa0 and "
                              "libgl1-mesa-dri."));
      return FALSE;
    }

  try_context (EGL_OPENGL_API, "libGL.so.1", desktop);
  try_context (EGL_OPENGL_ES_API, "libGLESv2.so.2", embedded);
  if (studio.context == EGL_NO_CONTEXT || !eglBindAPI (studio.api)
      || !eglMakeCurrent (studio.display, EGL_NO_SURFACE, EGL_NO_SURFACE, studio.context))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The EGL driver offers neither OpenGL 3.3 nor OpenGL ES 3.0."));
      return FALSE;
    }

  if (studio.renderer == NULL)
    studio.renderer = mayfly_renderer_new (error);
  return studio.renderer != NULL;
}

static void
draw (const MayflyFrame *frame, const MayflyLooks *looks, const MayflyPicture *picture)
{
  MayflyScene scene = mayfly_scene_of_frame (frame, picture->dark);

  scene.looks = looks;

  MayflyCamera camera =
      picture->camera != NULL ? *picture->camera : mayfly_camera_for_scene (picture->width, picture->height, &scene);
  MayflyView view = mayfly_view_new (&camera, picture->width, picture->height);
  g_auto (MayflySketch) sketch = { 0 };

  scene.coloring = picture->coloring;
  scene.draft = picture->draft;
  scene.shadows = !picture->plain;
  mayfly_sketch_init (&sketch);
  mayfly_sketch_begin (&sketch, &view);
  if (!picture->plain)
    {
      mayfly_sketch_grid (&sketch, scene.palette);
      mayfly_sketch_outlines (&sketch, &scene);
    }
  mayfly_renderer_draw (studio.renderer, &scene, &sketch, 1);
}

static GdkTexture *
read_texture (int width, int height)
{
  gsize stride = (gsize) width * 4;
  guint8 *pixels = g_malloc (stride * height);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, stride * height);

  /* OpenGL counts rows from the bottom. */
  for (int row = 0; row < height; row++)
    glReadPixels (0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row * stride);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

static gpointer
fill_order (gpointer data)
{
  const Order *order = data;
  int width = order->picture->width, height = order->picture->height;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&studio.lock);
  GdkTexture *texture = NULL;
  MayflyTarget target = { 0 };

  if (enter_studio (order->error))
    {
      if (mayfly_target_bind (&target, width, height, 0))
        {
          draw (order->frame, order->looks, order->picture);
          texture = read_texture (width, height);
        }
      else
        g_set_error (order->error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                     _ ("The graphics driver cannot draw a picture of %d by %d pixels."), width, height);
      mayfly_target_clear (&target);
    }
  if (studio.context != EGL_NO_CONTEXT)
    eglMakeCurrent (studio.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  return texture;
}

GdkTexture *
mayfly_render_frame (const MayflyFrame *frame, const MayflyPicture *picture, GError **error)
{
  g_return_val_if_fail (picture->width > 0 && picture->width <= MAYFLY_PICTURE_MAX_SIDE, NULL);
  g_return_val_if_fail (picture->height > 0 && picture->height <= MAYFLY_PICTURE_MAX_SIDE, NULL);

  g_autoptr (MayflyLooks) looks = mayfly_looks_load (frame->level);
  Order order = { frame, looks, picture, error };

  /* A thread of its own, because the caller's may have GTK's context current. */
  return g_thread_join (g_thread_new ("picture", fill_order, &order));
}

GdkTexture *
mayfly_render_level (MfLevel *level, double seconds, const MayflyPicture *picture, GError **error)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.prewarm = FALSE;

  g_autoptr (MfSim) sim = mf_sim_new (level, &options);

  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));

  g_autoptr (MayflyFrame) frame = mayfly_frame_new (sim, 1);

  return mayfly_render_frame (frame, picture, error);
}
