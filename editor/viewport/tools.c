/* What the primary button does on the editor's canvas: it picks, box-selects, and drags the gizmo. */

#include "viewport/tools.h"

#include "document/compiled.h"
#include "document/linked.h"
#include "viewport/annotations.h"
#include "viewport/landing.h"
#include "viewport/manipulation.h"
#include "viewport/picking.h"
#include "widgets/double-click.h"

/* Pixels that the pointer may stray in a click. */
#define CLICK_SLACK 3.0

typedef enum
{
  PRESS_NONE,
  PRESS_CLICK, /* so far */
  PRESS_BOX,
  PRESS_HANDLE,
} Press;

struct _MayflyTools
{
  GObject parent_instance;

  MayflyCanvas *canvas;
  MayflyMarkers *markers;
  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  MayflyStage *stage;
  MayflyRouteTool *route;
  MayflyToolSettings settings;

  Press press;
  graphene_point_t start, pointer;
  MayflyManipulation *manipulation;
  float footing;      /* how far over scenery the dragged gizmo lands */
  int hovered_handle; /* its place in the gizmo, or -1 */

  /* The last click, which the next in the same place goes on from. */
  graphene_point_t clicked_at;
  MayflyKey clicked_key;
  MfShapeId clicked_shape;
  MayflyDoubleClick point_click;
};

G_DEFINE_FINAL_TYPE (MayflyTools, mayfly_tools, G_TYPE_OBJECT)

static guint crowd_clicked_signal;

static void
redraw (MayflyTools *self)
{
  mayfly_canvas_redraw (self->canvas);
  gtk_widget_queue_draw (GTK_WIDGET (self->markers));
}

static MayflyGizmo
place_point_gizmo (MayflyTools *self, const MayflyRouteGrip *grip)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyPlacement point = mayfly_route_tool_place (self->route, grip);

  return mayfly_gizmo_new (&view, MAYFLY_TOOL_MOVE, self->settings.local, &point, 1);
}

static gboolean
find_grip (MayflyTools *self, graphene_point_t pointer, MayflyRouteGrip *grip)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);

  return mayfly_route_tool_find_grip (self->route, &view, pointer, grip);
}

static MayflyGizmo
place_gizmo (MayflyTools *self, MayflyTool tool)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyRouteGrip point;
  guint count;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (self->stage, NULL, &count);

  if (mayfly_route_tool_get_current (self->route, &point))
    return place_point_gizmo (self, &point);

  return mayfly_gizmo_new (&view, tool, self->settings.local, subjects, count);
}

/* With nothing to move, it has no handles. */
static MayflyGizmo
current_gizmo (MayflyTools *self)
{
  return place_gizmo (self, self->settings.tool);
}

/* Picking */

/* A copy stands for its instance, until that or something in it is selected. */
static MayflyKey
key_of (MayflyTools *self, int node)
{
  if (node == MF_NO_NODE)
    return MAYFLY_NO_KEY;

  MayflyKey key = mayfly_document_get_node_key (self->document, mayfly_canvas_get_frame (self->canvas)->level, node);
  MayflyKey instance = mayfly_document_get_instance (self->document, key);

  if (instance == MAYFLY_NO_KEY
      || mayfly_document_is_within (self->document, mayfly_selection_get_primary (self->selection), instance))
    return key;
  return instance;
}

static GArray *
pick (MayflyTools *self, graphene_point_t pointer, MayflyPickKinds kinds)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyScene scene;

  if (!mayfly_canvas_get_scene (self->canvas, &scene))
    return g_array_new (FALSE, FALSE, sizeof (MayflyPick));
  return mayfly_pick (&scene, &view, pointer, kinds);
}

/* Of icons that lie on each other, one that is selected wins. */
static MayflyKey
find_icon (MayflyTools *self, graphene_point_t pointer)
{
  g_autoptr (GArray) picks = pick (self, pointer, MAYFLY_PICK_ICONS);
  MayflyKey key = MAYFLY_NO_KEY;

  for (guint i = 0; i < picks->len; i++)
    {
      MayflyKey other = key_of (self, g_array_index (picks, MayflyPick, i).node);

      if (i == 0 || mayfly_selection_contains (self->selection, other))
        key = other;
    }
  return key;
}

