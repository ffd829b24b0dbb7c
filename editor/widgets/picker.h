/* A button that drops down a list to pick from, with a search once the list is long. The list is asked for each time
 * that it opens, so a closed picker costs the same however much there is to pick.
 *
 * Signals:
 *   "fill" ()                     add the choices now
 *   "picked" (const char *value)
 *   "command" ()                  the button under the list was pressed */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_PICKER (mayfly_picker_get_type ())
G_DECLARE_FINAL_TYPE (MayflyPicker, mayfly_picker, MAYFLY, PICKER, GtkButton)

/* @name is for assistive technology. */
GtkWidget *mayfly_picker_new (const char *name);

/* What the button shows. @value is the choice to open on; without one, @label is dimmed as a placeholder. */
void mayfly_picker_show_choice (MayflyPicker *self, const char *value, const char *label, const char *icon_name);

/* Offers typed text as a choice too, whenever it matches the regular expression @pattern. */
void mayfly_picker_allow_typed (MayflyPicker *self, const char *pattern, const char *hint);

/* For "fill": a line under the list, and a button there. Either may be NULL. */
void mayfly_picker_set_hint (MayflyPicker *self, const char *hint);
void mayfly_picker_set_command (MayflyPicker *self, const char *label);

/* For "fill". @icon_name and @detail may be NULL. */
void mayfly_picker_add (MayflyPicker *self, const char *value, const char *label, const char *icon_name,
                        const char *detail);

/* Likewise, with a thumbnail, which it takes over. */
void mayfly_picker_add_picture (MayflyPicker *self, const char *value, const char *label, GdkPaintable *picture);

G_END_DECLS
