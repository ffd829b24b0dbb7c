/* What the editors of paths share: the files beside a level, and a chooser for any other. */

#pragma once

#include "panels/fields/field-editor-private.h"
#include "widgets/picker.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title, *filter; /* to pass through gettext */
  const char *endings;        /* with bars between them */
  const char *folders;        /* likewise: where else to look, below the level's */
  void (*offer) (MayflyFieldEditor *editor, MayflyPicker *picker, const char *file);
  void (*choose) (MayflyFieldEditor *editor, const char *file);
  const char *mime_type; /* that the chooser shows as well, or NULL */
} MayflyFileKind;

extern const MayflyFileKind mayfly_asset_files[2]; /* by MfAssetKind */

/* Files are relative to the level. */
GtkWidget *mayfly_file_choices_new_picker (MayflyFieldEditor *editor, const MayflyFileKind *kind);

typedef void (*MayflyChosenFunc) (MayflyFieldEditor *editor, GtkWidget *picker, const char *file);

/* Opens a file chooser for one of the editor's pickers. Nothing is chosen if that or its node has gone meanwhile. */
void mayfly_file_choices_ask (MayflyFieldEditor *editor, const MayflyFileKind *kind, GtkWidget *picker,
                              MayflyChosenFunc chosen);

G_END_DECLS
