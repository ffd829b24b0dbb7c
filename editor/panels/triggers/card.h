/* One place in a list of triggers or of `on` entries: its words, which open to its parts. It shows whatever is at
 * its place, so a move changes what cards show, not their order.
 *
 * Actions: card.remove, card.duplicate, card.move (by a number of places), card.move-to (a list's path). */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_CARD (mayfly_card_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCard, mayfly_card, MAYFLY, CARD, GtkBox)

/* The card's widget name is its path. */
GtkWidget *mayfly_card_new (MayflySubject *subject, const char *list_path, guint index);

guint mayfly_card_get_index (MayflyCard *self);
void mayfly_card_refresh (MayflyCard *self);

gboolean mayfly_card_get_open (MayflyCard *self);
void mayfly_card_set_open (MayflyCard *self, gboolean open);

/* Focuses the card's title and brings it into view. */
void mayfly_card_focus (MayflyCard *self);

G_END_DECLS
