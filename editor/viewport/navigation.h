/* Moves a canvas's camera by mouse, touchpad and keys.
 *
 *            orbit                               pan          zoom
 *   mouse    drag: middle, right, or Alt+left    with Shift   wheel
 *   touchpad two fingers                         with Shift   pinch, or with Ctrl
 *   keys     arrows                              with Shift   + and -
 *
 * Outside the editor a plain drag orbits too. In an orthographic view, two fingers and the arrows pan. */

#pragma once

#include "viewport/canvas.h"

G_BEGIN_DECLS

void mayfly_navigation_attach (MayflyCanvas *canvas);

G_END_DECLS
