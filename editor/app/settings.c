/* What the editor remembers between runs. */

#include "config.h"

#include "app/settings.h"

#include <mayfly/tools/locations.h>

#define MAX_RECENT_FILES 12
#define MAX_EXPORTS 200

static GSettings *
open_settings (void)
{
  g_autofree char *folder = mf_locate (MF_LOCATION_SETTINGS);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own = g_settings_schema_source_new_from_directory (folder, system, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      own != NULL || system != NULL ? g_settings_schema_source_lookup (own != NULL ? own : system, MAYFLY_APP_ID, TRUE)
                                    : NULL;

  if (schema == NULL)
    g_error ("The settings schema is missing: run glib-compile-schemas on %s", folder);
  g_clear_pointer (&own, g_settings_schema_source_unref);
  return g_settings_new_full (schema, NULL, NULL);
}

GSettings *
mayfly_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

char **
mayfly_settings_get_recent_files (void)
{
  g_autoptr (GVariant) files = g_settings_get_value (mayfly_settings_get (), "recent-files");
  return g_variant_dup_bytestring_array (files, NULL);
}

void
mayfly_settings_add_recent_file (const char *path)
{
  g_auto (GStrv) before = mayfly_settings_get_recent_files ();
  const char *files[MAX_RECENT_FILES] = { path };
  guint count = 1;

  for (guint i = 0; before[i] != NULL && count < MAX_RECENT_FILES; i++)
    if (!g_str_equal (before[i], path))
      files[count++] = before[i];
  g_settings_set_value (mayfly_settings_get (), "recent-files", g_variant_new_bytestring_array (files, count));
}

char *
mayfly_settings_get_export (const char *level, gboolean *on_save)
{
  g_autoptr (GVariantIter) iter = NULL;
  const char *source, *target;

  g_settings_get (mayfly_settings_get (), "exports", "a(ayayb)", &iter);
  while (g_variant_iter_next (iter, "(^&ay^&ayb)", &source, &target, on_save))
    if (g_str_equal (source, level))
      return g_strdup (target);
  *on_save = FALSE;
  return NULL;
}

void
mayfly_settings_set_export (const char *level, const char *target, gboolean on_save)
{
  g_autoptr (GVariantIter) iter = NULL;
  GVariantBuilder exports;
  const char *other_level, *other_target;
  gboolean other_on_save;

  g_variant_builder_init (&exports, G_VARIANT_TYPE ("a(ayayb)"));
  if (target != NULL)
    g_variant_builder_add (&exports, "(^ay^ayb)", level, target, on_save);

  g_settings_get (mayfly_settings_get (), "exports", "a(ayayb)", &iter);
  for (guint count = 1;
       count < MAX_EXPORTS && g_variant_iter_next (iter, "(^&ay^&ayb)", &other_level, &other_target, &other_on_save);
       count++)
    if (!g_str_equal (other_level, level))
      g_variant_builder_add (&exports, "(^ay^ayb)", other_level, other_target, other_on_save);
  g_settings_set_value (mayfly_settings_get (), "exports", g_variant_builder_end (&exports));
}
