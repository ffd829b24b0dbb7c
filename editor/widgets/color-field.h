/* A colour as a swatch that opens the chooser, beside its text. It takes any colour that CSS can name, and hexadecimal
 * without its #.
 *
 * Signals, which only the user causes:
 *   "color-entered" (const GdkRGBA *color)  NULL if the text was emptied
 *   "refused" (const char *reason)          the text is no colour, and nothing has changed
 *   "retried" ()                            the user types or gives up, so an earlier refusal no longer holds */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_COLOR_FIELD (mayfly_color_field_get_type ())
G_DECLARE_FINAL_TYPE (MayflyColorField, mayfly_color_field, MAYFLY, COLOR_FIELD, GtkBox)

GtkWidget *mayfly_color_field_new (const char *name);

/* With a @placeholder, such as "Mixed", the text is blank and the swatch dim. Text that the user is typing stays. */
void mayfly_color_field_show (MayflyColorField *self, GdkRGBA color, const char *placeholder);

/* Enters half-typed text. Text that is no colour is refused and dropped. */
void mayfly_color_field_commit (MayflyColorField *self);

G_END_DECLS
