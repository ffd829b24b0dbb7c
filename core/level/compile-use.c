/* The rules of `use` that span several members: what an `on` entry is, and what a trigger's parts need. */

#include "config.h"

#include "level/compiler.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

void
mf_compile_use (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfUseDefinition *use)
{
  use->condition.chance = 1;
  use->condition.max_population = G_MAXUINT32;
  mf_compile_members (compiler, field, place, use);
}

gboolean
mf_compile_on (MfCompiler *compiler, const MfPlace *place, MfOnDefinition *on)
{
  MfPlace every = mf_place_member (place, "every");
  const MfField *cause = NULL;

  *on = (MfOnDefinition){ 0 };

  guint32 given = mf_compile_members (compiler, &mf_on_field, place, on);

  for (const MfField *member = mf_on_field.members; member->key != NULL; member++)
    {
      if (member->part == 0 || mf_field_get_member (member, place->json) == NULL)
        continue;
      if (cause != NULL)
        {
          mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                           _ ("Found both “%s” and “%s”; expected one cause in each entry."), cause->key, member->key);
          return FALSE;
        }
      cause = member;
    }

  if (every.json != NULL && mf_json_get_member (place->json, "time") == NULL)
    {
      mf_report_error (compiler->problems, &every, MF_ERROR_INVALID, _ ("Found “every” without a “time” to start at."));
      return FALSE;
    }
  if (cause == NULL)
    mf_report_warning (compiler->problems, place,
                       _ ("This entry never uses the node; expected “time”, “enter”, “population_above”, "
                          "“population_below” or “event”."));
  if (given == 0)
    return FALSE;
  on->kind = (MfOnKind) g_bit_nth_lsf (given, -1);
  return TRUE;
}

static void
check_movement (MfCompiler *compiler, const MfPlace *trigger_place, MfTrigger *trigger)
{
  MfPlace place = mf_place_member (trigger_place, "movement");
  gboolean has_to = mf_json_get_member (place.json, "to") != NULL;
  gboolean has_by = mf_json_get_member (place.json, "by") != NULL;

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
  JsonNode *file = mf_json_get_member (place.json, "file");

  if (file == NULL || g_strcmp0 (mf_json_get_text (file), "") == 0)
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

void
mf_compile_trigger (MfCompiler *compiler, const MfPlace *place, MfTrigger *trigger)
{
  *trigger = mf_trigger_default ();

  guint32 parts = mf_compile_members (compiler, &mf_trigger_field, place, trigger);
  gboolean target_is_lost = trigger->target == MF_NO_NODE && mf_json_get_member (place->json, "target") != NULL;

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
}
