/* Edits of values. */

#include "config.h"

#include "document/edits.h"

#include "document/compiled.h"
#include "document/document-private.h"
#include "document/json-edit.h"
#include "document/linked.h"
#include "document/references.h"
#include "document/structure.h"

#include <glib/gi18n.h>
#include <math.h>

static void
begin_edit_of (MayflyDocument *self, MayflyKey key, const char *path)
{
  const MfField *field = mayfly_key_get_field (key, path);
  g_autofree char *label = NULL;

  if (field != NULL && field->label != NULL && *field->label != '\0')
    /* Translators: names an undo step; %s is the label of a field, such as "Speed". */
    label = g_strdup_printf (_ ("Change %s"), _ (field->label));
  mayfly_document_begin_group (self, label != NULL ? label : _ ("Change"));
}

/* `value` is NULL to remove. */
static void
replace (MayflyDocument *self, MayflyKey key, const char *path, JsonNode *value)
{
  if (!mayfly_document_is_object (self, key))
    {
      g_clear_pointer (&value, json_node_unref);
      return;
    }
  begin_edit_of (self, key, path);
  mayfly_document_store_json (self, key, mayfly_json_with (mayfly_document_get (self, key, ""), path, value));
  mayfly_document_end_group (self);
}

/* References stay with another node that has the old id, and are not merged with those of one that has the new. */
static void
set_id (MayflyDocument *self, MayflyKey key, JsonNode *json)
{
  g_autofree char *old_id = g_strdup (mayfly_document_get_id (self, key));
  g_autofree char *new_id = g_strdup (mayfly_json_get_text (json, ""));
  gboolean is_free = new_id != NULL && *new_id != '\0' && mayfly_document_find (self, new_id) == MAYFLY_NO_KEY;

  /* The ids of copies are made of this one, and are known from the compiled level. */
  mayfly_document_compile_now (self);
  begin_edit_of (self, key, "id");
  replace (self, key, "id", json);
  if (old_id != NULL && is_free && mayfly_document_find (self, old_id) == MAYFLY_NO_KEY)
    mayfly_document_redirect_references (self, old_id, new_id);
  mayfly_document_end_group (self);
}

void
mayfly_document_set (MayflyDocument *self, MayflyKey key, const char *path, JsonNode *json)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && path != NULL && json != NULL);

  if (key != MAYFLY_LEVEL_KEY && g_str_equal (path, "id") && mayfly_document_get_instance (self, key) == MAYFLY_NO_KEY)
    set_id (self, key, json);
  else
    replace (self, key, path, json);
}

void
mayfly_document_reset (MayflyDocument *self, MayflyKey key, const char *path)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && path != NULL);

  replace (self, key, path, NULL);
}

static double
within_bounds (const MfField *field, double number)
{
  if (field->flags & MF_FIELD_WHOLE)
    number = round (number);
  return CLAMP (number, field->min, field->max) + 0.0; /* adding zero makes -0 into 0 */
}

void
mayfly_document_set_value (MayflyDocument *self, MayflyKey key, const char *path, const MfValue *value)
{
  const MfField *field = mayfly_key_get_field (key, path);

  g_return_if_fail (field != NULL);

  MfValue bounded = *value;
  if (field->type == MF_FIELD_NUMBER || field->type == MF_FIELD_RANGE || field->type == MF_FIELD_VECTOR)
    for (guint i = 0; i < G_N_ELEMENTS (bounded.numbers); i++)
      {
        g_return_if_fail (!isnan (bounded.numbers[i]));
        bounded.numbers[i] = within_bounds (field, bounded.numbers[i]);
      }

  /* To give an absent member its default is no change, and should not be a step to undo. */
  JsonNode *json = mf_field_new_json (field, &bounded);
  if (mayfly_document_get (self, key, path) == NULL && mf_field_is_default (field, json))
    json_node_unref (json);
  else
    mayfly_document_set (self, key, path, json);
}

void
mayfly_document_set_number (MayflyDocument *self, MayflyKey key, const char *path, double number)
{
  mayfly_document_set_value (self, key, path, &(MfValue){ .numbers = { number, number, number } });
}

