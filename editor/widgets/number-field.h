/* A compact entry for one number. It takes a dot or a comma and simple sums, steps with the arrow keys, and scrubs when
 * dragged sideways. Scrolling never changes it.
 *
 * Signals, which only the user causes:
 *   "value-entered" (double value)  typed, stepped or scrubbed; within the bounds
 *   "refused" (const char *reason)  the text is no number, and nothing has changed
 *   "retried" ()                    the user types or gives up, so an earlier refusal no longer holds
 *   "drag-began" ()
 *   "drag-ended" (gboolean keep)    FALSE after Escape
 *
 * Properties: "value", "minimum", "maximum", "step", "integer", "unit". */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_NUMBER_FIELD (mayfly_number_field_get_type ())
G_DECLARE_FINAL_TYPE (MayflyNumberField, mayfly_number_field, MAYFLY, NUMBER_FIELD, GtkEntry)

double mayfly_number_field_get_value (MayflyNumberField *self);

/* Text that the user is typing stays. */
void mayfly_number_field_set_value (MayflyNumberField *self, double value);

/* Shows @placeholder, such as "Mixed", until there is a value again. */
void mayfly_number_field_set_blank (MayflyNumberField *self, const char *placeholder);

/* Enters half-typed text and ends a drag. Text that is no number is refused and dropped. */
void mayfly_number_field_commit (MayflyNumberField *self);

/* During "value-entered": whether an arrow key is the cause, so that more may follow at once. */
gboolean mayfly_number_field_is_stepping (MayflyNumberField *self);

G_END_DECLS
