/* The panes of a window: the panels of one document, side by side. */

#pragma once

#include "preview/preview.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_WORKSPACE (mayfly_workspace_get_type ())
G_DECLARE_FINAL_TYPE (MayflyWorkspace, mayfly_workspace, MAYFLY, WORKSPACE, AdwBin)

/* The panels add their commands to `actions`, the window. Grabbing the workspace's focus focuses the canvas. */
MayflyWorkspace *mayfly_workspace_new (MayflyDocument *document, GActionMap *actions);

MayflySelection *mayfly_workspace_get_selection (MayflyWorkspace *self);
MayflyPreview *mayfly_workspace_get_preview (MayflyWorkspace *self);

/* Keeps the sizes of the panes and the state of the view for the next workspace. */
void mayfly_workspace_save_layout (MayflyWorkspace *self);

G_END_DECLS
