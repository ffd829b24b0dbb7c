/* The dialogs that several commands use. `parent` may be NULL. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Both texts are plain. */
void mayfly_show_failure (GtkWindow *parent, const char *heading, const char *cause);

/* A question, with a "cancel" response that closes it; the caller adds the others and presents it. */
AdwMessageDialog *mayfly_question_new (GtkWindow *parent, const char *heading, const char *body);

/* Presents it as soon as its parent has a size. */
void mayfly_dialog_present (AdwMessageDialog *dialog);

typedef void (*MayflyChosenFunc) (GObject *owner, const char *path);

/* Asks for a level to open if `suggestion` is NULL, and otherwise for a file to write, starting from that path. Calls
 * `chosen` with each file, unless the user cancels or `owner` is gone by then. */
void mayfly_choose_file (GtkWindow *parent, const char *title, const char *accept_label, const char *suggestion,
                         MayflyChosenFunc chosen, gpointer owner);

G_END_DECLS