static void
add_key (GArray *keys, GHashTable *seen, MayflyKey key)
{
  if (key != MAYFLY_NO_KEY && g_hash_table_add (seen, GUINT_TO_POINTER (key)))
    g_array_append_val (keys, key);
}

/* The icon at the pointer with those that it stands for, and then whatever is picked of @kinds. */
static GArray *
list_nodes (MayflyTools *self, graphene_point_t pointer, MayflyPickKinds kinds)
{
  g_autoptr (GArray) crowd = mayfly_markers_list_crowd (self->markers, pointer);
  g_autoptr (GArray) picks = pick (self, pointer, kinds);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));

  for (guint i = 0; i < crowd->len; i++)
    add_key (keys, seen, key_of (self, g_array_index (crowd, int, i)));
  for (guint i = 0; i < picks->len; i++)
    add_key (keys, seen, key_of (self, g_array_index (picks, MayflyPick, i).node));
  return keys;
}

GArray *
mayfly_tools_list_nodes (MayflyTools *self, graphene_point_t pointer)
{
  return list_nodes (self, pointer, MAYFLY_PICK_ALL & ~MAYFLY_PICK_SHAPES);
}

MayflyKey
mayfly_tools_find_node (MayflyTools *self, graphene_point_t pointer)
{
  g_autoptr (GArray) keys = mayfly_tools_list_nodes (self, pointer);
  MayflyKey icon = find_icon (self, pointer);

  if (icon != MAYFLY_NO_KEY || keys->len == 0)
    return icon;
  for (guint i = 0; i < keys->len; i++)
    if (mayfly_selection_contains (self->selection, g_array_index (keys, MayflyKey, i)))
      return g_array_index (keys, MayflyKey, i);
  return g_array_index (keys, MayflyKey, 0);
}

/* Returns FALSE unless the click is on the count beside an icon. */
static gboolean
click_count (MayflyTools *self)
{
  if (!mayfly_markers_has_count_at (self->markers, self->start))
    return FALSE;

  g_autoptr (GArray) keys = list_nodes (self, self->start, 0);

  g_signal_emit (self, crowd_clicked_signal, 0, &self->start, keys);
  return TRUE;
}

/* Its zone too, even in an instance, so that the inspector has what made it. */
static void
select_shape (MayflyTools *self, MfShapeId shape)
{
  const MayflyFrame *frame = mayfly_canvas_get_frame (self->canvas);
  MayflyKey zone = MAYFLY_NO_KEY;

  for (guint32 i = 0; i < frame->poses.count; i++)
    if (frame->poses.id[i] == shape)
      zone = mayfly_document_get_node_key (self->document, frame->level, frame->poses.zone[i]);
  mayfly_selection_select (self->selection, zone);
  /* In a slow seek the simulation has left the picture behind, and the handle may be another shape's by now. */
  if (mayfly_preview_get_progress (self->preview) < 0)
    mayfly_preview_select_shape (self->preview, shape);
}

static guint
choose_pick (MayflyTools *self, GArray *picks)
{
  if (graphene_point_distance (&self->start, &self->clicked_at, NULL, NULL) > CLICK_SLACK)
    return 0;

  for (guint i = 0; i < picks->len; i++)
    {
      const MayflyPick *candidate = &g_array_index (picks, MayflyPick, i);

      if (key_of (self, candidate->node) == self->clicked_key && candidate->shape == self->clicked_shape
          && (candidate->node == MF_NO_NODE || mayfly_selection_contains (self->selection, self->clicked_key)))
        return (i + 1) % picks->len;
    }
  return 0;
}

