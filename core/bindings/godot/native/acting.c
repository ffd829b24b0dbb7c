/* The methods that are a game's inputs. */

#include "simulation.h"

#define NODE ((int) arguments[0].integer)
#define SHAPE ((MfShapeId) arguments[0].integer)

#define INPUT(name, call) ANSWER (name, (call), NOTHING)

/* clang-format off */
ANSWER (spawn, make_int ((int64_t) mf_sim_spawn (self->sim, NODE)))
ANSWER (kill, make_bool (mf_sim_kill (self->sim, SHAPE)))
ANSWER (start_dying, make_bool (mf_sim_start_dying (self->sim, SHAPE, arguments[1].numbers[0])))
ANSWER (destroy_random, make_int ((int64_t) mf_sim_destroy_random (self->sim)))
ANSWER (set_tag, make_bool (mf_sim_set_tag (self->sim, SHAPE, (uint64_t) arguments[1].integer)))
ANSWER (release, make_bool (mf_sim_release (self->sim, (MfHoldId) arguments[0].integer)))
INPUT (use, mf_sim_use (self->sim, NODE))
INPUT (emit, mf_sim_emit (self->sim, arguments[0].bytes))
INPUT (set_flag, mf_sim_set_flag (self->sim, arguments[0].bytes, (MfBool) arguments[1].integer))
INPUT (set_rate, mf_sim_set_rate (self->sim, NODE, arguments[1].numbers[0]))
INPUT (set_creation_rate, mf_sim_set_creation_rate (self->sim, arguments[0].numbers[0]))
INPUT (set_destruction_rate, mf_sim_set_destruction_rate (self->sim, arguments[0].numbers[0]))
INPUT (set_enabled, mf_sim_set_enabled (self->sim, NODE, (MfBool) arguments[1].integer))
INPUT (move_node, mf_sim_move_node (self->sim, NODE, arguments[1].numbers, NULL, NULL))
INPUT (turn_node, mf_sim_move_node (self->sim, NODE, NULL, arguments[1].numbers, NULL))
INPUT (scale_node, mf_sim_move_node (self->sim, NODE, NULL, NULL, arguments[1].numbers))
INPUT (veto, mf_sim_veto (self->sim, NODE, (MfBool) arguments[1].integer))
/* clang-format on */

static Variant
hold (Simulation *self, const Argument *arguments)
{
  if ((arguments[1].integer & ~(int64_t) (MF_PART_MOVEMENT | MF_PART_ANIMATION | MF_PART_SOUND)) == 0)
    mf_sim_hold (self->sim, NODE, (uint32_t) arguments[1].integer);
  else
    report ("hold", "the parts are any of PART_MOVEMENT, PART_ANIMATION and PART_SOUND");
  return NOTHING;
}

const Method acting_methods[] = {
  { "spawn", spawn, TYPE (INT), { { "zone", KIND_ZONE, .is_optional = true } } },
  { "kill", kill, TYPE (BOOL), { { "shape", KIND_INT } } },
  { "start_dying", start_dying, TYPE (BOOL), { { "shape", KIND_INT }, { "seconds", KIND_NUMBER } } },
  { "destroy_random", destroy_random, TYPE (INT) },
  { "set_tag", set_tag, TYPE (BOOL), { { "shape", KIND_INT }, { "tag", KIND_INT } } },
  { "use", use, TYPE (NIL), { { "node", KIND_NODE } } },
  { "emit", emit, TYPE (NIL), { { "event", KIND_TEXT } } },
  { "set_flag", set_flag, TYPE (NIL), { { "flag", KIND_TEXT }, { "value", KIND_BOOL } } },
  { "set_rate", set_rate, TYPE (NIL), { { "zone", KIND_ZONE }, { "rate", KIND_NUMBER } } },
  { "set_creation_rate", set_creation_rate, TYPE (NIL), { { "rate", KIND_NUMBER } } },
  { "set_destruction_rate", set_destruction_rate, TYPE (NIL), { { "rate", KIND_NUMBER } } },
  { "set_enabled", set_enabled, TYPE (NIL), { { "node", KIND_NODE }, { "enabled", KIND_BOOL } } },
  { "move_node", move_node, TYPE (NIL), { { "node", KIND_NODE }, { "position", KIND_VECTOR } } },
  { "turn_node", turn_node, TYPE (NIL), { { "node", KIND_NODE }, { "rotation_degrees", KIND_VECTOR } } },
  { "scale_node", scale_node, TYPE (NIL), { { "node", KIND_NODE }, { "scale", KIND_VECTOR } } },
  { "hold", hold, TYPE (NIL), { { "node", KIND_NODE }, { "parts", KIND_INT } } },
  { "release", release, TYPE (BOOL), { { "hold", KIND_INT } } },
  { "veto", veto, TYPE (NIL), { { "node", KIND_NODE }, { "vetoed", KIND_BOOL } } },
  { 0 },
};
