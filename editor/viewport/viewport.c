/* The editor's view of a level: the canvas with its tools, its toolbar and its status line. */

#include "config.h"

#include "viewport/viewport.h"

#include <glib/gi18n.h>

#include "document/compiled.h"
#include "document/visibility.h"
#include "preview/foresight.h"
#include "render/framing.h"
#include "viewport/aim.h"
#include "viewport/canvas-menu.h"
#include "viewport/compass.h"
#include "viewport/dropping.h"
#include "viewport/heat.h"
#include "viewport/landing.h"
#include "viewport/node-request.h"
#include "viewport/status-line.h"
#include "widgets/stylesheet.h"

/* Leaves room for what stands at its ends. */
#define NEW_ROUTE_MARGIN 1.3f

struct _MayflyViewport
{
  GtkWidget parent_instance;

  MayflyCanvas *canvas;
  MayflyMarkers *markers;
  MayflyCompass *compass;
  MayflyStatusLine *status_line;
  GtkMenuButton *view_button;
  GtkWidget *empty_hint;
  GtkLabel *heat_legend;
  GtkWidget *waiting;
  GtkLabel *waiting_label;
  GtkProgressBar *waiting_bar;

  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  MayflyTools *tools;
  MayflyCanvasMenu *menu;
  MayflyForesight *foresight;
  GActionMap *actions;
  MayflyKey new_route;      /* until a frame has it */
  MayflyCamera perspective; /* the last, to come back to */
};

G_DEFINE_FINAL_TYPE (MayflyViewport, mayfly_viewport, GTK_TYPE_WIDGET)

enum
{
  PROP_DOCUMENT = 1,
  PROP_SELECTION,
  PROP_PREVIEW,
  PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];

/* The camera */

static const struct
{
  const char *name;
  const char *label;
  int axis, sign;
} views[] = {
  { "top", NC_ ("view", "Top"), 1, 1 },     { "bottom", NC_ ("view", "Bottom"), 1, -1 },
  { "front", NC_ ("view", "Front"), 2, 1 }, { "back", NC_ ("view", "Back"), 2, -1 },
  { "right", NC_ ("view", "Right"), 0, 1 }, { "left", NC_ ("view", "Left"), 0, -1 },
};

static void
on_view (GSimpleAction *action, GVariant *name, gpointer data)
{
  MayflyViewport *self = data;
  MayflyCamera camera = mayfly_canvas_get_view (self->canvas).camera;

  if (!camera.orthographic && mayfly_canvas_is_settled (self->canvas))
    self->perspective = camera;
  camera.yaw = self->perspective.yaw;
  camera.pitch = self->perspective.pitch;
  camera.orthographic = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_str_equal (views[i].name, g_variant_get_string (name, NULL)))
      mayfly_camera_look_from (&camera, views[i].axis, views[i].sign);
  mayfly_canvas_set_camera (self->canvas, &camera, TRUE);
}

static void
on_view_changed (MayflyViewport *self)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  const char *label = C_ ("view", "Perspective");

  mayfly_status_line_update (self->status_line, self->canvas);
  for (gsize i = 0; i < G_N_ELEMENTS (views) && view.camera.orthographic; i++)
    if (vec_get (view.back, views[i].axis) * views[i].sign > 0.7f)
      label = g_dpgettext2 (NULL, "view", views[i].label);
  if (g_strcmp0 (label, gtk_menu_button_get_label (self->view_button)) != 0)
    gtk_menu_button_set_label (self->view_button, label);
}

static void
frame (MayflyViewport *self, gboolean all)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyCamera camera = view.camera;
  MayflyScene scene;

  if (!mayfly_canvas_get_scene (self->canvas, &scene))
    return;

  const MfShape *shape = &mayfly_canvas_get_frame (self->canvas)->selected;

  if (!all && mayfly_selection_get_primary (self->selection) != MAYFLY_LEVEL_KEY)
    mayfly_camera_frame_selection (&camera, view.width, view.height, &scene);
  else if (!all && shape->id != MF_NO_SHAPE)
    {
      graphene_vec4_t room;

      graphene_vec4_init (&room, shape->position[0], shape->position[1], shape->position[2], 5 * shape->full_size);
      mayfly_camera_fit (&camera, view.width, view.height, &room, 1);
    }
  else
    mayfly_camera_frame_scene (&camera, view.width, view.height, &scene);
  mayfly_canvas_set_camera (self->canvas, &camera, TRUE);
}

static void
on_frame (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  frame (self, FALSE);
}

static void
on_frame_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  frame (self, TRUE);
}

/* Settings, which are the states of actions */

static GVariant *
get_state (MayflyViewport *self, const char *action)
{
  return g_action_group_get_action_state (G_ACTION_GROUP (self->actions), action);
}

