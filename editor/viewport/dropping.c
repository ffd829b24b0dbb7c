/* Makes props of dropped models and pictures, or gives them to what they fall on. */

#include "config.h"

#include "viewport/dropping.h"

#include <glib/gi18n.h>

#include "document/compiled.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "document/looks.h"
#include "document/sounds.h"
#include "document/structure.h"
#include "viewport/landing.h"
#include "viewport/picking.h"

/* Pixels between the places of files that are dropped together. */
#define SPACING 48

typedef struct
{
  MayflyCanvas *canvas;
  MayflyDocument *document;
  graphene_point_t pointer;
  MayflyKey key;     /* the node that got the last file */
  gboolean given[2]; /* by MfAssetKind: whether a zone has got one from this drop */
} Drop;

static void
tell (Drop *drop, const char *text)
{
  gtk_widget_activate_action (GTK_WIDGET (drop->canvas), "win.tell", "s", text);
}

/* A picture goes to scenery only by its icon, or none could be put up in a room. */
static MayflyKey
find_taker (Drop *drop, MfAssetKind kind)
{
  MayflyView view = mayfly_canvas_get_view (drop->canvas);
  MayflyScene scene;

  if (!mayfly_canvas_get_scene (drop->canvas, &scene))
    return MAYFLY_NO_KEY;

  g_autoptr (GArray) picks = mayfly_pick (&scene, &view, drop->pointer, MAYFLY_PICK_ALL & ~MAYFLY_PICK_SHAPES);

  for (guint i = 0; i < picks->len; i++)
    {
      const MayflyPick *pick = &g_array_index (picks, MayflyPick, i);
      const MfNodeDefinition *node = &scene.level->nodes[pick->node];

      if (node->spawn != NULL
          || (node->type == MF_NODE_PROP && kind == MF_ASSET_PICTURE
              && (pick->kind == MAYFLY_PICK_ICONS || mayfly_scene_prop_model (&scene, pick->node)->mesh == NULL)))
        return mayfly_document_get_node_key (drop->document, mayfly_canvas_get_frame (drop->canvas)->level, pick->node);
      if (pick->kind == MAYFLY_PICK_PROPS)
        break;
    }
  return MAYFLY_NO_KEY;
}

static void
set_list_of_one (Drop *drop, const char *path, const char *name)
{
  JsonNode *list = mayfly_json_new_list ();

  json_array_add_string_element (json_node_get_array (list), name);
  mayfly_document_set (drop->document, drop->key, path, list);
}

/* A picture is meant to be seen as it is, so a zone that has not chosen its shapes and colours gets plain billboards.
 */
static void
give_to_zone (Drop *drop, MfAssetKind kind, const char *name)
{
  const char *path = kind == MF_ASSET_MODEL ? "spawn/shapes" : "spawn/materials";

  if (drop->given[kind])
    mayfly_document_list_insert (drop->document, drop->key, path, -1, mayfly_json_new_text (name));
  else
    set_list_of_one (drop, path, name);
  drop->given[kind] = TRUE;

  if (kind == MF_ASSET_PICTURE && mayfly_document_get (drop->document, drop->key, "spawn/shapes") == NULL)
    {
      set_list_of_one (drop, "spawn/shapes", "quad");
      mayfly_document_set_text (drop->document, drop->key, "spawn/orientation", "camera");
    }
  if (kind == MF_ASSET_PICTURE && mayfly_document_get (drop->document, drop->key, "spawn/color") == NULL)
    {
      mayfly_document_set_value (drop->document, drop->key, "spawn/color/saturation", &(MfValue){ { 0, 0 } });
      mayfly_document_set_value (drop->document, drop->key, "spawn/color/value", &(MfValue){ { 1, 1 } });
    }
}

static gboolean
add_prop (Drop *drop, MfAssetKind kind, const char *file)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *label = g_path_get_basename (file);
  MayflyVec place = mayfly_find_landing (drop->canvas, drop->pointer);

  drop->key = mayfly_document_add_node (drop->document, MF_NODE_PROP, MAYFLY_LEVEL_KEY, -1, &error);
  if (drop->key == MAYFLY_NO_KEY)
    {
      tell (drop, error->message);
      return FALSE;
    }

  *strrchr (label, '.') = '\0';
  mayfly_document_set_text (drop->document, drop->key, "name", label);
  mayfly_document_reset (drop->document, drop->key, "scale");
  mayfly_document_set_text (drop->document, drop->key, "shape", "quad");
  mayfly_land_node (drop->canvas, drop->document, drop->key,
                    vec_along (place, vec_axis (1), kind == MF_ASSET_MODEL ? 0 : 0.5f));
  drop->pointer.x += SPACING;
  return TRUE;
}

static void
take_file (Drop *drop, MfAssetKind kind, const char *path, MayflyKey taker)
{
  g_autofree char *file = mayfly_document_relate_sound (drop->document, path);

  if (!g_utf8_validate (file, -1, NULL))
    {
      tell (drop, _ ("A level can only refer to a file whose name is in UTF-8"));
      return;
    }
  drop->key = taker;
  if (taker == MAYFLY_NO_KEY && !add_prop (drop, kind, file))
    return;

  g_autofree char *name = mayfly_document_ensure_look (drop->document, kind, file);

  if (mayfly_document_get_node_type (drop->document, drop->key) != MF_NODE_PROP)
    give_to_zone (drop, kind, name);
  else
    {
      mayfly_document_set_text (drop->document, drop->key, kind == MF_ASSET_MODEL ? "shape" : "material", name);
      mayfly_document_set_text (drop->document, drop->key, "color", "#ffffff");
    }
}

/* After the drop is over, since a level may replace the canvas that GTK is still dropping on. */
static void
open_levels (gpointer data)
{
  g_autoptr (GPtrArray) files = data;

  if (g_application_get_default () != NULL)
    g_application_open (g_application_get_default (), (GFile **) files->pdata, (int) files->len, "");
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, MayflySelection *selection)
{
  Drop drop = { MAYFLY_CANVAS (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (target))),
                mayfly_selection_get_document (selection), GRAPHENE_POINT_INIT (x, y) };
  MayflyKey takers[] = { find_taker (&drop, MF_ASSET_MODEL), find_taker (&drop, MF_ASSET_PICTURE) };
  g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_object_unref);
  MfAssetKind kind;

  mayfly_document_flush (drop.document);
  mayfly_document_begin_group (drop.document, _ ("Drop Files"));
  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL && mayfly_guess_asset_kind (g_file_peek_path (link->data), &kind))
      take_file (&drop, kind, g_file_peek_path (link->data), takers[kind]);
    else
      g_ptr_array_add (others, g_object_ref (link->data));
  mayfly_document_end_group (drop.document);

  if (drop.key != MAYFLY_NO_KEY)
    mayfly_selection_select (selection, drop.key);
  if (others->len > 0)
    g_idle_add_once (open_levels, g_steal_pointer (&others));
  return g_value_get_boxed (value) != NULL;
}

void
mayfly_dropping_attach (MayflyCanvas *canvas, MayflySelection *selection)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_object (target, "drop", G_CALLBACK (on_drop), selection, 0);
  gtk_widget_add_controller (GTK_WIDGET (canvas), GTK_EVENT_CONTROLLER (target));
}
