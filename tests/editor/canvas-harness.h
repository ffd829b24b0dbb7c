/* For window tests of the canvas: points are given in the world. */

#pragma once

#include "document/compiled.h"
#include "harness-document.h"
#include "scenes.h"
#include "viewport/viewport.h"

typedef struct
{
  MayflyWindow *window;
  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  MayflyViewport *viewport;
  MayflyCanvas *canvas;
} Editor;

static inline MayflyView
settled_view (const Editor *editor)
{
  harness_wait_for_preview (editor->window);
  HARNESS_WAIT_UNTIL (mayfly_canvas_is_settled (editor->canvas));
  return mayfly_canvas_get_view (editor->canvas);
}

/* Opens a level of these nodes from its file, with the default camera. */
static inline Editor
open_nodes (const char *nodes)
{
  g_autofree char *members = g_strdup_printf ("'nodes': [%s]", nodes), *text = harness_level (members);
  g_autofree char *path = harness_write ("canvas.level.json", text);
  MayflyWindow *window = harness_open_file (path);
  MayflyViewport *viewport = harness_find_type (window, MAYFLY_TYPE_VIEWPORT);
  Editor editor = { window,
                    mayfly_window_get_document (window),
                    mayfly_window_get_selection (window),
                    mayfly_window_get_preview (window),
                    viewport,
                    harness_find_type (viewport, MAYFLY_TYPE_CANVAS) };
  MayflyCamera camera = mayfly_camera_default ();

  settled_view (&editor);
  mayfly_canvas_set_camera (editor.canvas, &camera, FALSE);
  settled_view (&editor);
  return editor;
}

static inline graphene_point_t
screen_of (const Editor *editor, MayflyVec point)
{
  MayflyView view = mayfly_canvas_get_view (editor->canvas);

  return on_screen (&view, point);
}

static inline void
click_world (const Editor *editor, MayflyVec point)
{
  graphene_point_t place = screen_of (editor, point);

  harness_click_at (editor->canvas, place.x, place.y);
}

/* Presses at @from and moves to @to, and leaves the button down. */
static inline void
hold_world (const Editor *editor, MayflyVec from, MayflyVec to)
{
  graphene_point_t start = screen_of (editor, from), end = screen_of (editor, to);

  harness_press_at (editor->canvas, start.x, start.y);
  harness_move (editor->canvas, (start.x + end.x) / 2, (start.y + end.y) / 2);
  harness_move (editor->canvas, end.x, end.y);
}

static inline gboolean
is_selected (const Editor *editor, const char *id)
{
  return mayfly_selection_contains (editor->selection, mayfly_document_find (editor->document, id));
}

static inline guint
count_selected (const Editor *editor)
{
  guint count;

  mayfly_selection_get_keys (editor->selection, &count);
  return count;
}