static void
click (MayflyTools *self, gboolean adding)
{
  g_autoptr (GArray) picks = pick (self, self->start, adding ? MAYFLY_PICK_ALL & ~MAYFLY_PICK_SHAPES : MAYFLY_PICK_ALL);
  MayflyGizmo gizmo = current_gizmo (self);

  if (picks->len == 0)
    {
      if (!adding && mayfly_gizmo_hit (&gizmo, self->start) == NULL)
        mayfly_selection_clear (self->selection);
      return;
    }

  const MayflyPick *chosen = &g_array_index (picks, MayflyPick, adding ? 0 : choose_pick (self, picks));

  self->clicked_at = self->start;
  self->clicked_key = key_of (self, chosen->node);
  self->clicked_shape = chosen->shape;
  if (adding)
    mayfly_selection_toggle (self->selection, self->clicked_key);
  else if (chosen->shape != MF_NO_SHAPE)
    select_shape (self, chosen->shape);
  else
    mayfly_selection_select (self->selection, self->clicked_key);
}

/* A click takes a point of the route, adds one, or lets go of one; a double click removes it. Returns FALSE if it is
 * none of these. */
static gboolean
click_route (MayflyTools *self, GtkEventController *controller)
{
  MayflyRouteGrip grip;

  if (!find_grip (self, self->start, &grip))
    return mayfly_route_tool_let_go (self->route);

  mayfly_document_flush (self->document);
  mayfly_route_tool_take (self->route, &grip);
  if (!grip.is_new && mayfly_double_click_add_press (&self->point_click, controller, self->start.x, self->start.y))
    mayfly_route_tool_remove_current (self->route);
  return TRUE;
}

static graphene_rect_t
get_box (MayflyTools *self)
{
  graphene_rect_t box;

  graphene_rect_init (&box, self->start.x, self->start.y, self->pointer.x - self->start.x,
                      self->pointer.y - self->start.y);
  return box;
}

static void
select_box (MayflyTools *self, gboolean adding)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  graphene_rect_t box = get_box (self);
  MayflyScene scene;

  if (!mayfly_canvas_get_scene (self->canvas, &scene))
    return;

  g_autoptr (GArray) nodes = mayfly_pick_box (&scene, &view, &box);
  g_autofree MayflyKey *keys = g_new (MayflyKey, nodes->len);

  for (guint i = 0; i < nodes->len; i++)
    keys[i] = key_of (self, g_array_index (nodes, int, i));
  if (adding)
    mayfly_selection_add (self->selection, keys, nodes->len);
  else
    mayfly_selection_set (self->selection, keys, nodes->len);
}

/* Dragging */

static void
end_press (MayflyTools *self, gboolean keep)
{
  if (self->press == PRESS_NONE)
    return;

  self->press = PRESS_NONE;
  if (self->manipulation != NULL)
    mayfly_manipulation_end (g_steal_pointer (&self->manipulation), keep);
  mayfly_markers_set_box (self->markers, NULL);
  mayfly_markers_set_readout (self->markers, NULL, self->pointer);
  mayfly_canvas_redraw (self->canvas);
}

static void
interrupt (MayflyTools *self)
{
  if (self->press == PRESS_HANDLE)
    end_press (self, TRUE);
}

/* Returns FALSE unless the press is on a point of the route, or on the gizmo of the current one. */
static gboolean
begin_point_drag (MayflyTools *self)
{
  MayflyRouteGrip grip;
  gboolean on_grip = find_grip (self, self->start, &grip);

  if (!on_grip && !mayfly_route_tool_get_current (self->route, &grip))
    return FALSE;

  MayflyGizmo gizmo = place_point_gizmo (self, &grip);
  const MayflyHandle *handle =
      on_grip ? mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_FREE, 0, 0) : mayfly_gizmo_hit (&gizmo, self->start);

  if (handle == NULL)
    {
      mayfly_route_tool_let_go (self->route);
      return FALSE;
    }

  MayflyDrag drag = mayfly_drag_begin (&gizmo, handle, self->start);

  mayfly_canvas_set_camera (self->canvas, &gizmo.view.camera, FALSE);
  self->manipulation = mayfly_manipulation_begin_point (self->document, self->route, &grip, &drag);
  self->footing = 0;
  self->press = PRESS_HANDLE;
  return TRUE;
}

