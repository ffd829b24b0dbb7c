/* Shows frames, with a camera that the pointer moves. */

#include "config.h"

#include "viewport/canvas.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>

#include "assets/asset.h"
#include "render/framing.h"
#include "render/grid.h"
#include "render/outlines.h"
#include "render/renderer.h"
#include "viewport/navigation.h"
#include "viewport/pacing.h"
#include "viewport/picking.h"
#include "viewport/sample.h"

#define GLIDE_MILLISECONDS 250
/* About how many of a model's cost as much to draw as one shape. */
#define TRIANGLES_IN_A_SHAPE 20

struct _MayflyCanvas
{
  GtkWidget parent_instance;

  MayflyCamera camera;
  MayflyCamera glide_from, glide_to;
  AdwAnimation *glide;
  GCancellable *sampling;
  MayflyFrame *sample; /* what to keep framed, until the camera is moved */

  GtkGLArea *area;
  AdwStatusPage *failure;
  MayflyRenderer *renderer; /* NULL without OpenGL */
  MayflySketch sketch;

  MayflyFrame *frame;
  MayflyLooks *looks; /* of its level */
  const guint8 *marks;
  const MfNodeState *nodes;
  gboolean editing;
  gboolean grid;
  gboolean bare;
  gboolean always_dark;
  MayflyColoring coloring;

  MayflyPacing pacing;
  gboolean stale;    /* whether the picture is out of date */
  gboolean draft;    /* whether it is a draft */
  gboolean refining; /* whether the next must not be */
  guint thinning;    /* of the picture */
  guint refine_source;
  guint64 draw_count;
};

G_DEFINE_FINAL_TYPE (MayflyCanvas, mayfly_canvas, GTK_TYPE_WIDGET)

enum
{
  SIGNAL_NODE_CLICKED,
  SIGNAL_PREPARE,
  SIGNAL_SKETCH,
  SIGNAL_VIEW_CHANGED,
  SIGNAL_COUNT
};

static guint signals[SIGNAL_COUNT];

/* The scene */

static gboolean
is_dark (MayflyCanvas *self)
{
  return self->always_dark || adw_style_manager_get_dark (adw_style_manager_get_default ());
}

void
mayfly_canvas_redraw (MayflyCanvas *self)
{
  self->stale = TRUE;
  self->refining = FALSE;
  if (self->area != NULL)
    gtk_gl_area_queue_render (self->area);
}

static void
change_view (MayflyCanvas *self)
{
  mayfly_canvas_redraw (self);
  g_signal_emit (self, signals[SIGNAL_VIEW_CHANGED], 0);
}

gboolean
mayfly_canvas_get_scene (MayflyCanvas *self, MayflyScene *scene)
{
  if (self->frame == NULL)
    return FALSE;

  mayfly_canvas_set_marks (self, NULL, NULL);
  g_signal_emit (self, signals[SIGNAL_PREPARE], 0);
  *scene = mayfly_scene_of_frame (self->frame, is_dark (self));
  scene->looks = self->looks;
  scene->shadows = TRUE;
  scene->marks = self->marks;
  scene->coloring = self->coloring;
  scene->bare = self->bare;
  scene->draft = self->draft;
  scene->thinning = self->thinning;
  if (self->nodes != NULL)
    scene->nodes = self->nodes;
  return TRUE;
}

void
mayfly_canvas_set_marks (MayflyCanvas *self, const guint8 *marks, const MfNodeState *nodes)
{
  self->marks = marks;
  self->nodes = nodes;
}

/* The old looks go last, so that the files which both have are not read again. */
static void
renew_looks (MayflyCanvas *self, MfLevel *level)
{
  G_GNUC_UNUSED g_autoptr (MayflyLooks) old = self->looks;

  self->looks = mayfly_looks_watch (level);
}

void
mayfly_canvas_set_frame (MayflyCanvas *self, MayflyFrame *frame)
{
  g_return_if_fail (MAYFLY_IS_CANVAS (self));
  g_return_if_fail (frame != NULL);

  if (self->frame == frame)
    return;
  if (self->frame == NULL)
    mayfly_canvas_frame_level (self, frame->level);
  if (self->frame == NULL || self->frame->level != frame->level)
    renew_looks (self, frame->level);
  g_clear_pointer (&self->frame, mayfly_frame_unref);
  self->frame = mayfly_frame_ref (frame);
  mayfly_canvas_redraw (self);
}

MayflyFrame *
mayfly_canvas_get_frame (MayflyCanvas *self)
{
  return self->frame;
}

