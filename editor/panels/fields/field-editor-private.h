/* The controls of a row. Each kind of editor keeps its state in a struct that starts with a MayflyFieldEditor, which
 * the row allocates and fills in. */

#pragma once

#include "panels/fields/field-row.h"

G_BEGIN_DECLS

typedef struct
{
  MayflyFieldRow *row;
  MayflySubject *subject;
  MayflyDocument *document;
  const MfField *field;
  char *path;
  const char *name; /* the field's label, translated */

  /* Set by `build`; any may stay NULL. */
  GtkWidget *beside;       /* goes beside the label */
  GtkWidget *below;        /* goes under both, at full width */
  GtkWidget *component[3]; /* what to focus for each number of the value */
} MayflyFieldEditor;

typedef struct
{
  gsize size;
  void (*build) (MayflyFieldEditor *editor);
  void (*refresh) (MayflyFieldEditor *editor);
  void (*commit) (MayflyFieldEditor *editor); /* enters what is half-typed and ends drags; may be NULL */
  void (*clear) (MayflyFieldEditor *editor);  /* may be NULL */

  /* For one that has rows of its own, which show their own problems. Returns whether one of them took the focus. */
  gboolean (*reveal) (MayflyFieldEditor *editor, const char *path);
} MayflyFieldEditorKind;

extern const MayflyFieldEditorKind mayfly_number_editor; /* numbers, ranges and vectors */
extern const MayflyFieldEditorKind mayfly_boolean_editor;
extern const MayflyFieldEditorKind mayfly_choice_editor; /* keywords and references */
extern const MayflyFieldEditorKind mayfly_text_editor;
extern const MayflyFieldEditorKind mayfly_color_editor;
extern const MayflyFieldEditorKind mayfly_varied_color_editor; /* an object of hue, saturation and value */
extern const MayflyFieldEditorKind mayfly_ramp_editor;         /* curves and gradients */
extern const MayflyFieldEditorKind mayfly_sound_editor;
extern const MayflyFieldEditorKind mayfly_prefab_editor;
extern const MayflyFieldEditorKind mayfly_overrides_editor;
extern const MayflyFieldEditorKind mayfly_asset_editor; /* the files of models and pictures */
extern const MayflyFieldEditorKind mayfly_tuple_editor;
extern const MayflyFieldEditorKind mayfly_json_editor;
extern const MayflyFieldEditorKind mayfly_weights_editor; /* lists of keywords or references */
extern const MayflyFieldEditorKind mayfly_layer_editor;
extern const MayflyFieldEditorKind mayfly_set_editor;     /* of layers, or of keywords */
extern const MayflyFieldEditorKind mayfly_values_editor;  /* lists of points or of layers' names */
extern const MayflyFieldEditorKind mayfly_objects_editor; /* lists of objects */

/* Edits of the returned keys, up to the end, are one undo step named after the field. */
const MayflyKey *mayfly_field_editor_begin (MayflyFieldEditor *editor, guint *count);
void mayfly_field_editor_end (MayflyFieldEditor *editor);

/* Gives every node the same value, as one step. @json is taken over; NULL resets the field. */
void mayfly_field_editor_set (MayflyFieldEditor *editor, JsonNode *json);

/* Edits between these two show as they come, and are one undo step, or none unless they are kept. */
void mayfly_field_editor_begin_drag (MayflyFieldEditor *editor);
void mayfly_field_editor_end_drag (MayflyFieldEditor *editor, gboolean keep);

/* Calls those two on @control's "drag-began" and "drag-ended". */
void mayfly_field_editor_follow_drags (MayflyFieldEditor *editor, GtkWidget *control);

/* Says, until it is forgiven or the next edit or selection, why what the user entered changed nothing. */
void mayfly_field_editor_refuse (MayflyFieldEditor *editor, const char *reason);
void mayfly_field_editor_forgive (MayflyFieldEditor *editor);

/* Calls those two on @control's "refused" and "retried". */
void mayfly_field_editor_follow_refusals (MayflyFieldEditor *editor, GtkWidget *control);

/* Shows a warning that the document does not know of, or none for NULL. */
void mayfly_field_editor_warn (MayflyFieldEditor *editor, const char *warning);

/* For a list: puts a button to add beside the label, and a box below it whose last child, which is returned, is a
 * button to show more. The callbacks get the editor. */
GtkWidget *mayfly_field_editor_build_list (MayflyFieldEditor *editor, GCallback add, GCallback more);

/* Whether @path lies in an item of the editor's list, and in which. */
gboolean mayfly_field_editor_find_item (MayflyFieldEditor *editor, const char *path, guint *index);

/* Calls the kind's `commit` when the focus leaves @widget. */
void mayfly_field_editor_commit_on_leave (MayflyFieldEditor *editor, GtkWidget *widget);

G_END_DECLS
