/* Filling a definition from an object, row by row of the field table. */

#include "config.h"

#include "level/compiler.h"
#include "level/print.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

/* Every list in a definition is laid out like this. */
typedef struct
{
  void *items;
  guint count;
} List;

G_STATIC_ASSERT (offsetof (MfNumberList, count) == offsetof (List, count));
G_STATIC_ASSERT (offsetof (MfTriggerList, count) == offsetof (List, count));
G_STATIC_ASSERT (offsetof (MfUseDefinition, on_count) - offsetof (MfUseDefinition, on) == offsetof (List, count));

#define STORE(slot, type, ...) memcpy (slot, &(type){ __VA_ARGS__ }, sizeof (type))

static int
number_keyword (MfCompiler *compiler, const MfField *field, const MfPlace *place, const MfValue *value)
{
  MfLevel *level = compiler->level;

  if (value->numbers[0] >= 0)
    return (int) value->numbers[0];

  MfCustomNames *custom = field->choices == mf_shape_choices ? &level->shapes : &level->materials;
  int number = mf_level_add_custom_name (level, custom, value->text);

  if (number < 0)
    mf_report_error (compiler->problems, place, MF_ERROR_LIMIT,
                     _ ("The level is past the limit of 65,280 shapes, or materials, of the game’s own."));
  return MAX (number, 0);
}

static void
store_value (MfCompiler *compiler, const MfField *field, const MfPlace *place, const MfValue *value, void *slot)
{
  const double *numbers = value->numbers;

  if (field->type == MF_FIELD_BOOLEAN || (field->type == MF_FIELD_NUMBER && (field->flags & MF_FIELD_WHOLE)))
    STORE (slot, guint32, (guint32) numbers[0]);
  else if (mf_field_count_numbers (field) > 0)
    memcpy (slot, numbers, mf_field_count_numbers (field) * sizeof (double));
  else if (field->type == MF_FIELD_KEYWORD)
    STORE (slot, int, number_keyword (compiler, field, place, value));
  else if (field->type == MF_FIELD_COLOR)
    STORE (slot, MfColor, (guint8) numbers[0], (guint8) numbers[1], (guint8) numbers[2], 255);
  else
    STORE (slot, const char *, mf_level_keep_text (compiler->level, value->text));
}

/* Returns whether the value is given and of use. If it is not, an optional one leaves @slot alone. */
static gboolean
compile_value (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *slot)
{
  MfValue value;
  gboolean given = mf_field_read (field, place->json, &value);

  if (place->json != NULL)
    mf_check_value (compiler, field, place);

  if (slot == NULL)
    return given;
  if (field->type == MF_FIELD_REFERENCE)
    {
      int node = given ? mf_resolve_reference (compiler, field, place, value.text) : MF_NO_NODE;

      STORE (slot, int, node);
      return node != MF_NO_NODE;
    }
  if (given || !(field->flags & MF_FIELD_OPTIONAL))
    store_value (compiler, field, place, &value, slot);
  return given;
}

static void
compile_free_json (MfCompiler *compiler, const MfPlace *place, void *slot)
{
  const char *text = "{}";

  if (place->json != NULL)
    mf_check_free_json (compiler, place);
  if (place->json != NULL && slot != NULL)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      mf_print_line (line, place->json);
      text = mf_level_keep_text (compiler->level, line->str);
    }
  if (slot != NULL)
    STORE (slot, const char *, text);
}

/* Returns whether the element stays in its list. Triggers and a composite's members always do, so that they keep the
 * indices that they have in the document. */
static gboolean
compile_element (MfCompiler *compiler, const MfField *item, const MfPlace *place, void *slot)
{
  if (item->type == MF_FIELD_OBJECT && !JSON_NODE_HOLDS_OBJECT (place->json))
    mf_report_wrong_form (compiler, item, place);

  if (item == &mf_on_field)
    return JSON_NODE_HOLDS_OBJECT (place->json) && mf_compile_on (compiler, place, slot);
  if (item == &mf_trigger_field)
    {
      mf_compile_trigger (compiler, place, slot);
      return TRUE;
    }
  return compile_value (compiler, item, place, slot) || item->type == MF_FIELD_REFERENCE;
}

