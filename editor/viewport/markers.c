/* What lies over the canvas at a constant size: each node's icon and name, the selection box and the readout. */

#include "viewport/markers.h"

#include "document/node-types.h"
#include "viewport/picking.h"

#define MOST_ICONS 150
#define MOST_DRAFT_ICONS 32
#define MOST_KEPT_NAMES 1000
#define ICON_SIZE 16
#define WIDEST_NAME 160

typedef enum
{
  LOOK_PLAIN,
  LOOK_FAINT, /* locked or disabled */
  LOOK_HOVERED,
  LOOK_SELECTED,
  LOOK_COUNT,
} Look;

typedef struct
{
  int node;
  Look look;
  float depth;
  graphene_point_t place;
} Marker;

struct _MayflyMarkers
{
  GtkWidget parent_instance;

  MayflyCanvas *canvas;
  gboolean names;
  GArray *handle_points;
  gboolean has_box;
  graphene_rect_t box;
  char *readout;
  graphene_point_t pointer;

  /* Drawn once, around the origin, and kept. */
  const MayflyPalette *palette;
  GskRenderNode *icons[MF_N_NODE_TYPES][LOOK_COUNT];
  GHashTable *tags; /* by name */
};

G_DEFINE_FINAL_TYPE (MayflyMarkers, mayfly_markers, GTK_TYPE_WIDGET)

static void
forget_drawings (MayflyMarkers *self)
{
  for (gsize type = 0; type < G_N_ELEMENTS (self->icons); type++)
    for (int look = 0; look < LOOK_COUNT; look++)
      g_clear_pointer (&self->icons[type][look], gsk_render_node_unref);
  g_hash_table_remove_all (self->tags);
}

static void
append_plate (GtkSnapshot *snapshot, const graphene_rect_t *bounds, float radius, GdkRGBA fill, GdkRGBA rim,
              float width)
{
  GskRoundedRect plate;

  gsk_rounded_rect_init_from_rect (&plate, bounds, radius);
  gtk_snapshot_push_rounded_clip (snapshot, &plate);
  gtk_snapshot_append_color (snapshot, &fill, bounds);
  gtk_snapshot_pop (snapshot);
  if (width > 0)
    gtk_snapshot_append_border (snapshot, &plate, (float[]){ width, width, width, width },
                                (GdkRGBA[]){ rim, rim, rim, rim });
}

static GskRenderNode *
draw_icon (MayflyMarkers *self, MfNodeType type, Look look)
{
  const float radius = MAYFLY_ICON_RADIUS;
  GtkWidget *widget = GTK_WIDGET (self);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  MfColor own = mayfly_palette_node_color (self->palette, type);
  GdkRGBA color = mayfly_color_to_rgba (own, look == LOOK_FAINT ? 0.5f : 1);
  GdkRGBA ground = mayfly_color_to_rgba (self->palette->background, look == LOOK_FAINT ? 0.6f : 1);
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), mayfly_node_type_get_icon_name (type), NULL,
      ICON_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_LTR, 0);

  append_plate (snapshot, &GRAPHENE_RECT_INIT (-radius, -radius, 2 * radius, 2 * radius), radius,
                look == LOOK_SELECTED ? color : ground,
                mayfly_color_to_rgba (own, look >= LOOK_HOVERED ? 1 : 0.45f * color.alpha),
                look == LOOK_HOVERED ? 2 : 1);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (-ICON_SIZE / 2.0f, -ICON_SIZE / 2.0f));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE, ICON_SIZE,
                                            look == LOOK_SELECTED ? &ground : &color, 1);
  return gtk_snapshot_free_to_node (snapshot);
}

/* A text on a plate, with the middle of its top edge at the origin. */
static GskRenderNode *
draw_tag (MayflyMarkers *self, const char *text, gboolean prominent)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GdkRGBA ink = mayfly_color_to_rgba (self->palette->ink, 1);
  GdkRGBA ground = mayfly_color_to_rgba (self->palette->background, prominent ? 1 : 0.8f);
  int padding = prominent ? 4 : 1;
  PangoRectangle extents;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  if (!prominent)
    {
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_width (layout, WIDEST_NAME * PANGO_SCALE);
    }
  pango_layout_get_pixel_extents (layout, NULL, &extents);

  float left = -floorf (extents.width / 2.0f), margin = padding + 4;

  append_plate (snapshot,
                &GRAPHENE_RECT_INIT (left - margin, 0, extents.width + 2 * margin, extents.height + 2 * padding), 6,
                prominent ? ink : ground, ink, 0);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (left - extents.x, padding));
  gtk_snapshot_append_layout (snapshot, layout, prominent ? &ground : &ink);
  return gtk_snapshot_free_to_node (snapshot);
}

