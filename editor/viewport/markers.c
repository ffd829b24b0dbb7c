/* What lies over the canvas at a constant size: each node's icon and name, the selection box and the readout. */

#include "config.h"

#include "viewport/markers.h"

#include <glib/gi18n.h>

#include "document/node-types.h"
#include "viewport/crowding.h"
#include "viewport/picking.h"

#define MOST_KEPT_NAMES 1000
#define ICON_SIZE 16
#define WIDEST_NAME 160
#define COUNT_HEIGHT 14
#define MOST_AVOIDED_PROPS 300

typedef enum
{
  TAG_NAME,
  TAG_COUNT,
  TAG_READOUT,
  TAG_NOTE,
} Tag;

typedef struct
{
  graphene_rect_t bounds;
  int icon;
} Count;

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

  /* As last drawn. */
  MayflyCrowd crowd;
  GArray *counts;

  /* Drawn once, around the origin, and kept. */
  const MayflyPalette *palette;
  GskRenderNode *icons[MF_N_NODE_TYPES][MAYFLY_LOOK_COUNT];
  GHashTable *tags; /* by a digit for the Tag, and the text */
};

G_DEFINE_FINAL_TYPE (MayflyMarkers, mayfly_markers, GTK_TYPE_WIDGET)

static void
forget_drawings (MayflyMarkers *self)
{
  for (gsize type = 0; type < G_N_ELEMENTS (self->icons); type++)
    for (int look = 0; look < MAYFLY_LOOK_COUNT; look++)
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
draw_icon (MayflyMarkers *self, MfNodeType type, MayflyLook look)
{
  const float radius = MAYFLY_ICON_RADIUS;
  GtkWidget *widget = GTK_WIDGET (self);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  MfColor own = mayfly_palette_node_color (self->palette, type);
  GdkRGBA color = mayfly_color_to_rgba (own, look == MAYFLY_LOOK_FAINT ? 0.5f : 1);
  GdkRGBA ground = mayfly_color_to_rgba (self->palette->background, look == MAYFLY_LOOK_FAINT ? 0.6f : 1);
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), mayfly_node_type_get_icon_name (type), NULL,
      ICON_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_LTR, 0);

  append_plate (snapshot, &GRAPHENE_RECT_INIT (-radius, -radius, 2 * radius, 2 * radius), radius,
                look == MAYFLY_LOOK_SELECTED ? color : ground,
                mayfly_color_to_rgba (own, look >= MAYFLY_LOOK_HOVERED ? 1 : 0.45f * color.alpha),
                look == MAYFLY_LOOK_HOVERED ? 2 : 1);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (-ICON_SIZE / 2.0f, -ICON_SIZE / 2.0f));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE, ICON_SIZE,
                                            look == MAYFLY_LOOK_SELECTED ? &ground : &color, 1);
  return gtk_snapshot_free_to_node (snapshot);
}

/* A text on a plate, with the middle of its top edge at the origin. */
static GskRenderNode *
draw_tag (MayflyMarkers *self, const char *text, Tag tag)
{
  gboolean prominent = tag == TAG_READOUT || tag == TAG_COUNT;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GdkRGBA ink = mayfly_color_to_rgba (self->palette->ink, 1);
  GdkRGBA ground = mayfly_color_to_rgba (self->palette->background, prominent ? 1 : 0.8f);
  int padding = tag == TAG_READOUT ? 4 : 1;
  PangoRectangle extents;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  if (tag == TAG_COUNT)
    {
      g_autoptr (PangoAttrList) small = pango_attr_list_from_string ("0 -1 scale 0.85, 0 -1 weight bold");

      pango_layout_set_attributes (layout, small);
    }
  else if (tag == TAG_NAME)
    {
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_width (layout, WIDEST_NAME * PANGO_SCALE);
    }
  pango_layout_get_pixel_extents (layout, NULL, &extents);

  float left = -floorf (extents.width / 2.0f), margin = tag == TAG_COUNT ? 3 : padding + 4;
  float height = tag == TAG_COUNT ? COUNT_HEIGHT : extents.height + 2 * padding;

  append_plate (snapshot, &GRAPHENE_RECT_INIT (left - margin, 0, extents.width + 2 * margin, height), 6,
                prominent ? ink : ground, ink, 0);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (left - extents.x, floorf ((height - extents.height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, prominent ? &ground : &ink);
  return gtk_snapshot_free_to_node (snapshot);
}

static GskRenderNode *
get_tag (MayflyMarkers *self, const char *text, Tag tag, graphene_rect_t *bounds)
{
  g_autofree char *key = g_strdup_printf ("%d%s", tag, text);
  GskRenderNode *drawing = g_hash_table_lookup (self->tags, key);

  if (drawing == NULL)
    {
      drawing = draw_tag (self, text, tag);
      g_hash_table_insert (self->tags, g_steal_pointer (&key), drawing);
    }
  gsk_render_node_get_bounds (drawing, bounds);
  return drawing;
}

static void
append_at (GtkSnapshot *snapshot, GskRenderNode *node, float x, float y)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (roundf (x), roundf (y)));
  gtk_snapshot_append_node (snapshot, node);
  gtk_snapshot_restore (snapshot);
}