static List
compile_elements (MfCompiler *compiler, const MfField *field, const MfPlace *place)
{
  guint length = mf_json_get_length (place->json);
  gsize size = field->item->size ?: sizeof (int);
  List list = { field->stored ? mf_level_allocate (compiler->level, length, size) : NULL };

  for (guint i = 0; i < length; i++)
    {
      MfPlace element = mf_place_element (place, i);
      void *slot = field->stored ? (char *) list.items + list.count * size : NULL;

      list.count += compile_element (compiler, field->item, &element, slot);
    }
  return list;
}

static List
default_list (MfCompiler *compiler, const MfField *field)
{
  guint count = (guint) field->initial.numbers[0];
  int *items = mf_level_allocate (compiler->level, count, sizeof (int));

  for (guint i = 0; i < count; i++)
    items[i] = (int) i;
  return (List){ items, count };
}

static void
compile_list (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *slot)
{
  gboolean is_array = place->json != NULL && JSON_NODE_HOLDS_ARRAY (place->json);
  gboolean needs_items = (field->flags & MF_FIELD_NOT_EMPTY) != 0;

  if (place->json != NULL && (!is_array || (needs_items && mf_json_get_length (place->json) == 0)))
    mf_report_wrong_form (compiler, field, place);
  if (field->item == mf_node_field ())
    return;

  List list = compile_elements (compiler, field, place);

  if (slot == NULL)
    return;
  if (!is_array || (needs_items && list.count == 0))
    list = default_list (compiler, field);

  /* A list of numbers is a set of layers. */
  if (field->item->type == MF_FIELD_NUMBER)
    {
      guint32 bits = 0;

      for (guint i = 0; i < list.count; i++)
        bits |= 1u << ((const int *) list.items)[i];
      STORE (slot, guint32, bits);
    }
  else
    memcpy (slot, &list, offsetof (List, count) + sizeof list.count);
}

/* An object with a `size` gets a definition of its own. Any other stores its members in that of its owner. */
static guint32
compile_object (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *definition)
{
  gboolean given = place->json != NULL && JSON_NODE_HOLDS_OBJECT (place->json);

  if (place->json != NULL && !given)
    mf_report_wrong_form (compiler, field, place);
  if (!given && (field->flags & MF_FIELD_OPTIONAL))
    return 0;
  if (field->size == 0)
    return field->part | mf_compile_members (compiler, field, place, definition);

  void *own = mf_level_allocate (compiler->level, 1, field->size);

  if (field->members == mf_use_members)
    mf_compile_use (compiler, field, place, own);
  else
    mf_compile_members (compiler, field, place, own);
  STORE ((char *) definition + field->offset, void *, own);
  return 0;
}

static guint32
compile_member (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *definition)
{
  void *slot = field->stored ? (char *) definition + field->offset : NULL;

  /* compile.c settles ids, where it sees them all. */
  if (field == &mf_node_field ()->members[0])
    return 0;
  if (place->json == NULL && (field->flags & MF_FIELD_REQUIRED))
    mf_report_missing (compiler, field, place);

  if (field->type == MF_FIELD_OBJECT)
    return compile_object (compiler, field, place, definition);
  if (field->type == MF_FIELD_LIST)
    compile_list (compiler, field, place, slot);
  else if (field->type == MF_FIELD_JSON)
    compile_free_json (compiler, place, slot);
  else if (compile_value (compiler, field, place, slot))
    return field->part;
  return 0;
}

static gboolean
applies (MfCompiler *compiler, const MfField *member)
{
  return member->node_types == 0 || !compiler->sources[compiler->node]->typed
         || mf_field_applies (member, compiler->nodes[compiler->node].type);
}

guint32
mf_compile_members (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *definition)
{
  JsonNode *values[MF_MAX_MEMBERS] = { NULL };
  guint32 given = 0;
  MfMembers members;

  for (mf_members_init (&members, place->json); mf_members_next (&members);)
    {
      const MfField *member = mf_field_lookup (field, members.name);

      if (member != NULL && mf_json_is_absent (members.value))
        continue;
      if (member != NULL && applies (compiler, member))
        values[member - field->members] = members.value;
      else
        mf_check_other_member (compiler, field,
                               &(MfPlace){ .parent = place, .name = members.name, .json = members.value });
    }
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      MfPlace inner = { .parent = place, .name = member->key, .json = values[member - field->members] };

      if (applies (compiler, member))
        given |= compile_member (compiler, member, &inner, definition);
    }
  return given;
}
