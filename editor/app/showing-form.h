/* The settings of a bake or a film, as rows for a dialog. */

#pragma once

#include "app/showing.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_SHOWING_FORM (mayfly_showing_form_get_type ())
G_DECLARE_FINAL_TYPE (MayflyShowingForm, mayfly_showing_form, MAYFLY, SHOWING_FORM, AdwBin)

GtkWidget *mayfly_showing_form_new (const MayflyShowing *showing);

/* Takes half-typed numbers too. */
MayflyShowing mayfly_showing_form_read (MayflyShowingForm *self);

G_END_DECLS