static gboolean
overlaps (const GArray *rectangles, const graphene_rect_t *bounds)
{
  for (guint i = 0; i < rectangles->len; i++)
    if (graphene_rect_intersection (&g_array_index (rectangles, graphene_rect_t, i), bounds, NULL))
      return TRUE;
  return FALSE;
}

static void
take_square (GArray *taken, graphene_point_t centre, float half)
{
  g_array_append_vals (taken, &GRAPHENE_RECT_INIT (centre.x - half, centre.y - half, 2 * half, 2 * half), 1);
}

/* The rectangles around the props on screen, but for floors and walls, which no name could get off. */
static GArray *
outline_props (const MayflyScene *scene, const MayflyView *view)
{
  GArray *outlines = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));

  for (int node = 0; node < scene->level->node_count && outlines->len < MOST_AVOIDED_PROPS; node++)
    if (mayfly_scene_shows_prop (scene, node))
      {
        MayflyAffine box = mayfly_scene_body_frame (scene, node);
        graphene_rect_t bounds = { 0 };
        graphene_point_t place;
        int corner = 0;

        for (; corner < 8 && mayfly_view_project (view, mayfly_box_corner (&box, corner), &place); corner++)
          if (corner == 0)
            bounds.origin = place;
          else
            graphene_rect_expand (&bounds, &place, &bounds);
        if (corner == 8 && fminf (bounds.size.width, bounds.size.height) < WIDEST_NAME)
          g_array_append_val (outlines, bounds);
      }
  return outlines;
}

typedef struct
{
  graphene_rect_t screen;
  GArray *taken, *handles, *props; /* of graphene_rect_t */
} Room;

/* What a name may lie on, from the best place to the worst. */
enum
{
  ON_NOTHING,
  ON_PROPS,
  ON_HANDLES,
  ON_ANYTHING,
};

static gboolean
has_room (const Room *room, const graphene_rect_t *bounds, int leave)
{
  return leave == ON_ANYTHING
         || (graphene_rect_contains_rect (&room->screen, bounds) && !overlaps (room->taken, bounds)
             && (leave >= ON_HANDLES || !overlaps (room->handles, bounds))
             && (leave >= ON_PROPS || !overlaps (room->props, bounds)));
}

/* Below the icon, or else beside, above or farther below it. Only one that @insists goes on more than props.
 * Returns: whether it found a place */
static gboolean
append_name (MayflyMarkers *self, GtkSnapshot *snapshot, const char *name, const MayflyMarker *marker, gboolean insists,
             Room *room)
{
  float gap = MAYFLY_ICON_RADIUS + (marker->look == MAYFLY_LOOK_SELECTED ? 7 : 3);
  graphene_rect_t own, bounds;
  GskRenderNode *tag = get_tag (self, name, TAG_NAME, &own);
  float aside = gap + own.size.width / 2, level = -own.size.height / 2;
  const graphene_point_t offsets[] = {
    { 0, gap }, { aside, level }, { -aside, level }, { 0, 2 * level - gap - 4 }, { 0, 2 * gap }
  };
  const guint count = G_N_ELEMENTS (offsets);

  for (guint i = 0; i < count * ((insists ? ON_ANYTHING : ON_PROPS) + 1); i++)
    {
      float x = marker->place.x + offsets[i % count].x, y = marker->place.y + offsets[i % count].y;

      graphene_rect_offset_r (&own, x, y, &bounds);
      if (!has_room (room, &bounds, (int) (i / count)))
        continue;
      g_array_append_val (room->taken, bounds);
      append_at (snapshot, tag, x, y);
      return TRUE;
    }
  return FALSE;
}

static void
append_icon (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyScene *scene, const MayflyMarker *marker)
{
  MfNodeType type = mayfly_scene_is_marked (scene, marker->node, MAYFLY_NODE_INSTANCE)
                        ? MF_NODE_INSTANCE
                        : scene->level->nodes[marker->node].type;

  if (self->icons[type][marker->look] == NULL)
    self->icons[type][marker->look] = draw_icon (self, type, marker->look);
  append_at (snapshot, self->icons[type][marker->look], marker->place.x, marker->place.y);
}