static gboolean
is_on (MayflyViewport *self, const char *action)
{
  g_autoptr (GVariant) state = get_state (self, action);

  return g_variant_get_boolean (state);
}

static double
get_step (MayflyViewport *self, const char *action)
{
  g_autoptr (GVariant) state = get_state (self, action);

  return g_variant_get_double (state);
}

/* Returns: 1 or 2 for those choices, and 0 for any other */
static int
get_choice (MayflyViewport *self, const char *action, const char *second, const char *third)
{
  g_autoptr (GVariant) state = get_state (self, action);
  const char *choice = g_variant_get_string (state, NULL);

  return g_str_equal (choice, second) + 2 * g_str_equal (choice, third);
}

static void
apply_settings (MayflyViewport *self)
{
  int heat = get_choice (self, "heat-map", "lives", "deaths");
  MayflyToolSettings settings = {
    .tool = get_choice (self, "tool", "rotate", "scale"),
    .local = is_on (self, "local-axes"),
    .landing = is_on (self, "land"),
    .snapping = is_on (self, "snap"),
    .snap = { get_step (self, "snap-metres"), get_step (self, "snap-degrees"), 0.1 },
  };

  if (self->tools != NULL)
    mayfly_tools_configure (self->tools, &settings);
  if (self->preview != NULL)
    mayfly_chart_data_want_heat_map (mayfly_preview_get_chart_data (self->preview), heat > 0,
                                     heat == 2 ? MF_HEAT_DEATHS : MF_HEAT_LIVES);
  mayfly_canvas_set_coloring (self->canvas, get_choice (self, "color-by", "phase", "zone"));
  mayfly_canvas_set_grid (self->canvas, is_on (self, "show-grid"));
  mayfly_canvas_set_always_dark (self->canvas, is_on (self, "dark-canvas"));
  mayfly_widget_set_css_class (self->empty_hint, "on-dark", is_on (self, "dark-canvas"));
  mayfly_canvas_set_bare (self->canvas, !is_on (self, "show-nodes"));
  mayfly_markers_set_names (self->markers, is_on (self, "show-names"));
}

static void
on_land_nodes (GSimpleAction *action, GVariant *list, gpointer data)
{
  MayflyViewport *self = data;
  gsize count;
  const MayflyKey *keys = g_variant_get_fixed_array (list, &count, sizeof (MayflyKey));

  if (count == 0 || !mayfly_document_contains (self->document, keys[0]))
    return;

  MayflySite site =
      mayfly_aim_find_site (self->canvas, self->document, mayfly_document_get_parent (self->document, keys[0]),
                            is_on (self, "land"), is_on (self, "snap") ? get_step (self, "snap-metres") : 0);

  mayfly_document_settle (self->document, keys, count, &site);
  /* A prefab's origin is often the middle of a prop. */
  if (mayfly_document_get_node_type (self->document, keys[0]) == MF_NODE_INSTANCE)
    mayfly_stand_node (self->document, keys[0]);
  if (mayfly_document_get_node_type (self->document, keys[0]) == MF_NODE_ROUTE)
    self->new_route = keys[0];
}

static const GActionEntry action_entries[] = {
  { "tool", NULL, "s", "'move'" },
  { "local-axes", NULL, NULL, "false" },
  { "snap", NULL, NULL, "false" },
  { "snap-metres", NULL, "d", "0.5" },
  { "snap-degrees", NULL, "d", "15.0" },
  { "land", NULL, NULL, "true" },
  { "land-nodes", on_land_nodes, "au" },
  { "color-by", NULL, "s", "'own'" },
  { "heat-map", NULL, "s", "'none'" },
  { "show-grid", NULL, NULL, "true" },
  { "show-nodes", NULL, NULL, "true" },
  { "show-names", NULL, NULL, "true" },
  { "show-paths", NULL, NULL, "true" },
  { "dark-canvas", NULL, NULL, "false" },
  { "view", on_view, "s" },
  { "frame", on_frame },
  { "frame-all", on_frame_all },
};

void
mayfly_viewport_add_actions (MayflyViewport *self, GActionMap *map)
{
  g_return_if_fail (MAYFLY_IS_VIEWPORT (self));

  for (gsize i = 0; i < G_N_ELEMENTS (action_entries); i++)
    g_action_map_add_action (map, g_action_map_lookup_action (self->actions, action_entries[i].name));
}

/* The level */

static void
show_waiting (MayflyViewport *self)
{
  double progress = mayfly_preview_get_progress (self->preview);
  const MayflyFrame *shown = mayfly_preview_get_frame (self->preview);

  gtk_widget_set_visible (self->waiting, progress >= 0 && shown != NULL);
  if (progress < 0 || shown == NULL)
    return;
  gtk_label_set_text (self->waiting_label, shown->level != mayfly_document_get_level (self->document)
                                               ? _ ("Working out your edit. This picture is from before it.")
                                               : _ ("Seeking. This picture is from before."));
  gtk_progress_bar_set_fraction (self->waiting_bar, progress);
}