void
mayfly_document_set_component (MayflyDocument *self, MayflyKey key, const char *path, guint index, double number)
{
  const MfField *field = mayfly_key_get_field (key, path);

  g_return_if_fail (field != NULL && index < (field->type == MF_FIELD_RANGE ? 2 : 3));

  MfValue value = mayfly_document_read (self, key, path);
  value.numbers[index] = number;
  if (field->type == MF_FIELD_RANGE && !(field->flags & MF_FIELD_WRAPS) && value.numbers[0] > value.numbers[1])
    value.numbers[1 - index] = number;
  mayfly_document_set_value (self, key, path, &value);
}

void
mayfly_document_set_boolean (MayflyDocument *self, MayflyKey key, const char *path, gboolean value)
{
  mayfly_document_set (self, key, path, mayfly_json_new_boolean (value));
}

void
mayfly_document_set_text (MayflyDocument *self, MayflyKey key, const char *path, const char *text)
{
  g_return_if_fail (text != NULL);

  mayfly_document_set (self, key, path, mayfly_json_new_text (text));
}

static JsonNode *
dup_list (MayflyDocument *self, MayflyKey key, const char *path)
{
  const MfField *field = mayfly_key_get_field (key, path);
  JsonNode *list = mayfly_document_get (self, key, path);

  if (list != NULL && JSON_NODE_HOLDS_ARRAY (list))
    return json_node_ref (list);
  if (field != NULL && field->type == MF_FIELD_LIST)
    return mf_field_new_json (field, NULL);

  return mayfly_json_new_list ();
}

void
mayfly_document_list_insert (MayflyDocument *self, MayflyKey key, const char *path, int index, JsonNode *json)
{
  g_autoptr (JsonNode) list = dup_list (self, key, path);
  JsonArray *array = json_node_get_array (list);
  guint length = json_array_get_length (array);

  replace (self, key, path, mayfly_json_splice (array, index < 0 ? length : MIN ((guint) index, length), 0, json));
}

void
mayfly_document_list_remove (MayflyDocument *self, MayflyKey key, const char *path, guint index)
{
  g_autoptr (JsonNode) list = dup_list (self, key, path);
  JsonArray *array = json_node_get_array (list);

  if (index < json_array_get_length (array))
    replace (self, key, path, mayfly_json_splice (array, index, 1, NULL));
}

static void
rename_member (MayflyDocument *self, MayflyKey key, char **names, const char *name)
{
  g_autofree char *from = mayfly_json_join_path ((const char *const *) names);
  g_autofree const char **renamed = g_memdup2 (names, (g_strv_length (names) + 1) * sizeof *names);
  JsonNode *value = mayfly_document_get (self, key, from);

  renamed[g_strv_length (names) - 1] = name;
  g_autofree char *to = mayfly_json_join_path (renamed);

  if (value != NULL)
    mayfly_document_set (self, key, to, json_node_ref (value));
  mayfly_document_reset (self, key, from);
}

/* The child that a path such as "children/2" names, which is not among a node's own values. */
static MayflyKey
find_child (MayflyDocument *self, MayflyKey key, char **names)
{
  guint count;
  const MayflyKey *children = mayfly_document_get_children (self, key, &count);
  guint64 index;

  if (count > 0 && g_strv_length (names) == 2 && g_str_equal (names[0], mayfly_key_get_children_member (key))
      && g_ascii_string_to_unsigned (names[1], 10, 0, count - 1, &index, NULL))
    return children[index];
  return MAYFLY_NO_KEY;
}

void
mayfly_document_apply_fix (MayflyDocument *self, MayflyKey key, const MfFix *fix)
{
  g_return_if_fail (MAYFLY_IS_DOCUMENT (self) && fix != NULL && fix->path[0] != NULL);

  g_autofree char *path = mayfly_json_join_path ((const char *const *) fix->path);
  MayflyKey child = find_child (self, key, fix->path);

  mayfly_document_begin_group (self, fix->label);
  if (fix->kind == MF_FIX_SET)
    mayfly_document_set (self, key, path, json_node_ref (fix->value));
  else if (fix->kind == MF_FIX_RENAME)
    rename_member (self, key, fix->path, fix->key);
  else if (child != MAYFLY_NO_KEY)
    mayfly_document_delete_nodes (self, &child, 1);
  else
    mayfly_document_reset (self, key, path);
  mayfly_document_end_group (self);
}