void
mayfly_canvas_set_editing (MayflyCanvas *self, gboolean editing)
{
  self->editing = editing;
  mayfly_canvas_redraw (self);
}

gboolean
mayfly_canvas_get_editing (MayflyCanvas *self)
{
  return self->editing;
}

void
mayfly_canvas_set_grid (MayflyCanvas *self, gboolean grid)
{
  self->grid = grid;
  mayfly_canvas_redraw (self);
}

void
mayfly_canvas_set_bare (MayflyCanvas *self, gboolean bare)
{
  self->bare = bare;
  mayfly_canvas_redraw (self);
}

void
mayfly_canvas_set_always_dark (MayflyCanvas *self, gboolean always_dark)
{
  self->always_dark = always_dark;
  change_view (self);
}

const MayflyPalette *
mayfly_canvas_get_palette (MayflyCanvas *self)
{
  return mayfly_palette_get (is_dark (self));
}

void
mayfly_canvas_set_coloring (MayflyCanvas *self, MayflyColoring coloring)
{
  self->coloring = coloring;
  mayfly_canvas_redraw (self);
}

/* The camera */

MayflyView
mayfly_canvas_get_view (MayflyCanvas *self)
{
  return mayfly_view_new (&self->camera, gtk_widget_get_width (GTK_WIDGET (self)),
                          gtk_widget_get_height (GTK_WIDGET (self)));
}

static void
on_glide (double progress, MayflyCanvas *self)
{
  self->camera = mayfly_camera_blend (&self->glide_from, &self->glide_to, progress);
  change_view (self);
}

static gboolean
is_gliding (MayflyCanvas *self)
{
  return adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING;
}

static void
move_camera (MayflyCanvas *self, const MayflyCamera *camera, gboolean glide)
{
  self->glide_from = self->camera;
  self->glide_to = *camera;
  if (glide)
    adw_animation_play (self->glide);
  else if (is_gliding (self))
    adw_animation_skip (self->glide);
  else
    on_glide (1, self);
}

static void
stop_framing (MayflyCanvas *self)
{
  g_cancellable_cancel (self->sampling);
  g_clear_object (&self->sampling);
  g_clear_pointer (&self->sample, mayfly_frame_unref);
}

void
mayfly_canvas_set_camera (MayflyCanvas *self, const MayflyCamera *camera, gboolean glide)
{
  g_return_if_fail (MAYFLY_IS_CANVAS (self));

  stop_framing (self);
  move_camera (self, camera, glide);
}

static MayflyCamera
frame_sample (MayflyCanvas *self)
{
  MayflyView view = mayfly_canvas_get_view (self);
  MayflyScene scene = mayfly_scene_of_frame (self->sample, FALSE);
  g_autoptr (MayflyLooks) looks = mayfly_looks_watch (self->sample->level);

  scene.looks = looks;
  return mayfly_camera_for_scene (view.width, view.height, &scene);
}

static void
on_sampled (GObject *source, GAsyncResult *result, gpointer data)
{
  MayflyFrame *sample = mayfly_sample_level_finish (result);
  MayflyCanvas *self = data;

  if (sample == NULL)
    return;

  stop_framing (self);
  self->sample = sample;

  MayflyCamera camera = frame_sample (self);

  move_camera (self, &camera, self->draw_count > 1);
}

void
mayfly_canvas_frame_level (MayflyCanvas *self, MfLevel *level)
{
  g_return_if_fail (MAYFLY_IS_CANVAS (self));

  stop_framing (self);
  self->sampling = g_cancellable_new ();
  mayfly_sample_level_async (level, self->sampling, on_sampled, self);
}

/* A level is framed anew as its scenery arrives, but not when a file changes later. */
static void
on_asset_read (MayflyCanvas *self)
{
  if (self->frame == NULL)
    return;

  gboolean was_loading = mayfly_looks_is_loading (self->looks);

  renew_looks (self, self->frame->level);
  if (was_loading && self->sample != NULL)
    {
      MayflyCamera camera = frame_sample (self);

      move_camera (self, &camera, TRUE);
    }
  mayfly_canvas_redraw (self);
}

static void
on_resize (MayflyCanvas *self)
{
  if (self->sample != NULL)
    {
      self->glide_to = frame_sample (self);
      if (!is_gliding (self))
        self->camera = self->glide_to;
    }
}

/* Drawing */