/* It may start at a zone, and so run out of view from there. */
static void
show_new_route (MayflyViewport *self)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  graphene_rect_t screen = GRAPHENE_RECT_INIT (0, 0, view.width, view.height);
  MayflyFrame *shown = mayfly_canvas_get_frame (self->canvas);
  int node = mayfly_document_get_node_number (self->document, shown->level, self->new_route);
  gboolean in_view = TRUE;
  MayflyScene scene;

  if (node == MF_NO_NODE)
    return;
  for (guint i = 0; shown->routes != NULL && i < shown->routes->len; i++)
    {
      const MayflyRouteLine *line = &g_array_index (shown->routes, MayflyRouteLine, i);
      graphene_point_t place;

      for (const float *p = line->points; line->node == node && p < line->points + 3 * (gsize) line->count; p += 3)
        in_view = in_view && mayfly_view_project (&view, vec (p[0], p[1], p[2]), &place)
                  && graphene_rect_contains_point (&screen, &place);
    }
  if (!in_view && mayfly_selection_contains (self->selection, self->new_route)
      && mayfly_canvas_get_scene (self->canvas, &scene))
    {
      mayfly_camera_frame_selection (&view.camera, view.width, view.height, &scene);
      view.camera.distance *= NEW_ROUTE_MARGIN;
      mayfly_canvas_set_camera (self->canvas, &view.camera, TRUE);
    }
  self->new_route = MAYFLY_NO_KEY;
}

static void
show_frame (MayflyViewport *self)
{
  MayflyFrame *newest = mayfly_preview_get_frame (self->preview);

  if (newest == NULL)
    return;
  mayfly_canvas_set_frame (self->canvas, newest);
  if (self->new_route != MAYFLY_NO_KEY)
    show_new_route (self);
  mayfly_status_line_update (self->status_line, self->canvas);
  gtk_widget_queue_draw (GTK_WIDGET (self->markers));
  gtk_widget_set_visible (self->empty_hint, newest->node_count == 0);
}

static const MfHeatMap *
get_heat_map (MayflyViewport *self)
{
  return mayfly_chart_data_get_heat_map (mayfly_preview_get_chart_data (self->preview));
}

static void
show_heat_map (MayflyViewport *self)
{
  g_autofree char *legend = get_heat_map (self) != NULL ? mayfly_heat_map_describe (get_heat_map (self)) : NULL;

  if (legend == NULL && !gtk_widget_get_visible (GTK_WIDGET (self->heat_legend)))
    return;
  gtk_label_set_text (self->heat_legend, legend != NULL ? legend : "");
  gtk_widget_set_visible (GTK_WIDGET (self->heat_legend), legend != NULL);
  mayfly_canvas_redraw (self->canvas);
}

static void
sketch_heat_map (MayflyViewport *self, const MayflyScene *scene, MayflySketch *sketch)
{
  if (get_heat_map (self) != NULL)
    mayfly_sketch_heat_map (sketch, get_heat_map (self));
}

/* Whether the selected shape is of the selected zone, among whose paths ahead its own would be lost. */
static gboolean
shows_story_of_selection (MayflyViewport *self)
{
  const MfStory *story = mayfly_preview_get_story (self->preview);

  return story != NULL
         && mayfly_document_get_node_key (self->document, story->level, story->shape.zone)
                == mayfly_selection_get_primary (self->selection);
}

static void
sketch_paths (MayflyViewport *self, const MayflyScene *scene, MayflySketch *sketch)
{
  guint count;
  const MayflyWaypoint *points = mayfly_foresight_get_paths (self->foresight, &count);

  if (count == 0 || !is_on (self, "show-paths") || shows_story_of_selection (self)
      || !mayfly_document_is_visible (self->document, mayfly_selection_get_primary (self->selection)))
    return;
  for (guint i = 1; i < count; i++)
    {
      const float *from = points[i - 1].position, *to = points[i].position;
      MayflyPen pen = { MAYFLY_LAYER_FRONT, mayfly_color_fade (scene->palette->phases[points[i - 1].phase], 0.8f),
                        1.25f };

      if (points[i].starts)
        continue;
      mayfly_sketch_line (sketch, pen, vec (from[0], from[1], from[2]), vec (to[0], to[1], to[2]));
      pen.width = 5;
      if (i + 1 == count || points[i + 1].starts)
        mayfly_sketch_dot (sketch, pen, vec (to[0], to[1], to[2]));
    }
}

