/* One field of the subject: its label, the controls that its type calls for, a reset arrow, and what is wrong with it.
 * A row follows the subject by itself, and does no work while it is not shown. */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_FIELDS_STYLESHEET "/app/mayfly/Mayfly/fields/fields.css"

#define MAYFLY_TYPE_FIELD_ROW (mayfly_field_row_get_type ())
G_DECLARE_FINAL_TYPE (MayflyFieldRow, mayfly_field_row, MAYFLY, FIELD_ROW, GtkWidget)

/* The row's widget name is @path. */
GtkWidget *mayfly_field_row_new (MayflySubject *subject, const MfField *field, const char *path);

/* Shows a cross in place of the reset arrow, for a field that is shown only while it is given. */
void mayfly_field_row_set_removable (MayflyFieldRow *self);

/* Leaves out a range's slider, for one that is dragged elsewhere. */
void mayfly_field_row_set_single_line (MayflyFieldRow *self);

/* For an item of a list: @name, which must outlive the row, stands for its label, and a cross shows while it is
 * @removable. */
GtkWidget *mayfly_field_row_new_named (MayflySubject *subject, const MfField *field, const char *path,
                                       const char *name);
void mayfly_field_row_set_item (MayflyFieldRow *self, gboolean removable);

/* Names a field that excludes this one, and is removed when this one is edited. */
void mayfly_field_row_set_alternative (MayflyFieldRow *self, const char *path);

/* Focuses the control for @path, which is the row's or lies below it. */
void mayfly_field_row_reveal (MayflyFieldRow *self, const char *path);

/* Whether it is an object of hue, saturation and value, which has a row of its own above theirs. */
gboolean mayfly_field_is_varied_color (const MfField *field);

/* A small flat button whose tooltip is also its accessible name. */
GtkWidget *mayfly_tool_button_new (const char *icon_name, const char *name);

G_END_DECLS
