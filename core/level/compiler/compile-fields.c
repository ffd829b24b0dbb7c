/* Filling a definition from an object, row by row of the field table. */

#include "level/compiler/compiler.h"

#define STORE(slot, type, ...) memcpy (slot, &(type){ __VA_ARGS__ }, sizeof (type))

void *
mf_target_get_slot (MfTarget target, const MfField *field)
{
  char *home = field->home == MF_HOME_EXTRA ? target.extra : target.definition;

  return field->home != MF_HOME_NONE && home != NULL ? home + field->offset : NULL;
}

const void *
mf_keep_extra (MfCompiler *compiler, const void *extra, const void *plain, size_t size)
{
  void *copy = memcmp (extra, plain, size) != 0 ? mf_memory_take (&compiler->level->memory, 1, size) : NULL;

  return copy != NULL ? memcpy (copy, extra, size) : plain;
}

static int
number_keyword (MfCompiler *compiler, const MfField *field, const MfPlace *place, const MfValue *value)
{
  if (value->numbers[0] >= 0)
    return (int) value->numbers[0];

  int number =
      mf_leave_mark (compiler, (MfMark){ .name = value->text, .is_shape = field->choices == mf_shape_choices });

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
    STORE (slot, uint32_t, (uint32_t) (int64_t) numbers[0]);
  else if (mf_field_count_numbers (field) > 0)
    memcpy (slot, numbers, mf_field_count_numbers (field) * sizeof (double));
  else if (field->type == MF_FIELD_KEYWORD)
    STORE (slot, int, number_keyword (compiler, field, place, value));
  else if (field->type == MF_FIELD_COLOR)
    STORE (slot, MfColor, (uint8_t) numbers[0], (uint8_t) numbers[1], (uint8_t) numbers[2], 255);
  else
    STORE (slot, const char *, value->text != NULL ? mf_text_keep (&compiler->level->memory, value->text) : NULL);
}

/* It is of use only if all its elements are. */
static bool
compile_tuple (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *slot)
{
  bool fits = mf_json_get_length (place->json) == mf_field_count_members (field);
  bool sound = fits;

  if (place->json != NULL && !fits)
    mf_report_wrong_form (compiler, field, place);
  for (unsigned i = 0; field->members[i].key != NULL; i++)
    {
      MfPlace element = fits ? mf_place_element (place, i) : (MfPlace){ .parent = place, .index = i };

      sound &= mf_compile_value (compiler, &field->members[i], &element,
                                 mf_target_get_slot ((MfTarget){ slot }, &field->members[i]));
    }
  return sound;
}

bool
mf_compile_value (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *slot)
{
  if (field->type == MF_FIELD_TUPLE)
    return compile_tuple (compiler, field, place, slot);

  MfValue value;
  bool given = mf_field_read_value (field, place->json, &value);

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
      MF_TEXT (line, compiler->scratch);

      mf_json_print_line (&line, place->json, true);
      text = mf_text_keep (&compiler->level->memory, mf_text_get (&line));
    }
  if (slot != NULL)
    STORE (slot, const char *, text);
}

/* Most of a spawn's many rows are at their defaults, so those are compiled once. */
static void
compile_spawn (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfSpawnDefinition *spawn)
{
  if (compiler->default_spawn == NULL)
    {
      compiler->default_spawn = mf_memory_new (compiler->scratch, MfSpawnDefinition, 1);
      if (compiler->default_spawn == NULL)
        return;
      mf_compile_members (compiler, field, &(MfPlace){ place->parent, place->name },
                          (MfTarget){ compiler->default_spawn });
    }
  *spawn = *compiler->default_spawn;
  mf_compile_members (compiler, field, place, (MfTarget){ spawn, .has_defaults = true });
}

/* An object with a `size` gets a definition of its own. Any other stores its members in that of its owner. */
static uint32_t
compile_object (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  bool given = place->json != NULL && mf_json_is (place->json, MF_JSON_OBJECT);

  if (place->json != NULL && !given)
    mf_report_wrong_form (compiler, field, place);
  if (!given && (field->flags & MF_FIELD_OPTIONAL))
    return 0;
  if (field->size == 0)
    return field->part | mf_compile_members (compiler, field, place, target);

  void *own = mf_memory_take (&compiler->level->memory, 1, field->size);

  if (own == NULL)
    return 0;
  if (field->members == mf_use_members)
    mf_compile_use (compiler, field, place, own);
  else if (field->members == mf_spawn_members)
    compile_spawn (compiler, field, place, own);
  else
    mf_compile_members (compiler, field, place, (MfTarget){ own });
  STORE (mf_target_get_slot (target, field), void *, own);
  return 0;
}

static uint32_t
compile_member (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  void *slot = mf_target_get_slot (target, field);

  /* compile.c settles ids, where it sees them all. */
  if (field == &mf_node_field ()->members[0])
    return 0;
  if (place->json != NULL)
    mf_note_features (compiler, field, place);
  else if ((field->flags & MF_FIELD_REQUIRED) && (field->node_types == 0 || compiler->sources[compiler->node]->typed))
    mf_report_missing (compiler, field, place);

  if (field->feature == MF_FEATURE_INSTANCES && field->type != MF_FIELD_JSON)
    return 0;
  if (field->type == MF_FIELD_OBJECT)
    return compile_object (compiler, field, place, target);
  if (field->type == MF_FIELD_LIST)
    mf_compile_list (compiler, field, place, target);
  else if (field->type == MF_FIELD_JSON)
    compile_free_json (compiler, place, slot);
  else if (mf_compile_value (compiler, field, place, slot))
    return field->part;
  return 0;
}

static bool
applies (MfCompiler *compiler, const MfField *member)
{
  return member->node_types == 0 || !compiler->sources[compiler->node]->typed
         || mf_field_applies (member, compiler->sources[compiler->node]->type);
}

uint32_t
mf_compile_members (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target)
{
  const MfJson *values[MF_MAX_MEMBERS] = { NULL };
  uint32_t given = 0;

  for (unsigned i = 0; i < mf_json_count_members (place->json); i++)
    {
      MfPlace inner = mf_place_nth_member (place, i);
      const MfField *member = mf_field_lookup (field, inner.name);

      if (member != NULL && mf_json_is_absent (inner.json))
        continue;
      if (member != NULL && applies (compiler, member))
        values[member - field->members] = inner.json;
      else
        mf_check_other_member (compiler, field, &inner);
    }
  for (const MfField *member = field->members; member->key != NULL; member++)
    {
      const MfJson *json = values[member - field->members];

      if (json != NULL || (!target.has_defaults && applies (compiler, member)))
        given |= compile_member (compiler, member, &(MfPlace){ place, member->key, .json = json }, target);
    }
  return given;
}