/* A route's point comes first, and then a handle. An icon is a handle too, which moves its node whatever the tool. */
static void
begin_drag (MayflyTools *self, gboolean adding)
{
  MayflyKey icon = find_icon (self, self->start);

  mayfly_document_flush (self->document);
  if (begin_point_drag (self))
    return;

  MayflyGizmo gizmo = current_gizmo (self);
  const MayflyHandle *handle = mayfly_gizmo_hit (&gizmo, self->start);

  if (handle == NULL && icon != MAYFLY_NO_KEY)
    {
      if (adding)
        mayfly_selection_add (self->selection, &icon, 1);
      else if (!mayfly_selection_contains (self->selection, icon))
        mayfly_selection_select (self->selection, icon);
      gizmo = place_gizmo (self, MAYFLY_TOOL_MOVE);
      handle = mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_FREE, 0, 0);
    }

  if (handle != NULL)
    {
      MayflyDrag drag = mayfly_drag_begin (&gizmo, handle, self->start);
      const MayflyKey *keys;
      guint count;

      mayfly_stage_get_subjects (self->stage, &keys, &count);
      self->footing = mayfly_find_footing (self->canvas, self->document, keys, count, vec_get (gizmo.origin, 1));
      /* The camera stays put from here, even if it was on its way somewhere. */
      mayfly_canvas_set_camera (self->canvas, &gizmo.view.camera, FALSE);
      self->manipulation = mayfly_manipulation_begin (self->document, self->stage, &drag);
    }
  self->press = handle != NULL ? PRESS_HANDLE : PRESS_BOX;
}

static void
follow_pointer (MayflyTools *self, gboolean control)
{
  MayflyVec surface;
  gboolean lands = self->settings.landing
                   && mayfly_manipulation_get_drag (self->manipulation)->handle.kind == MAYFLY_HANDLE_MOVE_FREE
                   && mayfly_find_scenery (self->canvas, self->pointer, TRUE, &surface);

  if (lands)
    surface = vec_along (surface, vec_axis (1), self->footing);
  mayfly_manipulation_update (self->manipulation, self->pointer, lands ? &surface : NULL,
                              self->settings.snapping != control ? self->settings.snap : (MayflySnap){ 0 });
  if (self->manipulation != NULL)
    {
      g_autofree char *readout = mayfly_manipulation_dup_readout (self->manipulation);

      mayfly_markers_set_readout (self->markers, readout, self->pointer);
    }
  mayfly_canvas_redraw (self->canvas);
}

