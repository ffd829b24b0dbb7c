/* What the primary button does on the editor's canvas: it picks, box-selects, and drags the gizmo.
 *
 * Signal: crowd-clicked (const graphene_point_t *place, const GArray *keys), for a click on the count beside an icon.
 */

#pragma once

#include "preview/preview.h"
#include "viewport/drag.h"
#include "viewport/markers.h"

G_BEGIN_DECLS

typedef struct
{
  MayflyTool tool;
  gboolean local;
  gboolean landing;  /* whether a free move follows scenery */
  gboolean snapping; /* Ctrl turns it the other way for as long as it is held */
  MayflySnap snap;
} MayflyToolSettings;

#define MAYFLY_TYPE_TOOLS (mayfly_tools_get_type ())
G_DECLARE_FINAL_TYPE (MayflyTools, mayfly_tools, MAYFLY, TOOLS, GObject)

MayflyTools *mayfly_tools_new (MayflyCanvas *canvas, MayflyMarkers *markers, MayflySelection *selection,
                               MayflyPreview *preview);

void mayfly_tools_configure (MayflyTools *self, const MayflyToolSettings *settings);

/* Returns: (transfer full) (element-type MayflyKey): the nodes at @pointer, those whose icons are left out too */
GArray *mayfly_tools_list_nodes (MayflyTools *self, graphene_point_t pointer);

/* The one that a command is meant for: an icon before a body, and of each a selected one. It may be MAYFLY_NO_KEY. */
MayflyKey mayfly_tools_find_node (MayflyTools *self, graphene_point_t pointer);

G_END_DECLS