static void
start_if_complete (MayflyViewport *self)
{
  if (self->document == NULL || self->selection == NULL || self->preview == NULL)
    return;

  self->foresight = mayfly_foresight_new (self->selection);
  g_signal_connect_object (self->foresight, "changed", G_CALLBACK (mayfly_canvas_redraw), self->canvas,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "sketch", G_CALLBACK (sketch_paths), self, G_CONNECT_SWAPPED);
  self->tools = mayfly_tools_new (self->canvas, self->markers, self->selection, self->preview);
  self->menu = mayfly_canvas_menu_new (GTK_WIDGET (self), self->canvas, self->tools, self->selection);
  mayfly_dropping_attach (self->canvas, self->selection);
  mayfly_node_request_attach (self->canvas, self->markers, self->selection);
  g_signal_connect_object (self->preview, "notify::frame", G_CALLBACK (show_frame), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "notify::progress", G_CALLBACK (show_waiting), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (mayfly_preview_get_chart_data (self->preview), "changed", G_CALLBACK (show_heat_map), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "sketch", G_CALLBACK (sketch_heat_map), self, G_CONNECT_SWAPPED);
  apply_settings (self);
  show_frame (self);
}

/* The widget */

static gpointer *
find_property (MayflyViewport *self, guint id)
{
  return id == PROP_DOCUMENT    ? (gpointer *) &self->document
         : id == PROP_SELECTION ? (gpointer *) &self->selection
                                : (gpointer *) &self->preview;
}

static void
mayfly_viewport_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, *find_property (MAYFLY_VIEWPORT (object), id));
}

static void
mayfly_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gpointer *place = find_property (MAYFLY_VIEWPORT (object), id);

  if (*place == g_value_get_object (value))
    return;
  g_return_if_fail (*place == NULL);
  *place = g_value_dup_object (value);
  start_if_complete (MAYFLY_VIEWPORT (object));
}

static gboolean
mayfly_viewport_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MAYFLY_VIEWPORT (widget)->canvas));
}

static void
mayfly_viewport_dispose (GObject *object)
{
  MayflyViewport *self = MAYFLY_VIEWPORT (object);

  g_clear_object (&self->menu);
  g_clear_object (&self->tools);
  gtk_widget_dispose_template (GTK_WIDGET (self), MAYFLY_TYPE_VIEWPORT);
  g_clear_object (&self->foresight);
  g_clear_object (&self->actions);
  g_clear_object (&self->preview);
  g_clear_object (&self->selection);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (mayfly_viewport_parent_class)->dispose (object);
}

static void
mayfly_viewport_class_init (MayflyViewportClass *class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = mayfly_viewport_get_property;
  object_class->set_property = mayfly_viewport_set_property;
  object_class->dispose = mayfly_viewport_dispose;
  widget_class->grab_focus = mayfly_viewport_grab_focus;

  properties[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, MAYFLY_TYPE_DOCUMENT, flags);
  properties[PROP_SELECTION] = g_param_spec_object ("selection", NULL, NULL, MAYFLY_TYPE_SELECTION, flags);
  properties[PROP_PREVIEW] = g_param_spec_object ("preview", NULL, NULL, MAYFLY_TYPE_PREVIEW, flags);
  g_object_class_install_properties (object_class, PROP_COUNT, properties);

  g_type_ensure (MAYFLY_TYPE_CANVAS);
  g_type_ensure (MAYFLY_TYPE_COMPASS);
  g_type_ensure (MAYFLY_TYPE_MARKERS);
  g_type_ensure (MAYFLY_TYPE_STATUS_LINE);
  gtk_widget_class_set_css_name (widget_class, "levelview");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/viewport/viewport.ui");
  gtk_widget_class_bind_template_child_full (widget_class, "toolbar", FALSE, 0);
  gtk_widget_class_bind_template_child_full (widget_class, "overlay", FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, canvas);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, markers);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, compass);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, status_line);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, view_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, empty_hint);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, heat_legend);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, waiting);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, waiting_label);
  gtk_widget_class_bind_template_child (widget_class, MayflyViewport, waiting_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
}

static void
mayfly_viewport_init (MayflyViewport *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/viewport/viewport.css");
  gtk_widget_init_template (GTK_WIDGET (self));
  mayfly_canvas_set_editing (self->canvas, TRUE);
  mayfly_aim_attach (self->canvas);
  mayfly_markers_set_canvas (self->markers, self->canvas);
  mayfly_compass_set_canvas (self->compass, self->canvas);
  self->perspective = mayfly_camera_default ();

  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, action_entries, G_N_ELEMENTS (action_entries), self);
  g_signal_connect_object (self->actions, "action-state-changed", G_CALLBACK (apply_settings), self, G_CONNECT_SWAPPED);
}

GtkWidget *
mayfly_viewport_new (MayflyDocument *document, MayflySelection *selection, MayflyPreview *preview)
{
  return g_object_new (MAYFLY_TYPE_VIEWPORT, "document", document, "selection", selection, "preview", preview, NULL);
}