/* On the icon's upper left, where the gizmo has no arrow in the usual view. */
static void
append_count (MayflyMarkers *self, GtkSnapshot *snapshot, int icon, Room *room)
{
  const MayflyMarker *marker = &g_array_index (self->crowd.icons, MayflyMarker, icon);
  g_autofree char *text = g_strdup_printf ("+%u", marker->covered);
  Count count = { .icon = icon };
  GskRenderNode *tag = get_tag (self, text, TAG_COUNT, &count.bounds);
  float x = marker->place.x - 5 - count.bounds.size.width / 2, y = marker->place.y - 5 - COUNT_HEIGHT;

  append_at (snapshot, tag, x, y);
  graphene_rect_offset (&count.bounds, x, y);
  g_array_append_val (room->taken, count.bounds);
  g_array_append_val (self->counts, count);
}

static void
append_note (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyView *view, guint unnamed)
{
  guint dots = self->crowd.dots;
  g_autofree char *icons = g_strdup_printf (ngettext ("No room for %u icon", "No room for %u icons", dots), dots);
  g_autofree char *names = g_strdup_printf (ngettext ("No room for %u name", "No room for %u names", unnamed), unnamed);
  g_autofree char *both = g_strconcat (icons, " · ", names, NULL);
  graphene_rect_t bounds;
  GskRenderNode *tag = get_tag (self, dots == 0 ? names : unnamed == 0 ? icons : both, TAG_NOTE, &bounds);

  append_at (snapshot, tag, view->width - 6 - bounds.size.width / 2, view->height - 6 - bounds.size.height);
}

/* Icons claim their room before names do. */
static void
append_markers (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyScene *scene, const MayflyView *view)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));
  g_autoptr (GArray) handles = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));
  g_autoptr (GArray) props = outline_props (scene, view);
  Room room = { GRAPHENE_RECT_INIT (0, 0, view->width, view->height), taken, handles, props };
  guint unnamed = 0;

  mayfly_crowd_clear (&self->crowd);
  self->crowd = mayfly_crowd_new (scene, view, self->handle_points);
  g_array_set_size (self->counts, 0);

  const MayflyMarker *icons = (MayflyMarker *) self->crowd.icons->data;
  int count = (int) self->crowd.icons->len;

  for (guint i = 0; i < self->handle_points->len; i++)
    take_square (handles, g_array_index (self->handle_points, graphene_point_t, i), 3);
  for (int i = count - 1; i >= 0; i--)
    {
      take_square (taken, icons[i].place, MAYFLY_ICON_RADIUS - 3);
      append_icon (self, snapshot, scene, &icons[i]);
    }
  for (int i = 0; i < count; i++)
    if (icons[i].covered > 0)
      append_count (self, snapshot, i, &room);
  for (int i = 0; i < count; i++)
    if (self->names || icons[i].look >= MAYFLY_LOOK_HOVERED)
      unnamed += !append_name (self, snapshot, scene->level->nodes[icons[i].node].name, &icons[i],
                               i == 0 || icons[i].look == MAYFLY_LOOK_HOVERED, &room);
  if (unnamed > 0 || self->crowd.dots > 0)
    append_note (self, snapshot, view, unnamed);
}

static void
append_readout (MayflyMarkers *self, GtkSnapshot *snapshot, const MayflyView *view)
{
  g_autoptr (GskRenderNode) tag = draw_tag (self, self->readout, TAG_READOUT);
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

/* These return a place among the icons, or -1. */

static int
find_count (MayflyMarkers *self, graphene_point_t pointer)
{
  for (guint i = self->counts->len; i-- > 0;)
    if (graphene_rect_contains_point (&g_array_index (self->counts, Count, i).bounds, &pointer))
      return g_array_index (self->counts, Count, i).icon;
  return -1;
}

static int
find_icon (MayflyMarkers *self, graphene_point_t pointer)
{
  for (guint i = 0; self->crowd.icons != NULL && i < self->crowd.icons->len; i++)
    if (graphene_point_distance (&g_array_index (self->crowd.icons, MayflyMarker, i).place, &pointer, NULL, NULL)
        <= MAYFLY_ICON_RADIUS)
      return (int) i;
  return -1;
}

gboolean
mayfly_markers_has_count_at (MayflyMarkers *self, graphene_point_t pointer)
{
  return find_count (self, pointer) >= 0;
}

GArray *
mayfly_markers_list_crowd (MayflyMarkers *self, graphene_point_t pointer)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (int));
  int icon = find_count (self, pointer) >= 0 ? find_count (self, pointer) : find_icon (self, pointer);

  if (icon < 0)
    return nodes;
  g_array_append_val (nodes, g_array_index (self->crowd.icons, MayflyMarker, icon).node);
  for (guint i = 0; i < self->crowd.rest->len; i++)
    if (g_array_index (self->crowd.rest, MayflyMarker, i).cover == icon)
      g_array_append_val (nodes, g_array_index (self->crowd.rest, MayflyMarker, i).node);
  return nodes;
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
  g_array_unref (self->counts);
  mayfly_crowd_clear (&self->crowd);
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
  self->counts = g_array_new (FALSE, FALSE, sizeof (Count));
  self->handle_points = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));
  self->tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gsk_render_node_unref);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_drawings), NULL);
}
