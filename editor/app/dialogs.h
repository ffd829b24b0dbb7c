/* The dialogs that several commands use. `parent` may be NULL. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Both texts are plain. */
void mayfly_show_failure (GtkWindow *parent, const char *heading, const char *cause);

/* The same, with @details below the texts. */
void mayfly_show_report (GtkWindow *parent, const char *heading, const char *body, GtkWidget *details);

/* A question, with a "cancel" response that closes it; the caller adds the others and presents it. */
AdwMessageDialog *mayfly_question_new (GtkWindow *parent, const char *heading, const char *body);

/* Presents it as soon as its parent has a size. */
void mayfly_dialog_present (AdwMessageDialog *dialog);

typedef void (*MayflyChosenFunc) (GObject *owner, const char *path);

/* These call `chosen` with each file, unless the user cancels or `owner` is gone by then. */
void mayfly_choose_levels (GtkWindow *parent, MayflyChosenFunc chosen, gpointer owner);

/* Asks for a file to write, starting from the path `suggestion`. A bare name gets `suffix`, a static text such as
 * ".level.json" or ".html". */
void mayfly_choose_target (GtkWindow *parent, const char *title, const char *accept_label, const char *suggestion,
                           const char *suffix, MayflyChosenFunc chosen, gpointer owner);

G_END_DECLS
