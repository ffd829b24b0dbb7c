/* Changing the ids and the paths in a copy. */

#include "level/instances/instances.h"

#include "base/files.h"

static const MfField *
get_inner_field (const MfField *field, const MfJson *json, unsigned index)
{
  return json->type == MF_JSON_OBJECT ? mf_field_lookup (field, json->items[index].name) : field->item;
}

MfJson
mf_map_texts (MfMemory *memory, const MfField *field, const MfJson *json, MfFieldType type, MfTextMap map,
              void *user_data)
{
  MfJson result = *json;

  if (field->type == type && mf_json_get_text (json) != NULL)
    result.text = map (json->text, user_data) ?: json->text;

  for (unsigned i = 0; i < json->count; i++)
    {
      const MfField *inner = get_inner_field (field, json, i);
      MfJson item =
          inner != NULL ? mf_map_texts (memory, inner, &json->items[i], type, map, user_data) : json->items[i];

      if (item.type == MF_JSON_TEXT ? item.text == json->items[i].text
                                    : item.count == 0 || item.items == json->items[i].items)
        continue;
      if (result.items == json->items)
        {
          MfJson room = mf_json_make_container (memory, json->type, json->count);

          if (room.count == 0)
            return *json;
          result.items = memcpy (room.items, json->items, json->count * sizeof (MfJson));
          if (result.type == MF_JSON_OBJECT)
            mf_json_index_members (memory, &result);
        }
      result.items[i] = item;
    }
  return result;
}

typedef struct
{
  MfMemory *memory;
  const char *folder;
} Rebasing;

static const char *
rebase_path (const char *file, void *user_data)
{
  const Rebasing *rebasing = user_data;
  MF_TEXT (path, rebasing->memory);

  if (file[0] == '\0' || mf_is_absolute_path (file))
    return NULL;
  return mf_text_keep (rebasing->memory, mf_text_get (mf_text_add (mf_text_add (&path, rebasing->folder), file)));
}

MfJson
mf_rebase_paths (MfMemory *memory, const MfSheet *sheet, const MfField *field, const MfJson *json)
{
  if (sheet->folder[0] == '\0')
    return *json;
  return mf_map_texts (memory, field, json, MF_FIELD_SOUND, rebase_path, &(Rebasing){ memory, sheet->folder });
}
