/* Pickers for a keyword or a reference to a node. */

#pragma once

#include "panels/fields/field-editor-private.h"
#include "widgets/picker.h"

G_BEGIN_DECLS

/* A picker that offers all that the editor's field, or each item of its list, may be. It picks "" for no node. */
GtkWidget *mayfly_choices_new_picker (MayflyFieldEditor *editor, const char *name);

/* Shows a keyword or a node's id by its label. */
void mayfly_choices_show (MayflyFieldEditor *editor, MayflyPicker *picker, const char *value);

G_END_DECLS
