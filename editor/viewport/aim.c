/* Where on the canvas the user wants a new node. */

#include "viewport/aim.h"

#include "viewport/landing.h"
#include "widgets/number-text.h"

#define DATA_KEY "mayfly-aim"
/* How many pixels a place may be off for the sake of round numbers. */
#define ROUNDING_PIXELS 6

typedef struct
{
  MayflyCanvas *canvas;
  GtkEventController *watch; /* on the window, while the canvas is realized */
  gboolean pointed;
  graphene_point_t pointer;
} Aim;

static gboolean
on_event (Aim *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self->canvas));
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self->canvas)));

  if ((type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_KEY_PRESS)
      && gdk_event_get_surface (event) == gtk_native_get_surface (native)
      && (type != GDK_KEY_PRESS || focus == NULL || gtk_widget_get_native (focus) == native))
    self->pointed = type != GDK_TOUCH_BEGIN && mayfly_find_pointer (self->canvas, &self->pointer);
  return GDK_EVENT_PROPAGATE;
}

static void
on_realize (GtkWidget *canvas, Aim *self)
{
  self->watch = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (self->watch, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->watch, "event", G_CALLBACK (on_event), self);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (canvas)), self->watch);
}

static void
on_unrealize (Aim *self)
{
  gtk_widget_remove_controller (gtk_event_controller_get_widget (self->watch), self->watch);
  self->watch = NULL;
}

void
mayfly_aim_attach (MayflyCanvas *canvas)
{
  Aim *self = g_new0 (Aim, 1);

  self->canvas = canvas;
  g_object_set_data_full (G_OBJECT (canvas), DATA_KEY, self, g_free);
  g_signal_connect (canvas, "realize", G_CALLBACK (on_realize), self);
  g_signal_connect_swapped (canvas, "unrealize", G_CALLBACK (on_unrealize), self);
}

/* The ground below what the camera looks at, as long as that is well in view. */
static MayflyVec
find_middle (const MayflyView *view)
{
  MayflyVec target = view->camera.target;
  MayflyVec ground = vec (vec_get (target, 0), 0, vec_get (target, 2));
  graphene_point_t place;

  if (mayfly_view_project (view, ground, &place) && fabsf (place.y - view->height / 2) < 0.4f * view->height)
    return ground;
  return target;
}

MayflySite
mayfly_aim_find_site (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey parent, gboolean on_scenery,
                      double snap)
{
  const Aim *self = g_object_get_data (G_OBJECT (canvas), DATA_KEY);
  MayflyView view = mayfly_canvas_get_view (canvas);
  graphene_point_t pointer = self->pointed ? self->pointer : GRAPHENE_POINT_INIT (view.width / 2, view.height / 2);
  MayflyVec point;

  if (!on_scenery || !mayfly_find_scenery (canvas, pointer, FALSE, &point))
    point = self->pointed ? mayfly_find_ground (&view, pointer) : find_middle (&view);

  MayflyAffine frame = mayfly_find_frame (canvas, document, parent);
  MayflyVec local = mayfly_affine_solve (&frame, vec_sub (point, frame.origin));
  double pixel = mayfly_view_pixel_size (&view, point);
  double step = snap > 0 ? snap : pow (10, floor (log10 (ROUNDING_PIXELS * 2 * pixel)));
  MayflySite site = { .room = pixel * (view.width + view.height) / 4, .pointed = self->pointed };

  for (int axis = 0; axis < 3; axis++)
    site.point[axis] = mayfly_number_snap (vec_get (local, axis), axis == 1 ? fmin (step, 0.001) : step);
  return site;
}