static GdkGLContext *
create_context (GtkGLArea *area, int minor_version, GError **error)
{
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (area)));
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (surface, error);

  if (context != NULL && minor_version > 0)
    gdk_gl_context_set_required_version (context, 3, minor_version);
  return context != NULL && gdk_gl_context_realize (context, error) ? g_steal_pointer (&context) : NULL;
}

/* GTK 4.8's own context is never OpenGL ES, even on a display that has nothing else. And some drivers give just the
 * version that is asked for, which by default is older than the renderer needs. */
static GdkGLContext *
on_create_context (GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  GdkGLContext *context = create_context (area, 0, &error);
  int major = 0, minor = 0;

  if (context != NULL)
    gdk_gl_context_get_version (context, &major, &minor);
  if (context != NULL && !gdk_gl_context_get_use_es (context) && major == 3 && minor < 3)
    {
      g_object_unref (context);
      context = create_context (area, 3, &error);
    }
  gtk_gl_area_set_error (area, error);
  g_signal_stop_emission_by_name (area, "create-context");
  return context;
}

static void
on_realize (MayflyCanvas *self)
{
  g_autoptr (GError) error = NULL;

  gtk_gl_area_make_current (self->area);
  if (gtk_gl_area_get_error (self->area) != NULL)
    error = g_error_copy (gtk_gl_area_get_error (self->area));
  else
    self->renderer = mayfly_renderer_new (&error);

  if (error != NULL)
    {
      g_autofree char *cause = g_markup_printf_escaped (
          "%s\n\n%s", _ ("The level cannot be drawn without OpenGL. Everything else still works."), error->message);

      adw_status_page_set_description (self->failure, cause);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->failure), error != NULL);
  gtk_widget_set_opacity (GTK_WIDGET (self->area), error == NULL);
  change_view (self);
}

static void
on_unrealize (MayflyCanvas *self, GtkGLArea *area)
{
  gtk_gl_area_make_current (area);
  g_clear_pointer (&self->renderer, mayfly_renderer_free);
}

gboolean
mayfly_canvas_can_draw (MayflyCanvas *self)
{
  return self->renderer != NULL;
}

static void
refine (gpointer data)
{
  MayflyCanvas *self = data;

  self->refine_source = 0;
  if (self->stale)
    return;
  change_view (self);
  self->refining = self->thinning == 0;
}

static void
draw (MayflyCanvas *self, const MayflyScene *scene)
{
  MayflyView view = mayfly_canvas_get_view (self);

  mayfly_sketch_begin (&self->sketch, &view);
  if (self->grid)
    mayfly_sketch_grid (&self->sketch, scene->palette);
  if (self->editing)
    mayfly_sketch_outlines (&self->sketch, scene);
  g_signal_emit (self, signals[SIGNAL_SKETCH], 0, scene, &self->sketch);
  mayfly_renderer_draw (self->renderer, scene, &self->sketch, gtk_widget_get_scale_factor (GTK_WIDGET (self)));
  /* The driver works behind our back, so without this the cost would go unmeasured. */
  glFinish ();
}

static gboolean
on_render (MayflyCanvas *self)
{
  gint64 start = g_get_monotonic_time ();
  MayflyScene scene;

  if (self->renderer == NULL || !mayfly_canvas_get_scene (self, &scene))
    {
      MfColor background = mayfly_canvas_get_palette (self)->background;

      glClearColor (background.red / 255.0f, background.green / 255.0f, background.blue / 255.0f, 1);
      glClear (GL_COLOR_BUFFER_BIT);
      return TRUE;
    }

  scene.thinning = self->thinning = mayfly_pacing_get_thinning (&self->pacing, scene.poses->count);

  guint32 load = (scene.poses->count >> scene.thinning) + scene.level->node_count
                 + mayfly_looks_count_triangles (self->looks) / TRIANGLES_IN_A_SHAPE;

  scene.draft = self->draft = !self->refining && mayfly_pacing_needs_draft (&self->pacing, start, load);
  draw (self, &scene);
  mayfly_pacing_record (&self->pacing, start, g_get_monotonic_time (), load, self->draft);
  self->stale = self->refining = FALSE;
  self->draw_count++;

  g_clear_handle_id (&self->refine_source, g_source_remove);
  if (self->thinning > 0 ? mayfly_pacing_get_thinning (&self->pacing, scene.poses->count) < self->thinning
                         : self->draft && mayfly_pacing_can_refine (&self->pacing))
    self->refine_source = g_timeout_add_once (MAYFLY_PACING_STILL / G_TIME_SPAN_MILLISECOND, refine, self);
  return TRUE;
}

