/* An export that shows a level to someone: what it is to be, and the work of making it. */

#pragma once

#include "document/document.h"
#include "film/film.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_SHOWING_PAGE,
  MAYFLY_SHOWING_BAKE,
  MAYFLY_SHOWING_FILM,
} MayflyShowingKind;

typedef struct
{
  MayflyShowingKind kind;

  /* Of a bake or a film. */
  double seconds;
  int fps;

  /* Of a film. */
  MayflyFilmFormat format;
  double start;
  int height;         /* the width is 16 to its 9 */
  gboolean annotated; /* with the grid and the zones */
  gboolean as_seen;   /* through the canvas's camera */
} MayflyShowing;

MayflyShowing mayfly_showing_default (MayflyShowingKind kind);

/* Such as ".glb". */
const char *mayfly_showing_get_suffix (const MayflyShowing *self);

/* Writes @document, as it is now, to @target on another thread. A dialog shows the progress and can cancel it, and
 * @window is told how it ended. Closing the window cancels it too. */
void mayfly_showing_export (const MayflyShowing *self, GtkWindow *window, MayflyDocument *document, const char *target);

G_END_DECLS
