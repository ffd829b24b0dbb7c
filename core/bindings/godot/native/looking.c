/* The methods that tell of the level and of the game, and change neither. */

#include "simulation.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const causes[] = { "age", "limit", "zone", "destroyed" };
static const char *const phases[] = { "growing", "adult", "dying" };
static const char *const states[] = { "", "start", "success", "failure", "end" };
static const char *const blends[] = { "opaque", "alpha", "additive" };

/* clang-format off */
ANSWER (get_tick, make_int (mf_sim_get_tick (self->sim)))
ANSWER (get_time, make_float ((double) mf_sim_get_tick (self->sim) / mf_level_get_tick_rate (level_of (self))))
ANSWER (get_seed, make_int (mf_sim_get_seed (self->sim)))
ANSWER (get_population, make_int (mf_sim_get_population (self->sim, (int) arguments[0].integer)))
ANSWER (get_flag, make_bool (mf_sim_get_flag (self->sim, arguments[0].bytes)))
/* clang-format on */

static Variant
make_id (const Simulation *self, int node)
{
  return make_string (node != MF_NO_NODE ? mf_level_get_node_id (level_of (self), node) : "");
}

static Variant
make_color (MfColor color, float opacity)
{
  return make_value (
      TYPE (COLOR), (float[]){ (float) color.red / 255, (float) color.green / 255, (float) color.blue / 255, opacity });
}

static Variant
get_hash (Simulation *self, const Argument *arguments)
{
  char text[17];

  (void) snprintf (text, sizeof text, "%016" PRIx64, mf_sim_get_hash (self->sim));
  return make_string (text);
}

static Variant
get_counts (Simulation *self, const Argument *arguments)
{
  MfCounts counts = mf_sim_get_counts (self->sim);
  Variant result = make_empty (TYPE (DICTIONARY)), died = make_empty (TYPE (DICTIONARY));

  for (int cause = 0; cause < MF_N_CAUSES; cause++)
    put (&died, causes[cause], make_int ((int64_t) counts.died[cause]));
  put (&result, "growing", make_int (counts.growing));
  put (&result, "adult", make_int (counts.adult));
  put (&result, "dying", make_int (counts.dying));
  put (&result, "spawned", make_int ((int64_t) counts.spawned));
  put (&result, "died", died);
  put (&result, "dropped", make_int ((int64_t) counts.dropped));
  return result;
}

static Variant
get_shape (Simulation *self, const Argument *arguments)
{
  Variant result = make_empty (TYPE (DICTIONARY));
  MfShape shape;
  float velocity[3], progress;

  if (!mf_sim_get_shape (self->sim, (MfShapeId) arguments[0].integer, &shape)
      || !mf_sim_get_motion (self->sim, shape.id, velocity, &progress))
    return result;
  put (&result, "zone", make_id (self, shape.zone));
  put (&result, "layer", make_int (shape.layer));
  put (&result, "shape", make_string (mf_level_get_shape_name (level_of (self), shape.shape)));
  put (&result, "material", make_string (mf_level_get_material_name (level_of (self), shape.material)));
  put (&result, "color", make_color (shape.color[0], shape.opacity));
  put (&result, "phase", make_string (phases[shape.phase]));
  put (&result, "age", make_float (shape.age));
  put (&result, "progress", make_float (progress));
  put (&result, "position", make_value (TYPE (VECTOR3), shape.position));
  put (&result, "velocity", make_value (TYPE (VECTOR3), velocity));
  put (&result, "rotation", make_value (TYPE (QUATERNION), shape.rotation));
  put (&result, "size", make_float (shape.size));
  put (&result, "tag", make_int ((int64_t) shape.tag));
  return result;
}

static Variant
get_node_state (Simulation *self, const Argument *arguments)
{
  MfNodeState node = mf_sim_get_node (self->sim, (int) arguments[0].integer, self->blend);
  const float *m = node.matrix;
  Variant result = make_empty (TYPE (DICTIONARY));

  put (&result, "transform",
       make_value (TYPE (TRANSFORM3D),
                   (float[]){ m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[12], m[13], m[14] }));
  put (&result, "enabled", make_bool (node.enabled));
  put (&result, "state", make_string (states[node.state]));
  put (&result, "rate", make_float (node.rate));
  put (&result, "color", make_color (node.color, 1));
  return result;
}

static Variant
list_nodes (const MfLevel *level)
{
  Variant nodes = make_empty (TYPE (DICTIONARY));

  for (int node = 0; node < mf_level_get_node_count (level); node++)
    {
      Variant entry = make_empty (TYPE (DICTIONARY));

      put (&entry, "name", make_string (mf_level_get_node_name (level, node)));
      put (&entry, "properties", make_string (mf_level_get_node_properties (level, node)));
      put (&nodes, mf_level_get_node_id (level, node), entry);
    }
  return nodes;
}

