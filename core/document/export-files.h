/* The files that go with an export: its sounds in NAME.sounds, and its models and pictures in NAME.assets. */

#pragma once

#include <mayfly/tools/document.h>

typedef struct MfExportFiles MfExportFiles;

/* Plans a place for each file that @root names, which must outlive the plan. Nothing is written yet. */
MfExportFiles *mf_export_files_new (JsonNode *root, const char *source, const char *target);
void mf_export_files_free (MfExportFiles *files);

/* From a path in the level to the one in the export. */
GHashTable *mf_export_files_get_paths (MfExportFiles *files);

/* Notes one more file that the export has read. */
void mf_export_files_protect (MfExportFiles *files, const char *path);

/* Whether @path is the source level or one of its files, under any name. */
gboolean mf_export_files_reads (MfExportFiles *files, const char *path);

gboolean mf_export_files_copy (MfExportFiles *files, GError **error);

/* Removes the files and folders that copying has added. */
void mf_export_files_take_back (MfExportFiles *files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfExportFiles, mf_export_files_free)
