/* The rules of `use` that span several members: what an `on` entry is, and what a trigger's parts need. */

#include "level/compiler/compiler.h"

void
mf_compile_use (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfUseDefinition *use)
{
  use->condition.chance = 1;
  use->condition.max_population = UINT32_MAX;
  mf_compile_members (compiler, field, place, (MfTarget){ use });
}

const MfOnExtra *
mf_compile_on (MfCompiler *compiler, const MfPlace *place, MfOnDefinition *on)
{
  static const MfOnExtra plain = { MF_NO_NODE, MF_NO_NODE };
  MfOnExtra extra = plain;
  MfPlace every = mf_place_member (place, "every");
  const MfField *cause = NULL;

  *on = (MfOnDefinition){ 0 };

  uint32_t given = mf_compile_members (compiler, &mf_on_field, place, (MfTarget){ on, &extra });

  for (const MfField *member = mf_on_field.members; member->key != NULL; member++)
    {
      if (member->part == 0 || mf_json_get_member (place->json, member->key) == NULL)
        continue;
      if (cause != NULL)
        {
          mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                           _ ("Found both “%s” and “%s”; expected one cause in each entry."), cause->key, member->key);
          return NULL;
        }
      cause = member;
    }

  if (every.json != NULL && mf_json_get_member (place->json, "time") == NULL)
    {
      mf_report_error (compiler->problems, &every, MF_ERROR_INVALID, _ ("Found “every” without a “time” to start at."));
      return NULL;
    }
  if (cause == NULL)
    mf_report_warning (compiler->problems, place,
                       _ ("This entry never uses the node; expected “time”, “enter”, “population_above”, "
                          "“population_below”, “cleared” or “event”."));
  if (given == 0 || (extra.of == MF_NO_NODE && mf_json_get_member (place->json, "of") != NULL))
    return NULL;
  on->kind = (MfOnKind) __builtin_ctz (given);
  return mf_keep_extra (compiler, &extra, &plain, sizeof extra);
}

static void
check_movement (MfCompiler *compiler, const MfPlace *trigger_place, MfTrigger *trigger)
{
  MfPlace place = mf_place_member (trigger_place, "movement");
  bool has_to = mf_json_get_member (place.json, "to") != NULL;
  bool has_by = mf_json_get_member (place.json, "by") != NULL;

  if (has_to && has_by)
    {
      mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                       _ ("Found “to” together with “by”; expected only one of them."));
      trigger->parts &= ~(MF_PART_MOVE_TO | MF_PART_MOVE_BY);
    }
  else if (!has_to && !has_by)
    mf_report_warning (compiler->problems, &place, _ ("This movement goes nowhere; expected “to” or “by”."));
}

static void
check_sound (MfCompiler *compiler, const MfPlace *trigger_place)
{
  MfPlace place = mf_place_member (trigger_place, "sound");
  const MfJson *file = mf_json_get_member (place.json, "file");

  if (file == NULL || (mf_json_is (file, MF_JSON_TEXT) && file->text[0] == '\0'))
    mf_report_warning (compiler->problems, &place, _ ("This sound has no file."));
}

static void
check_target (MfCompiler *compiler, const MfPlace *place, MfTrigger *trigger)
{
  for (const MfField *member = mf_trigger_field.members; member->key != NULL; member++)
    {
      if (member->type == MF_FIELD_REFERENCE || member->targets == 0)
        continue;

      MfPlace part = mf_place_member (place, member->key);

      if (part.json != NULL && !mf_check_node_type (compiler, &part, trigger->target, member->targets))
        {
          trigger->parts &= ~MF_PART_RATE;
          trigger->spawn_count = 0;
        }
    }

  if ((trigger->parts & MF_PART_COLOR_TO) && compiler->nodes[trigger->target].type != MF_NODE_PROP)
    {
      MfPlace animation = mf_place_member (place, "animation");
      MfPlace color = mf_place_member (&animation, "color_to");

      mf_report_warning (compiler->problems, &color, _ ("The target is no prop, so it has no colour to change."));
    }
}

const MfTriggerExtra *
mf_compile_trigger (MfCompiler *compiler, const MfPlace *place, MfTrigger *trigger)
{
  static const MfTriggerExtra plain = { MF_NO_NODE };
  MfTriggerExtra extra = plain;

  *trigger = mf_trigger_default ();

  uint32_t parts = mf_compile_members (compiler, &mf_trigger_field, place, (MfTarget){ trigger, &extra });
  bool target_is_lost = trigger->target == MF_NO_NODE && mf_json_get_member (place->json, "target") != NULL;

  trigger->parts = parts;
  if (parts & MF_PART_MOVEMENT)
    check_movement (compiler, place, trigger);
  if (parts & MF_PART_SOUND)
    check_sound (compiler, place);

  if (target_is_lost)
    *trigger = mf_trigger_default ();
  if (trigger->target == MF_NO_NODE)
    trigger->target = compiler->node;
  if (!target_is_lost)
    check_target (compiler, place, trigger);
  if (extra.destroy_of == MF_NO_NODE && mf_json_get_member (place->json, "destroy_of") != NULL)
    trigger->destroy_count = 0;
  return mf_keep_extra (compiler, &extra, &plain, sizeof extra);
}
