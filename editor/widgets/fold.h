/* A titled section that folds away.
 *
 * Properties: "expanded". */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_FOLD (mayfly_fold_get_type ())
G_DECLARE_FINAL_TYPE (MayflyFold, mayfly_fold, MAYFLY, FOLD, GtkBox)

/* @help, for a tooltip, may be NULL. */
GtkWidget *mayfly_fold_new (const char *title, const char *help);

void mayfly_fold_set_title (MayflyFold *self, const char *title);

gboolean mayfly_fold_get_expanded (MayflyFold *self);
void mayfly_fold_set_expanded (MayflyFold *self, gboolean expanded);

/* What folds away. */
GtkBox *mayfly_fold_get_content (MayflyFold *self);

/* Adds a widget at the end of the title's line. */
void mayfly_fold_add_suffix (MayflyFold *self, GtkWidget *suffix);

/* Marks the title with a sign in the style "warning" or "error", or with none for NULL. */
void mayfly_fold_set_alert (MayflyFold *self, const char *style);

G_END_DECLS