static gboolean
is_held (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static void
on_press (MayflyTools *self, double x, double y, GtkGesture *gesture)
{
  end_press (self, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  self->start = self->pointer = GRAPHENE_POINT_INIT (x, y);
  if (!is_held (gesture, GDK_ALT_MASK) && mayfly_canvas_can_draw (self->canvas))
    self->press = PRESS_CLICK;
}

static void
on_drag (MayflyTools *self, double dx, double dy, GtkGesture *gesture)
{
  self->pointer = GRAPHENE_POINT_INIT (self->start.x + dx, self->start.y + dy);
  if (self->press == PRESS_CLICK && hypot (dx, dy) > CLICK_SLACK)
    begin_drag (self, is_held (gesture, GDK_SHIFT_MASK));

  if (self->press == PRESS_HANDLE)
    follow_pointer (self, is_held (gesture, GDK_CONTROL_MASK));
  else if (self->press == PRESS_BOX)
    {
      graphene_rect_t box = get_box (self);

      mayfly_markers_set_box (self->markers, &box);
    }
}

static void
on_release (MayflyTools *self, double dx, double dy, GtkGesture *gesture)
{
  if (self->press == PRESS_CLICK && !click_route (self, GTK_EVENT_CONTROLLER (gesture)) && !click_count (self))
    click (self, is_held (gesture, GDK_SHIFT_MASK | GDK_CONTROL_MASK));
  else if (self->press == PRESS_BOX)
    select_box (self, is_held (gesture, GDK_SHIFT_MASK | GDK_CONTROL_MASK));
  end_press (self, TRUE);
}

static void
on_lost (MayflyTools *self)
{
  end_press (self, TRUE);
}

static gboolean
on_key_pressed (MayflyTools *self, guint key)
{
  if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace)
    return self->press == PRESS_NONE && mayfly_route_tool_remove_current (self->route);
  if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;

  if (self->press != PRESS_NONE)
    end_press (self, FALSE);
  else if (mayfly_route_tool_let_go (self->route))
    redraw (self);
  else
    mayfly_selection_clear (self->selection);
  return GDK_EVENT_STOP;
}

/* The wheel would move the view from under a drag. */
static gboolean
on_scroll (MayflyTools *self)
{
  return self->press != PRESS_NONE;
}

static void
on_view_changed (MayflyTools *self)
{
  MayflyView now = mayfly_canvas_get_view (self->canvas);

  if (self->manipulation != NULL
      && !graphene_vec3_equal (&now.eye, &mayfly_manipulation_get_drag (self->manipulation)->gizmo.view.eye))
    interrupt (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->markers));
}

/* Hovering */

static void
set_hovered (MayflyTools *self, int handle, MayflyKey key)
{
  if (mayfly_stage_set_hovered (self->stage, key) || self->hovered_handle != handle)
    redraw (self);
  self->hovered_handle = handle;
}

static void
on_motion (MayflyTools *self, double x, double y, GtkEventController *controller)
{
  if (is_held (controller, GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK))
    return;

  MayflyGizmo gizmo = current_gizmo (self);
  const MayflyHandle *handle = mayfly_gizmo_hit (&gizmo, GRAPHENE_POINT_INIT (x, y));

  MayflyRouteGrip grip;
  gboolean on_grip = find_grip (self, GRAPHENE_POINT_INIT (x, y), &grip);
  gboolean on_count = mayfly_markers_has_count_at (self->markers, GRAPHENE_POINT_INIT (x, y));

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas), on_grip    ? (grip.is_new ? "copy" : "grab")
                                                              : on_count ? "pointer"
                                                                         : NULL);
  if (on_grip || on_count)
    set_hovered (self, -1, MAYFLY_NO_KEY);
  else if (handle != NULL)
    set_hovered (self, handle - gizmo.handles, MAYFLY_NO_KEY);
  else
    set_hovered (self, -1, find_icon (self, GRAPHENE_POINT_INIT (x, y)));
}

static void
on_leave (MayflyTools *self)
{
  set_hovered (self, -1, MAYFLY_NO_KEY);
}

/* Drawing */

static void
on_prepare (MayflyTools *self)
{
  const MayflyFrame *frame = mayfly_canvas_get_frame (self->canvas);

  mayfly_canvas_set_marks (self->canvas, mayfly_stage_get_marks (self->stage, frame),
                           mayfly_stage_get_nodes (self->stage, frame));
}

static void
on_sketch (MayflyTools *self, const MayflyScene *scene, MayflySketch *sketch)
{
  const MayflyFrame *frame = mayfly_canvas_get_frame (self->canvas);
  MayflyGizmo gizmo = current_gizmo (self);
  const MayflyHandle *active = NULL;

  mayfly_markers_avoid (self->markers, &gizmo);
  mayfly_sketch_node_dots (sketch, scene);
  mayfly_sketch_selection (sketch, scene, frame->nodes);
  mayfly_sketch_story (sketch, scene, frame, mayfly_preview_get_story (self->preview));
  mayfly_route_tool_sketch (self->route, sketch, scene->palette, self->manipulation != NULL);

  if (self->manipulation != NULL)
    mayfly_manipulation_sketch (self->manipulation, sketch, scene->palette, &gizmo);
  else
    {
      if (self->hovered_handle >= 0 && self->hovered_handle < gizmo.handle_count)
        active = &gizmo.handles[self->hovered_handle];
      mayfly_gizmo_sketch (&gizmo, sketch, scene->palette, active, FALSE);
    }
}

