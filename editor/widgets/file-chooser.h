/* The one way to show a file chooser. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef void (*MayflyFileFunc) (GObject *owner, GFile *file, gpointer user_data);

/* Takes over @chooser, and shows it as a modal dialog. Calls @func with each file that is chosen, unless @owner is gone
 * by then; so @user_data need last only as long as @owner. @free_data may be NULL. */
void mayfly_file_chooser_show (GtkFileChooserNative *chooser, gpointer owner, MayflyFileFunc func, gpointer user_data,
                               GDestroyNotify free_data);

/* A chooser of one level to link to, which starts in @folder. */
GtkFileChooserNative *mayfly_prefab_chooser_new (GtkWindow *parent, GFile *folder);

G_END_DECLS
