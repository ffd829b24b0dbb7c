/* Walking from place to place, spelling one out, and following the detours of a copy. */

#include "level/places.h"

MfPlace
mf_place_member (const MfPlace *object, const char *name)
{
  return (MfPlace){ .parent = object, .name = name, .json = mf_json_get_member (object->json, name) };
}

MfPlace
mf_place_nth_member (const MfPlace *object, unsigned index)
{
  const MfJson *member = &object->json->items[index];

  return (MfPlace){ .parent = object, .name = member->name, .json = member };
}

MfPlace
mf_place_element (const MfPlace *array, unsigned index)
{
  return (MfPlace){ .parent = array, .index = index, .json = mf_json_get_element (array->json, index) };
}

const char *
mf_get_unmarked_name (const char *name)
{
  name = mf_get_repeated_name (name) ?: name;
  return mf_get_verbatim (name) ?: name;
}

void
mf_place_print_pointer (MfText *pointer, const MfPlace *place)
{
  if (place == NULL || place->parent == NULL)
    return;
  mf_place_print_pointer (pointer, place->parent);
  mf_text_add_byte (pointer, '/');
  if (place->name == NULL)
    {
      mf_text_print (pointer, "%u", place->index);
      return;
    }
  for (const char *at = mf_get_unmarked_name (place->name); *at != '\0'; at++)
    {
      if (*at == '~' || *at == '/')
        mf_text_add (pointer, *at == '~' ? "~0" : "~1");
      else
        mf_text_add_byte (pointer, *at);
    }
}

const MfMention *
mf_place_get_mention (const MfPlace *place)
{
  while (place != NULL && place->parent != NULL)
    place = place->parent;
  return place != NULL ? place->mention : NULL;
}

static const MfJson *
take_step (const MfJson *json, const MfPlace *step)
{
  return step->name != NULL ? mf_json_find_member (json, step->name) : mf_json_get_element (json, step->index);
}

/* Returns what a patch has for @place, or for the list or value that it is in; or NULL if it leaves that alone. */
static const MfJson *
find_in_patch (const MfJson *patch, const MfPlace *place)
{
  const MfJson *above = place->detour != NULL ? NULL : find_in_patch (patch, place->parent);

  if (place->detour != NULL)
    return patch;
  return mf_json_is (above, MF_JSON_OBJECT) ? take_step (above, place) : above;
}

/* Takes the steps from a copy to @place again, from @start. */
static const MfPlace *
retrace (MfMemory *memory, const MfPlace *start, const MfPlace *place)
{
  if (place->detour != NULL)
    return start;

  const MfPlace *above = retrace (memory, start, place->parent);
  MfPlace *step = mf_memory_new (memory, MfPlace, 1);

  if (step == NULL)
    return above;
  *step = (MfPlace){ above, place->name, place->index, take_step (above->json, place) };
  return step;
}

const MfPlace *
mf_place_find_written (MfMemory *memory, const MfPlace *place)
{
  const MfPlace *node = place;

  while (node != NULL && !node->is_node)
    node = node->parent;
  if (node == NULL || node->detour == NULL)
    return place;

  const MfDetour *detour = node->detour;

  while (detour->next != NULL && (place == node || find_in_patch (detour->place->json, place) == NULL))
    detour = detour->next;
  return retrace (memory, detour->place, place);
}