static GskRenderNode *
get_name_tag (MayflyMarkers *self, const char *name)
{
  GskRenderNode *tag = g_hash_table_lookup (self->tags, name);

  if (tag == NULL)
    {
      tag = draw_tag (self, name, FALSE);
      g_hash_table_insert (self->tags, g_strdup (name), tag);
    }
  return tag;
}

static void
append_at (GtkSnapshot *snapshot, GskRenderNode *node, float x, float y)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (roundf (x), roundf (y)));
  gtk_snapshot_append_node (snapshot, node);
  gtk_snapshot_restore (snapshot);
}

static int
compare_markers (gconstpointer a, gconstpointer b)
{
  const Marker *first = a, *second = b;
  int rank = MAX (second->look, LOOK_FAINT) - MAX (first->look, LOOK_FAINT);

  return rank != 0 ? rank : (first->depth > second->depth) - (first->depth < second->depth);
}

/* The markers that are on screen: the selected first, then from near to far. */
static GArray *
list_markers (const MayflyScene *scene, const MayflyView *view)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (Marker));
  graphene_rect_t screen = GRAPHENE_RECT_INIT (0, 0, view->width, view->height);

  for (int node = 0; node < scene->level->node_count; node++)
    {
      MayflyVec position = mayfly_scene_node_position (scene, node);
      Marker marker = { node, LOOK_PLAIN, mayfly_view_depth (view, position) };

      if (!mayfly_scene_shows_node (scene, node) || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_NO_ICON)
          || !mayfly_view_project (view, position, &marker.place)
          || !graphene_rect_contains_point (&screen, &marker.place))
        continue;
      if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED))
        marker.look = LOOK_SELECTED;
      else if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HOVERED))
        marker.look = LOOK_HOVERED;
      else if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED) || !scene->nodes[node].enabled)
        marker.look = LOOK_FAINT;
      g_array_append_val (markers, marker);
    }
  g_array_sort (markers, compare_markers);
  return markers;
}

/* Returns: %FALSE, and takes nothing, if @bounds overlaps what is taken */
static gboolean
take_room (GArray *taken, const graphene_rect_t *bounds)
{
  for (guint i = 0; i < taken->len; i++)
    if (graphene_rect_intersection (&g_array_index (taken, graphene_rect_t, i), bounds, NULL))
      return FALSE;
  g_array_append_vals (taken, bounds, 1);
  return TRUE;
}

static graphene_rect_t
square_around (graphene_point_t centre, float half)
{
  return GRAPHENE_RECT_INIT (centre.x - half, centre.y - half, 2 * half, 2 * half);
}

static gboolean
covers_handle (MayflyMarkers *self, const graphene_rect_t *bounds)
{
  for (guint i = 0; i < self->handle_points->len; i++)
    if (graphene_rect_contains_point (bounds, &g_array_index (self->handle_points, graphene_point_t, i)))
      return TRUE;
  return FALSE;
}

/* Below the icon if there is room, or else beside, above or farther below it. The @first is always named. */
static void
append_name (GtkSnapshot *snapshot, GskRenderNode *tag, const Marker *marker, gboolean first, GArray *taken)
{
  float gap = MAYFLY_ICON_RADIUS + (marker->look == LOOK_SELECTED ? 7 : 3);
  graphene_rect_t own, bounds;

  gsk_render_node_get_bounds (tag, &own);

  float aside = gap + own.size.width / 2, level = -own.size.height / 2;
  const graphene_point_t offsets[] = {
    { 0, gap }, { aside, level }, { -aside, level }, { 0, 2 * level - gap }, { 0, 2 * gap }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      float x = marker->place.x + offsets[i].x, y = marker->place.y + offsets[i].y;

      graphene_rect_offset_r (&own, x, y, &bounds);
      if (!take_room (taken, &bounds))
        {
          if (i + 1 < G_N_ELEMENTS (offsets) || !(marker->look == LOOK_HOVERED || first))
            continue;
          g_array_append_val (taken, bounds);
        }
      append_at (snapshot, tag, x, y);
      return;
    }
}