static Variant
list_models (const MfLevel *level)
{
  Variant models = make_empty (TYPE (DICTIONARY));

  for (int i = 0; i < mf_level_get_model_count (level); i++)
    {
      const MfModelEntry *model = mf_level_get_model (level, i);
      Variant entry = make_empty (TYPE (DICTIONARY));

      put (&entry, "file", make_string (model->file));
      put (&entry, "scale", make_float (model->scale));
      put (&models, model->name, entry);
    }
  return models;
}

static Variant
list_materials (const MfLevel *level)
{
  Variant materials = make_empty (TYPE (DICTIONARY));

  for (int i = 0; i < mf_level_get_material_count (level); i++)
    {
      const MfMaterialEntry *material = mf_level_get_material (level, i);
      Variant entry = make_empty (TYPE (DICTIONARY));

      put (&entry, "texture", make_string (material->texture));
      put (&entry, "blend", make_string (blends[material->blend]));
      put (&entry, "lit", make_bool (material->lit));
      put (&entry, "frames", make_value (TYPE (VECTOR2I), material->frames));
      put (&materials, material->name, entry);
    }
  return materials;
}

static Variant
describe_level (Simulation *self, const Argument *arguments)
{
  const MfLevel *level = level_of (self);
  Variant result = make_empty (TYPE (DICTIONARY));

  put (&result, "name", make_string (mf_level_get_name (level)));
  put (&result, "tick_rate", make_int (mf_level_get_tick_rate (level)));
  put (&result, "properties", make_string (mf_level_get_properties (level)));
  put (&result, "nodes", list_nodes (level));
  put (&result, "models", list_models (level));
  put (&result, "materials", list_materials (level));
  return result;
}

/* Only the members that its kind sets. */
static Variant
describe_event (const Simulation *self, const MfEvent *event)
{
  const uint32_t deaths = MF_EVENT_DYING | MF_EVENT_GONE,
                 triggers = MF_EVENT_TRIGGER_STARTED | MF_EVENT_TRIGGER_FINISHED;
  const uint32_t parts = MF_EVENT_SOUND | MF_EVENT_ANIMATION | MF_EVENT_MOVEMENT;
  const uint32_t shapes = MF_EVENT_BORN | deaths | MF_EVENT_HIT;
  Variant result = make_empty (TYPE (DICTIONARY));

#define MEMBER(kinds, name, value) ((event->kind & (kinds)) != 0 ? put (&result, name, value) : (void) 0)
  put (&result, "kind", make_int (event->kind));
  put (&result, "tick", make_int (event->tick));
  put (&result, "node", make_id (self, event->node));
  MEMBER (shapes, "shape", make_int ((int64_t) event->shape));
  MEMBER (shapes, "tag", make_int ((int64_t) event->tag));
  MEMBER (shapes, "position", make_value (TYPE (VECTOR3), event->position));
  MEMBER (deaths, "cause", make_string (causes[event->cause]));
  MEMBER (deaths | MF_EVENT_HIT, "by", make_id (self, event->by));
  MEMBER (MF_EVENT_STATE | triggers, "state", make_string (states[event->state]));
  MEMBER (triggers, "trigger", make_int (event->trigger));
  MEMBER (MF_EVENT_SOUND | MF_EVENT_ANIMATION | MF_EVENT_EMIT, "name", make_string (event->name));
  MEMBER (parts | triggers, "duration", make_float (event->duration));
  MEMBER (parts, "hold", make_int ((int64_t) event->hold));
  MEMBER (MF_EVENT_SOUND, "volume", make_float (event->volume));
  return result;
}

static Variant
take_events (Simulation *self, const Argument *arguments)
{
  Variant events = make_empty (TYPE (ARRAY));

  for (const MfEvent *event; (event = mf_sim_next_event (self->sim)) != NULL;)
    append (&events, describe_event (self, event));
  return events;
}

const Method looking_methods[] = {
  { "get_tick", get_tick, TYPE (INT) },
  { "get_time", get_time, TYPE (FLOAT) },
  { "get_seed", get_seed, TYPE (INT) },
  { "get_hash", get_hash, TYPE (STRING) },
  { "get_population", get_population, TYPE (INT), { { "node", KIND_NODE, .is_optional = true } } },
  { "get_counts", get_counts, TYPE (DICTIONARY) },
  { "get_flag", get_flag, TYPE (BOOL), { { "flag", KIND_TEXT } } },
  { "get_shape", get_shape, TYPE (DICTIONARY), { { "shape", KIND_INT } } },
  { "get_node_state", get_node_state, TYPE (DICTIONARY), { { "node", KIND_NODE } } },
  { "describe_level", describe_level, TYPE (DICTIONARY) },
  { "take_events", take_events, TYPE (ARRAY) },
  { 0 },
};
