/* The inside of an open card: a row for each part that it has, and a button to add another. */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_CARD_BODY (mayfly_card_body_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCardBody, mayfly_card_body, MAYFLY, CARD_BODY, GtkBox)

/* Actions: part.add and part.remove, with the part's key. */
GtkWidget *mayfly_card_body_new (MayflySubject *subject, const MfField *field, const char *path);

/* Shows the parts that the card has now. */
void mayfly_card_body_refresh (MayflyCardBody *self);

/* Focuses the row below @widget that @path names or lies above. Returns FALSE if none is shown. */
gboolean mayfly_reveal_row (GtkWidget *widget, const char *path);

G_END_DECLS