static void
on_changed (MayflyTools *self, const MayflyChange *change)
{
  mayfly_stage_invalidate (self->stage, change->flags);
  mayfly_route_tool_invalidate (self->route);
  self->hovered_handle = -1;
  redraw (self);
}

static void
on_selected (MayflyTools *self)
{
  on_changed (self, &(MayflyChange){ 0 });
}

void
mayfly_tools_configure (MayflyTools *self, const MayflyToolSettings *settings)
{
  self->settings = *settings;
  self->hovered_handle = -1;
  redraw (self);
}

/* The object */

static void
follow (MayflyTools *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

static void
add_controllers (MayflyTools *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new (), *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  gpointer controllers[] = { drag, motion, keys, scroll, focus };

  follow (self, drag, "drag-begin", G_CALLBACK (on_press));
  follow (self, drag, "drag-update", G_CALLBACK (on_drag));
  follow (self, drag, "drag-end", G_CALLBACK (on_release));
  follow (self, drag, "cancel", G_CALLBACK (on_lost));
  follow (self, focus, "leave", G_CALLBACK (on_lost));
  follow (self, motion, "motion", G_CALLBACK (on_motion));
  follow (self, motion, "leave", G_CALLBACK (on_leave));
  follow (self, keys, "key-pressed", G_CALLBACK (on_key_pressed));
  follow (self, scroll, "scroll", G_CALLBACK (on_scroll));
  gtk_event_controller_set_propagation_phase (scroll, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self->canvas), controllers[i]);
}

MayflyTools *
mayfly_tools_new (MayflyCanvas *canvas, MayflyMarkers *markers, MayflySelection *selection, MayflyPreview *preview)
{
  MayflyTools *self = g_object_new (MAYFLY_TYPE_TOOLS, NULL);

  self->canvas = g_object_ref (canvas);
  self->markers = g_object_ref (markers);
  self->selection = g_object_ref (selection);
  self->document = g_object_ref (mayfly_selection_get_document (selection));
  self->preview = g_object_ref (preview);
  self->stage = mayfly_stage_new (selection);
  self->route = mayfly_route_tool_new (self->document, self->stage);

  add_controllers (self);
  follow (self, canvas, "prepare", G_CALLBACK (on_prepare));
  follow (self, canvas, "sketch", G_CALLBACK (on_sketch));
  follow (self, canvas, "view-changed", G_CALLBACK (on_view_changed));
  follow (self, self->document, "changed", G_CALLBACK (on_changed));
  follow (self, self->document, "flush", G_CALLBACK (interrupt));
  follow (self, selection, "changed", G_CALLBACK (on_selected));
  follow (self, preview, "notify::story", G_CALLBACK (redraw));
  return self;
}

static void
mayfly_tools_finalize (GObject *object)
{
  MayflyTools *self = MAYFLY_TOOLS (object);

  if (self->manipulation != NULL)
    mayfly_manipulation_end (self->manipulation, TRUE);
  mayfly_route_tool_free (self->route);
  mayfly_stage_free (self->stage);
  g_object_unref (self->preview);
  g_object_unref (self->selection);
  g_object_unref (self->document);
  g_object_unref (self->markers);
  g_object_unref (self->canvas);

  G_OBJECT_CLASS (mayfly_tools_parent_class)->finalize (object);
}

static void
mayfly_tools_class_init (MayflyToolsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = mayfly_tools_finalize;
  crowd_clicked_signal = g_signal_new ("crowd-clicked", MAYFLY_TYPE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
mayfly_tools_init (MayflyTools *self)
{
  self->hovered_handle = -1;
}
