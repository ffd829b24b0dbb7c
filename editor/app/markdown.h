/* Shows the Markdown that the manual is written in: headings, paragraphs, lists, tables, fenced code, pictures on a
 * line of their own, and bold, italic, code and links within a line. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A column of widgets. Pictures are looked for in `folder`. `on_link` is connected to each label's "activate-link".
 * A heading's widget is named as its anchor, such as "a-shapes-story". */
GtkWidget *mayfly_markdown_new (const char *text, const char *folder, GCallback on_link, gpointer user_data);

/* One line's Pango markup, which is well-formed whatever the text. */
char *mayfly_markdown_to_markup (const char *text);

G_END_DECLS