/* Icons claim their room before names do, and what finds none is left out. */
static void
append_markers (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyScene *scene, const MayflyView *view)
{
  g_autoptr (GArray) markers = list_markers (scene, view);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));
  guint shown = 0, most = scene->draft ? MOST_DRAFT_ICONS : MOST_ICONS;

  for (guint i = 0; i < MIN (markers->len, 10 * most) && shown < most; i++)
    {
      Marker marker = g_array_index (markers, Marker, i);
      graphene_rect_t bounds = square_around (marker.place, MAYFLY_ICON_RADIUS - 3);

      if ((marker.look == LOOK_SELECTED || !covers_handle (self, &bounds)) && take_room (taken, &bounds))
        g_array_index (markers, Marker, shown++) = marker;
    }
  for (guint i = 0; i < self->handle_points->len; i++)
    {
      graphene_rect_t bounds = square_around (g_array_index (self->handle_points, graphene_point_t, i), 3);

      g_array_append_val (taken, bounds);
    }

  for (guint i = shown; i-- > 0;)
    {
      const Marker *marker = &g_array_index (markers, Marker, i);
      MfNodeType type = mayfly_scene_is_marked (scene, marker->node, MAYFLY_NODE_INSTANCE)
                            ? MF_NODE_INSTANCE
                            : scene->level->nodes[marker->node].type;

      if (self->icons[type][marker->look] == NULL)
        self->icons[type][marker->look] = draw_icon (self, type, marker->look);
      append_at (snapshot, self->icons[type][marker->look], marker->place.x, marker->place.y);
    }

  for (guint i = 0; i < shown; i++)
    {
      const Marker *marker = &g_array_index (markers, Marker, i);

      if (self->names || marker->look >= LOOK_HOVERED)
        append_name (snapshot, get_name_tag (self, scene->level->nodes[marker->node].name), marker, i == 0, taken);
    }
}

static void
append_readout (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyView *view)
{
  g_autoptr (GskRenderNode) tag = draw_tag (self, self->readout, TRUE);
  graphene_rect_t bounds;

  gsk_render_node_get_bounds (tag, &bounds);

  float half = bounds.size.width / 2 + 6;

  append_at (snapshot, tag, fmaxf (fminf (self->pointer.x + half + 12, view->width - half), half),
             fmaxf (fminf (self->pointer.y + 22, view->height - bounds.size.height - 6), 6));
}

static void
mayfly_markers_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MayflyMarkers *self = MAYFLY_MARKERS (widget);
  MayflyScene scene;

  if (self->canvas == NULL || !mayfly_canvas_can_draw (self->canvas) || !mayfly_canvas_get_scene (self->canvas, &scene))
    return;

  MayflyView view = mayfly_canvas_get_view (self->canvas);

  if (self->palette != scene.palette || g_hash_table_size (self->tags) > MOST_KEPT_NAMES)
    forget_drawings (self);
  self->palette = scene.palette;

  append_markers (self, snapshot, &scene, &view);
  if (self->has_box)
    append_plate (snapshot, &self->box, 0, mayfly_color_to_rgba (self->palette->axes[2], 0.15f),
                  mayfly_color_to_rgba (self->palette->axes[2], 1), 1);
  if (self->readout != NULL)
    append_readout (self, snapshot, &view);
}

void
mayfly_markers_set_canvas (MayflyMarkers *self, MayflyCanvas *canvas)
{
  g_set_weak_pointer (&self->canvas, canvas);
}

void
mayfly_markers_set_names (MayflyMarkers *self, gboolean names)
{
  self->names = names;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mayfly_markers_avoid (MayflyMarkers *self, const MayflyGizmo *gizmo)
{
  g_array_set_size (self->handle_points, 0);
  mayfly_gizmo_trace (gizmo, self->handle_points);
}

void
mayfly_markers_set_box (MayflyMarkers *self, const graphene_rect_t *box)
{
  self->has_box = box != NULL;
  if (box != NULL)
    graphene_rect_round_extents (box, &self->box);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mayfly_markers_set_readout (MayflyMarkers *self, const char *text, graphene_point_t pointer)
{
  g_free (self->readout);
  self->readout = g_strdup (text);
  self->pointer = pointer;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
mayfly_markers_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  forget_drawings (MAYFLY_MARKERS (widget));
  GTK_WIDGET_CLASS (mayfly_markers_parent_class)->system_setting_changed (widget, setting);
}

static void
mayfly_markers_finalize (GObject *object)
{
  MayflyMarkers *self = MAYFLY_MARKERS (object);

  forget_drawings (self);
  g_hash_table_unref (self->tags);
  g_array_unref (self->handle_points);
  g_clear_weak_pointer (&self->canvas);
  g_free (self->readout);

  G_OBJECT_CLASS (mayfly_markers_parent_class)->finalize (object);
}

static void
mayfly_markers_class_init (MayflyMarkersClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = mayfly_markers_finalize;
  widget_class->snapshot = mayfly_markers_snapshot;
  widget_class->system_setting_changed = mayfly_markers_system_setting_changed;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
mayfly_markers_init (MayflyMarkers *self)
{
  self->names = TRUE;
  self->handle_points = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));
  self->tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gsk_render_node_unref);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_drawings), NULL);
}
