/* A zone's spawn settings as text, for the clipboard. */

#include "config.h"

#include "panels/inspector/spawn-settings.h"

#include "document/edits.h"
#include "document/json-edit.h"

#include <glib/gi18n.h>

char *
mayfly_spawn_settings_copy (MayflySubject *subject)
{
  JsonNode *given =
      mayfly_document_get (mayfly_subject_get_document (subject), mayfly_subject_get_first (subject), "spawn");
  g_autoptr (JsonNode) spawn = given != NULL ? json_node_ref (given) : mayfly_json_new_object ();
  g_autofree char *text = mf_document_print_fragment (mf_field_find (mf_node_field (), "spawn"), spawn);

  return g_strdup_printf ("{ \"spawn\": %s }\n", text);
}

gboolean
mayfly_spawn_settings_paste (MayflySubject *subject, const char *text)
{
  MayflyDocument *document = mayfly_subject_get_document (subject);
  g_autoptr (JsonNode) json = mf_document_read_fragment (mf_node_field (), text, NULL);
  JsonNode *spawn = json == NULL ? NULL : mayfly_json_get (json, "spawn") ?: mayfly_json_get (json, "nodes/0/spawn");
  guint count;

  if (spawn == NULL || !JSON_NODE_HOLDS_OBJECT (spawn))
    return FALSE;

  mayfly_document_flush (document);
  const MayflyKey *keys = mayfly_subject_get_keys (subject, &count);
  mayfly_document_begin_group (document, _ ("Paste Spawn Settings"));
  for (guint i = 0; i < count; i++)
    if (MF_TYPE_BIT (mayfly_document_get_node_type (document, keys[i])) & MF_TYPES_SPAWN_ZONE)
      mayfly_document_set (document, keys[i], "spawn", json_node_ref (spawn));
  mayfly_document_end_group (document);
  return TRUE;
}
