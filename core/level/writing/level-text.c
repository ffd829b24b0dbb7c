/* The compiler in reverse: each row's value, out of its place in a definition. */

#include "level/writing/level-text.h"

#include "level/table/table.h"

typedef struct
{
  MfText *out;
  const MfLevel *level;
  const MfLevelDefinition *definition;
} Printer;

/* Where an object's members are stored, and which it has. */
typedef struct
{
  const void *homes[MF_N_HOMES];
  uint32_t parts;
  int node; /* if it is one */
} Stored;

typedef struct
{
  const char *items;
  unsigned count;
} StoredList;

#define LOAD(type, slot) (*(type *) memcpy (&(type){ 0 }, (slot), sizeof (type)))

static void print_object (const Printer *printer, const MfField *field, Stored stored);

static MfValue
load_value (const Printer *printer, const MfField *field, const void *slot)
{
  MfValue value = { 0 };

  if (field->type == MF_FIELD_BOOLEAN || (field->type == MF_FIELD_NUMBER && (field->flags & MF_FIELD_WHOLE)))
    value.numbers[0] = field->min < 0 ? (double) LOAD (int32_t, slot) : (double) LOAD (uint32_t, slot);
  else if (mf_field_count_numbers (field) > 0)
    memcpy (value.numbers, slot, mf_field_count_numbers (field) * sizeof (double));
  else if (field->type == MF_FIELD_COLOR)
    for (int channel = 0; channel < 3; channel++)
      value.numbers[channel] = ((const uint8_t *) slot)[channel];
  else if (field->type == MF_FIELD_REFERENCE)
    value.text = LOAD (int, slot) != MF_NO_NODE ? printer->definition->nodes[LOAD (int, slot)].id : NULL;
  else if (field->type != MF_FIELD_KEYWORD)
    memcpy (&value.text, slot, sizeof value.text);
  else if (field->choices == mf_shape_choices)
    value.text = mf_level_get_shape_name (printer->level, LOAD (int, slot));
  else if (field->choices == mf_material_choices)
    value.text = mf_level_get_material_name (printer->level, LOAD (int, slot));
  else
    value.text = field->choices[LOAD (int, slot)].keyword;
  return value;
}

static void
print_value (const Printer *printer, const MfField *field, MfValue value)
{
  int count = mf_field_count_numbers (field);
  char number[MF_NUMBER_SIZE];

  if (value.text != NULL)
    mf_append_quoted (printer->out, value.text);
  else if (field->type == MF_FIELD_BOOLEAN)
    mf_text_add (printer->out, value.numbers[0] != 0 ? "true" : "false");
  else if (field->type == MF_FIELD_COLOR)
    mf_text_print (printer->out, "\"#%02x%02x%02x\"", (int) value.numbers[0], (int) value.numbers[1],
                   (int) value.numbers[2]);
  for (int i = 0; i < count; i++)
    {
      mf_text_add (printer->out, i > 0 ? "," : count > 1 ? "[" : "");
      mf_text_add (printer->out, mf_format_number (number, value.numbers[i]));
    }
  mf_text_add (printer->out, count > 1 ? "]" : "");
}

/* An optional number that is absent is stored as one that is out of bounds, or that means the same. */
static bool
is_worth_printing (const MfField *field, MfValue value)
{
  double first = value.numbers[0];

  if (field->type == MF_FIELD_REFERENCE || field->type == MF_FIELD_TEXT)
    return value.text != NULL;
  if (field->part != 0 || (field->flags & MF_FIELD_REQUIRED))
    return true;
  if (field->flags & MF_FIELD_OPTIONAL)
    return first >= field->min && first <= field->max
           && (first != 0 || (field->targets == 0 && !(field->flags & MF_FIELD_ABOVE_MIN)));
  if (value.text != NULL)
    return field->initial.text == NULL || !mf_text_equals (value.text, field->initial.text);
  return first != field->initial.numbers[0] || value.numbers[1] != field->initial.numbers[1]
         || value.numbers[2] != field->initial.numbers[2];
}

static void
begin_item (const Printer *printer, const char *key)
{
  MfText *out = printer->out;

  if (out->count > 0 && out->items[out->count - 1] != '{' && out->items[out->count - 1] != '[')
    mf_text_add_byte (out, ',');
  if (key != NULL)
    mf_text_add (mf_text_add (mf_text_add (out, "\""), key), "\":");
}

static void
print_key (const Printer *printer, const MfField *field, const MfKey *key)
{
  double unit = field->flags & MF_FIELD_GRADIENT ? 255 : 1;
  MfValue value = { 0 };

  for (int i = 0; i < 3; i++)
    value.numbers[i] = key->value[i] * unit + (unit > 1 ? 0.5 : 0);
  mf_text_add_byte (printer->out, '[');
  print_value (printer, &field->item->members[0], (MfValue){ { key->progress } });
  mf_text_add_byte (printer->out, ',');
  print_value (printer, &field->item->members[1], value);
  mf_text_add_byte (printer->out, ']');
}

