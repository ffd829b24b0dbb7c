/* Chooses how GTK paints the windows around a canvas.
 *
 * Where OpenGL runs on the processor, GTK's own GL renderer repaints the whole window for each frame, at several times
 * the cost of the canvas. Its Cairo renderer repaints only what changed. */

#include "viewport/compositing.h"

#include <epoxy/gl.h>

static gboolean
has_software_gl (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);

  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return FALSE;

  gdk_gl_context_make_current (context);

  const char *driver = (const char *) glGetString (GL_RENDERER);
  gboolean software = driver != NULL && (strstr (driver, "llvmpipe") != NULL || strstr (driver, "softpipe") != NULL);

  gdk_gl_context_clear_current ();
  return software;
}

void
mayfly_choose_compositing (GdkDisplay *display)
{
  /* GSK looks here before it looks at the environment, which could not safely be changed with threads running. */
  if (g_getenv ("GSK_RENDERER") == NULL && has_software_gl (display))
    g_object_set_data (G_OBJECT (display), "gsk-renderer", "cairo");
}
