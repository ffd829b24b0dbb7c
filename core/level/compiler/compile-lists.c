/* Filling a definition's lists: of numbers, names and references, of objects, of points and of keys. */

#include "level/compiler/compiler.h"

/* Every list in a definition is laid out like this. */
typedef struct
{
  void *items;
  unsigned count;
} List;

MF_STATIC_ASSERT (offsetof (MfNumberList, count) == offsetof (List, count));
MF_STATIC_ASSERT (offsetof (MfUseDefinition, on_count) - offsetof (MfUseDefinition, on) == offsetof (List, count));

/* An object is of use if it has all that is required of it, and the nodes that those members name. */
static bool
is_whole (const MfField *item, const MfPlace *place, void *slot)
{
  for (const MfField *member = item->members; member->key != NULL; member++)
    {
      const int *node = member->type == MF_FIELD_REFERENCE ? mf_target_get_slot ((MfTarget){ slot }, member) : NULL;
      MfValue value;

      if ((member->flags & MF_FIELD_REQUIRED)
          && (!mf_field_read_value (member, mf_json_get_member (place->json, member->key), &value)
              || (node != NULL && *node == MF_NO_NODE)))
        return false;
    }
  return true;
}

/* Returns whether the element stays in its list. Triggers, a composite's members and names always do, so that they keep
 * the indices that they have in the document. */
static bool
compile_element (MfCompiler *compiler, const MfField *item, const MfPlace *place, void *slot, const void **extra)
{
  bool is_object = mf_json_is (place->json, MF_JSON_OBJECT);

  mf_note_features (compiler, item, place);
  if (item->type != MF_FIELD_OBJECT)
    return mf_compile_value (compiler, item, place, slot) || item->type == MF_FIELD_REFERENCE
           || item->type == MF_FIELD_TEXT;
  if (!is_object)
    mf_report_wrong_form (compiler, item, place);

  if (item == &mf_trigger_field)
    *extra = mf_compile_trigger (compiler, place, slot);
  else if (item == &mf_on_field)
    *extra = is_object ? mf_compile_on (compiler, place, slot) : NULL;
  else if (is_object)
    {
      mf_compile_members (compiler, item, place, (MfTarget){ slot });
      return is_whole (item, place, slot);
    }
  return *extra != NULL;
}

/* Returns where the extras of a list's items go, or NULL if they have none. */
static void *
get_extras_slot (const MfField *field, MfUseDefinition *use)
{
  if (field->item == &mf_on_field)
    return &use->on_extras;
  if (field->item == &mf_trigger_field)
    return &use->trigger_extras[(field->offset - offsetof (MfUseDefinition, lists)) / sizeof (MfTriggerList)];
  return NULL;
}

static List
compile_elements (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  MfMemory *memory = &compiler->level->memory;
  unsigned length =
      field->max > 0 ? MIN (mf_json_get_length (place->json), (unsigned) field->max) : mf_json_get_length (place->json);
  size_t size = field->item->size ?: sizeof (int);
  bool stored = mf_target_get_slot (target, field) != NULL;
  void *extras_slot = get_extras_slot (field, target.definition);
  const void **extras = extras_slot != NULL ? mf_memory_new (memory, const void *, length) : NULL;
  List list = { stored ? mf_memory_take (memory, length, size) : NULL };

  for (unsigned i = 0; i < length && !memory->exhausted; i++)
    {
      MfPlace element = mf_place_element (place, i);
      void *slot = list.items != NULL ? memset ((char *) list.items + list.count * size, 0, size) : NULL;
      const void *extra = NULL;

      if (!compile_element (compiler, field->item, &element, slot, &extra))
        continue;
      if (extras != NULL)
        extras[list.count] = extra;
      list.count++;
    }
  if (extras_slot != NULL)
    memcpy (extras_slot, &extras, sizeof extras);
  return list;
}

static List
make_default_list (MfCompiler *compiler, const MfField *field)
{
  unsigned count = (unsigned) field->initial.numbers[0];
  int *items = mf_memory_new (&compiler->level->memory, int, count);

  if (items == NULL)
    return (List){ 0 };
  for (unsigned i = 0; i < count; i++)
    items[i] = (int) i;
  return (List){ items, count };
}

static void
check_key_order (MfCompiler *compiler, const MfField *field, const MfPlace *place, List list)
{
  MfSortedKeys sorted;

  if (list.count != mf_json_get_length (place->json) || mf_field_sort_keys (field, place->json, &sorted) == place->json)
    return;

  MfJson remedy = mf_json_make_container (compiler->scratch, MF_JSON_ARRAY, list.count);

  for (unsigned i = 0; i < remedy.count; i++)
    remedy.items[i] = sorted.keys[i];
  mf_report_warning (compiler->problems, place, _ ("The keys are out of order; they are read sorted by progress."));
  mf_offer_value (compiler->problems, place, remedy);
}

/* A set is stored as bits, a list with a `size` as an array of that size, and any other as a List. */
static void
store_list (const MfField *field, List list, void *slot)
{
  if (field->flags & MF_FIELD_SET)
    {
      uint32_t bits = 0;

      for (unsigned i = 0; i < list.count; i++)
        bits |= 1u << ((const int *) list.items)[i];
      memcpy (slot, &bits, sizeof bits);
    }
  else if (field->size == 0)
    memcpy (slot, &list, offsetof (List, count) + sizeof list.count);
  else if (list.count > 0)
    memcpy (slot, list.items, (size_t) list.count * field->item->size);
}

void
mf_compile_list (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  void *slot = mf_target_get_slot (target, field);
  bool is_array = mf_json_is (place->json, MF_JSON_ARRAY);

  if (place->json != NULL)
    mf_check_length (compiler, field, place);
  if (field->item == mf_node_field ())
    return;

  List list = is_array ? compile_elements (compiler, field, place, target) : (List){ 0 };

  if (slot == NULL)
    return;
  if (field->initial.numbers[0] > 0 && mf_field_has_default (field)
      && (!is_array || ((field->flags & MF_FIELD_NOT_EMPTY) && list.count == 0)))
    list = make_default_list (compiler, field);
  if ((field->flags & (MF_FIELD_CURVE | MF_FIELD_GRADIENT)) && list.items != NULL)
    {
      list.count = mf_field_read_key_values (field, place->json, list.items);
      check_key_order (compiler, field, place, list);
    }
  store_list (field, list.count > 0 ? list : (List){ 0 }, slot);
}

void
mf_extend_list (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  void *slot = mf_target_get_slot (target, field);
  size_t size = field->item->size;
  List old = { 0 };
  List more = compile_elements (compiler, field, place, target);

  memcpy (&old, slot, offsetof (List, count) + sizeof old.count);

  char *items = more.items != NULL && more.count > 0
                    ? mf_memory_take (&compiler->level->memory, old.count + more.count, size)
                    : NULL;

  if (items == NULL)
    return;
  if (old.count > 0)
    memcpy (items, old.items, old.count * size);
  memcpy (items + old.count * size, more.items, more.count * size);
  store_list (field, (List){ items, old.count + more.count }, slot);
}
