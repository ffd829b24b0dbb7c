/* One of a node's lists of triggers, or its `on`, as cards under a title. Cards are dropped into it from any list of
 * the same kind. Each edit here is one undo step.
 *
 * Actions: list.add, with the key of the new card's first part. */

#pragma once

#include "panels/fields/subject.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_CARD_LIST (mayfly_card_list_get_type ())
G_DECLARE_FINAL_TYPE (MayflyCardList, mayfly_card_list, MAYFLY, CARD_LIST, AdwBin)

/* The list's widget name is @path. */
GtkWidget *mayfly_card_list_new (MayflySubject *subject, const char *path);

void mayfly_card_list_refresh (MayflyCardList *self);

/* Highlights the list while its state runs, and the card at @trigger, unless that is -1. */
void mayfly_card_list_show_running (MayflyCardList *self, gboolean running, int trigger);

/* Opens the card that @path lies in, and focuses the field. */
void mayfly_card_list_reveal (MayflyCardList *self, const char *path);

MayflyCardList *mayfly_card_list_find_sibling (MayflyCardList *self, const char *path);

void mayfly_card_list_remove (MayflyCardList *self, guint index);
void mayfly_card_list_duplicate (MayflyCardList *self, guint index);

/* @to is the place that the card has in @other afterwards, or past the end for the last. @other may be @self. */
void mayfly_card_list_move (MayflyCardList *self, guint from, MayflyCardList *other, guint to);

G_END_DECLS