static Stored
find_stored_element (const MfField *field, Stored owner, const void *element, unsigned index)
{
  const MfUseDefinition *use = owner.homes[MF_HOME_DEFINITION];
  Stored stored = { .homes[MF_HOME_DEFINITION] = element };

  if (field->item == &mf_on_field)
    {
      stored.homes[MF_HOME_EXTRA] = use->on_extras[index];
      stored.parts = 1u << use->on[index].kind;
    }
  else if (field->item == &mf_trigger_field)
    {
      size_t state = (field->offset - offsetof (MfUseDefinition, lists)) / sizeof (MfTriggerList);

      stored.homes[MF_HOME_EXTRA] = use->trigger_extras[state][index];
      stored.parts = use->lists[state].items[index].parts;
    }
  return stored;
}

static void
print_list (const Printer *printer, const MfField *field, Stored owner, const void *slot)
{
  const MfField *item = field->item;
  int members[32];
  StoredList list = { (const char *) members };

  if (!(field->flags & MF_FIELD_SET))
    memcpy (&list, slot, offsetof (StoredList, count) + sizeof list.count);
  for (int bit = 0; (field->flags & MF_FIELD_SET) && bit < 32; bit++)
    if (LOAD (uint32_t, slot) >> bit & 1)
      members[list.count++] = bit;
  if (list.count == (field->flags & MF_FIELD_SET ? field->initial.numbers[0] : 0))
    return;

  begin_item (printer, field->key);
  mf_text_add_byte (printer->out, '[');
  for (unsigned i = 0; i < list.count; i++)
    {
      const void *element = list.items + i * (item->size ?: sizeof (int));

      begin_item (printer, NULL);
      if (item->type == MF_FIELD_OBJECT)
        print_object (printer, item, find_stored_element (field, owner, element, i));
      else if (item->type == MF_FIELD_TUPLE)
        print_key (printer, field, element);
      else
        print_value (printer, item, load_value (printer, item, element));
    }
  mf_text_add_byte (printer->out, ']');
}

static void
print_nodes (const Printer *printer, const char *key, int parent)
{
  const MfLevelDefinition *definition = printer->definition;
  int end = parent != MF_NO_NODE ? definition->nodes[parent].subtree_end : definition->node_count;

  if (parent + 1 == end)
    return;
  begin_item (printer, key);
  mf_text_add_byte (printer->out, '[');
  for (int node = parent + 1; node < end; node = definition->nodes[node].subtree_end)
    {
      begin_item (printer, NULL);
      print_object (printer, mf_node_field (),
                    (Stored){ { NULL, &definition->nodes[node], definition->extras[node] }, .node = node });
    }
  mf_text_add_byte (printer->out, ']');
}

/* An object with a `size` has a definition of its own. */
static void
print_inner_object (const Printer *printer, const MfField *field, Stored stored, const void *slot)
{
  if (field->size != 0)
    {
      stored = (Stored){ 0 };
      memcpy (&stored.homes[MF_HOME_DEFINITION], slot, sizeof (void *));
    }
  if (stored.homes[MF_HOME_DEFINITION] == NULL)
    return;
  begin_item (printer, field->key);
  print_object (printer, field, stored);
}

static void
print_member (const Printer *printer, const MfField *field, Stored stored)
{
  const char *home = stored.homes[field->home];

  if (field->item == mf_node_field ())
    print_nodes (printer, field->key, stored.node);
  else if (field->type == MF_FIELD_OBJECT && (home != NULL || field->size == 0))
    print_inner_object (printer, field, stored, home != NULL ? home + field->offset : NULL);
  else if (home != NULL && field->type == MF_FIELD_LIST)
    print_list (printer, field, stored, home + field->offset);
  else if (home != NULL || (field->flags & MF_FIELD_REQUIRED))
    {
      MfValue value = home != NULL ? load_value (printer, field, home + field->offset) : field->initial;

      if (field == &mf_node_field ()->members[0])
        value.text = printer->definition->nodes[stored.node].id;
      if (!is_worth_printing (field, value))
        return;
      begin_item (printer, field->key);
      print_value (printer, field, value);
    }
}

static void
print_object (const Printer *printer, const MfField *field, Stored stored)
{
  mf_text_add_byte (printer->out, '{');
  for (const MfField *member = field->members; member->key != NULL; member++)
    if ((!(member->flags & MF_FIELD_LABEL) || member->type == MF_FIELD_COLOR) && (member->part & ~stored.parts) == 0
        && (member->node_types == 0 || mf_field_applies (member, printer->definition->nodes[stored.node].type)))
      print_member (printer, member, stored);
  mf_text_add_byte (printer->out, '}');
}

void
mf_print_level (MfText *out, const MfLevel *level, const MfLevelDefinition *definition)
{
  print_object (&(Printer){ out, level, definition }, mf_level_field (),
                (Stored){ .homes[MF_HOME_DEFINITION] = definition, .node = MF_NO_NODE });
}

void
mf_print_spawn (MfText *out, const MfLevel *level, const MfSpawnDefinition *spawn)
{
  print_object (&(Printer){ out, level, &level->definition }, mf_field_lookup (mf_node_field (), "spawn"),
                (Stored){ .homes[MF_HOME_DEFINITION] = spawn });
}