gboolean
mayfly_canvas_is_settled (MayflyCanvas *self)
{
  return self->frame != NULL && !mayfly_looks_is_loading (self->looks) && self->sampling == NULL && !is_gliding (self)
         && self->refine_source == 0 && (!self->stale || self->renderer == NULL);
}

guint
mayfly_canvas_get_thinning (MayflyCanvas *self)
{
  return self->thinning;
}

double
mayfly_canvas_get_frame_rate (MayflyCanvas *self)
{
  return mayfly_pacing_get_rate (&self->pacing, g_get_monotonic_time ());
}

/* The widget */

/* Zones are unseen outside the editor, so one counts only if it has a use, and a prop that has one goes first. */
static void
on_click (MayflyCanvas *self, int presses, double x, double y)
{
  MayflyView view = mayfly_canvas_get_view (self);
  MayflyScene scene;
  int clicked = MF_NO_NODE;

  if (self->editing || !mayfly_canvas_get_scene (self, &scene))
    return;

  g_autoptr (GArray) picks =
      mayfly_pick (&scene, &view, GRAPHENE_POINT_INIT (x, y), MAYFLY_PICK_PROPS | MAYFLY_PICK_ZONES);

  for (guint i = 0; i < picks->len; i++)
    {
      const MayflyPick *pick = &g_array_index (picks, MayflyPick, i);
      int user = pick->node;

      /* A lever's handle stands for the lever. */
      while (pick->kind == MAYFLY_PICK_PROPS && user != MF_NO_NODE && scene.level->nodes[user].use == NULL)
        user = scene.level->nodes[user].parent;
      if (user != MF_NO_NODE && scene.level->nodes[user].use != NULL
          && (clicked == MF_NO_NODE || pick->kind == MAYFLY_PICK_PROPS))
        clicked = user;
      if (pick->kind == MAYFLY_PICK_PROPS)
        {
          clicked = clicked != MF_NO_NODE ? clicked : pick->node;
          break;
        }
    }
  if (clicked != MF_NO_NODE)
    g_signal_emit (self, signals[SIGNAL_NODE_CLICKED], 0, clicked);
}

static void
mayfly_canvas_dispose (GObject *object)
{
  MayflyCanvas *self = MAYFLY_CANVAS (object);

  stop_framing (self);
  g_clear_object (&self->glide);
  g_clear_handle_id (&self->refine_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), MAYFLY_TYPE_CANVAS);
  g_clear_pointer (&self->frame, mayfly_frame_unref);
  g_clear_pointer (&self->looks, mayfly_looks_free);
  mayfly_sketch_clear (&self->sketch);

  G_OBJECT_CLASS (mayfly_canvas_parent_class)->dispose (object);
}

static void
mayfly_canvas_class_init (MayflyCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GType type = G_TYPE_FROM_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = mayfly_canvas_dispose;

  signals[SIGNAL_NODE_CLICKED] =
      g_signal_new ("node-clicked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  signals[SIGNAL_PREPARE] = g_signal_new ("prepare", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_SKETCH] = g_signal_new ("sketch", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                                         G_TYPE_POINTER, G_TYPE_POINTER);
  signals[SIGNAL_VIEW_CHANGED] =
      g_signal_new ("view-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/viewport/canvas.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyCanvas, area);
  gtk_widget_class_bind_template_child (widget_class, MayflyCanvas, failure);
  gtk_widget_class_bind_template_callback (widget_class, on_create_context);
  gtk_widget_class_bind_template_callback (widget_class, on_realize);
  gtk_widget_class_bind_template_callback (widget_class, on_unrealize);
  gtk_widget_class_bind_template_callback (widget_class, on_resize);
  gtk_widget_class_bind_template_callback (widget_class, on_render);
  gtk_widget_class_bind_template_callback (widget_class, on_click);
}

static void
mayfly_canvas_init (MayflyCanvas *self)
{
  self->camera = mayfly_camera_default ();
  self->grid = TRUE;
  self->glide =
      adw_timed_animation_new (GTK_WIDGET (self), 0, 1, GLIDE_MILLISECONDS,
                               adw_callback_animation_target_new ((AdwAnimationTargetFunc) on_glide, self, NULL));
  mayfly_sketch_init (&self->sketch);
  gtk_widget_init_template (GTK_WIDGET (self));
  mayfly_navigation_attach (self);
  g_signal_connect_object (mayfly_asset_news_get (), "changed", G_CALLBACK (on_asset_read), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (change_view), self,
                           G_CONNECT_SWAPPED);
}
