/* A level's fingerprint: the hash of the rows of release 1.0.0, in the bytes that its snapshots were made with, and
 * then of a tagged section for each feature that compiler/note-features.c found rows of. Nothing is ever added here. */

#include "level/level.h"
#include "level/table/table.h"
#include "math/environment.h"
#include "math/random.h"

/* What mf_hash_bytes() gives, without holding the bytes. It starts from their number, so they are passed twice. */
typedef struct
{
  uint64_t hash;
  uint64_t word;
  uint64_t size;
} Digest;

static void
digest_bytes (Digest *digest, const void *data, size_t size)
{
  for (const uint8_t *byte = data; size > 0; size--, byte++)
    {
      digest->word |= (uint64_t) *byte << 8 * (digest->size++ % 8);
      if (digest->size % 8 == 0)
        *digest = (Digest){ mf_random_at (digest->hash, digest->word), 0, digest->size };
    }
}

static void
digest_numbers (Digest *digest, const double *numbers, size_t count)
{
  for (size_t i = 0; i < count; i++)
    digest_bytes (digest, &(double){ numbers[i] != 0 ? numbers[i] : 0 }, sizeof (double));
}

#define DIGEST(digest, ...)                                                                                            \
  digest_numbers ((digest), (const double[]){ __VA_ARGS__ }, sizeof ((const double[]){ __VA_ARGS__ }) / sizeof (double))

static void
digest_whole (Digest *digest, uint32_t number)
{
  digest_bytes (digest, &number, sizeof number);
}

static void
digest_text (Digest *digest, const char *text)
{
  size_t size = text != NULL ? strlen (text) + 1 : 0;

  digest_whole (digest, (uint32_t) size);
  digest_bytes (digest, text, size);
}

static void
digest_list (Digest *digest, MfNumberList list)
{
  DIGEST (digest, list.count);
  for (unsigned i = 0; i < list.count; i++)
    DIGEST (digest, list.items[i]);
}

static void
digest_trigger (Digest *digest, const MfTrigger *trigger)
{
  digest_whole (digest, trigger->target);
  digest_whole (digest, trigger->parts);
  digest_numbers (digest, trigger->movement.vector, 3);
  DIGEST (digest, trigger->movement.duration);
  digest_whole (digest, trigger->movement.easing);
  digest_numbers (digest, trigger->animation.rotate_by, 3);
  digest_numbers (digest, trigger->animation.scale_to, 3);
  digest_bytes (digest, &trigger->animation.color_to, 3);
  DIGEST (digest, trigger->animation.duration);
  digest_whole (digest, trigger->animation.easing);
  DIGEST (digest, trigger->sound.duration, trigger->wait);
  digest_whole (digest, trigger->spawn_count);
  digest_whole (digest, trigger->destroy_count);
  DIGEST (digest, trigger->rate);
  digest_bytes (digest, &(uint8_t){ trigger->enable != 0 }, 1);
  digest_whole (digest, trigger->use_node);
  digest_text (digest, trigger->set_flag);
  digest_text (digest, trigger->clear_flag);
  digest_text (digest, trigger->emit);
}

static void
digest_spawn (Digest *digest, const MfSpawnDefinition *spawn)
{
  const MfRange ranges[] = {
    spawn->speed,
    spawn->angular_speed,
    spawn->size,
    spawn->color.hue,
    spawn->color.saturation,
    spawn->color.value,
    spawn->oscillation.amplitude,
    spawn->oscillation.frequency,
    spawn->satellites.count,
    spawn->satellites.relative_scale,
    spawn->satellites.orbit_radius,
    spawn->satellites.orbit_frequency,
    spawn->lifecycle.growing,
    spawn->lifecycle.adult,
    spawn->lifecycle.dying,
  };

  for (size_t i = 0; i < MF_N_ELEMENTS (ranges); i++)
    DIGEST (digest, ranges[i].min, ranges[i].max);
  digest_list (digest, spawn->shapes);
  digest_list (digest, spawn->materials);
  digest_numbers (digest, spawn->acceleration, 3);
  DIGEST (digest, spawn->direction, spawn->spread, spawn->color.uniform, spawn->oscillation.direction,
          spawn->satellites.uniform_lifecycles, spawn->lifecycle.style);
}

static void
digest_cue (Digest *digest, const MfOnDefinition *on)
{
  DIGEST (digest, on->kind);
  if (on->kind == MF_ON_TIME)
    DIGEST (digest, on->time, on->every);
  else if (on->kind == MF_ON_EVENT)
    digest_text (digest, on->event);
  else
    DIGEST (digest, on->kind == MF_ON_ENTER ? (double) on->enter : (double) on->population);
}

static void
digest_use (Digest *digest, const MfUseDefinition *use)
{
  static const MfUseDefinition empty = { .condition = { 1, 0, UINT32_MAX, MF_NO_NODE } };

  use = use != NULL ? use : &empty;
  DIGEST (digest, use->condition.chance, use->condition.min_population, use->condition.max_population,
          use->condition.node_enabled, use->on_count);
  digest_text (digest, use->condition.flag);
  for (unsigned i = 0; i < use->on_count; i++)
    digest_cue (digest, &use->on[i]);
  for (size_t list = 0; list < MF_N_ELEMENTS (use->lists); list++)
    {
      DIGEST (digest, use->lists[list].count);
      for (unsigned i = 0; i < use->lists[list].count; i++)
        digest_trigger (digest, &use->lists[list].items[i]);
    }
}

static void
digest_node (Digest *digest, const MfNodeDefinition *node)
{
  digest_text (digest, node->id);
  DIGEST (digest, node->type, node->parent, node->enabled);
  digest_numbers (digest, node->position, 3);
  digest_numbers (digest, node->rotation, 3);
  digest_numbers (digest, node->scale, 3);
  digest_numbers (digest, node->spin, 3);
  digest_use (digest, node->use);

  if (node->spawn != NULL)
    {
      DIGEST (digest, node->rate, node->layer);
      digest_spawn (digest, node->spawn);
    }
  if (MF_TYPE_BIT (node->type) & MF_TYPES_SOLID_ZONE)
    DIGEST (digest, node->surface_only);
  if (node->type == MF_NODE_COMPOSITE_ZONE)
    {
      DIGEST (digest, node->order, node->overrides);
      digest_list (digest, node->members);
    }
  if (MF_TYPE_BIT (node->type) & MF_TYPES_WITH_LAYERS)
    DIGEST (digest, node->volume, node->dying_duration, node->layers);
}

static void
digest_level (Digest *digest, const MfLevel *level)
{
  const MfLevelDefinition *definition = &level->definition;

  DIGEST (digest, definition->tick_rate, definition->population_limit, definition->destroy_duration,
          definition->main_zone, definition->creation_rate, definition->destruction_rate, definition->node_count);
  for (int node = 0; node < definition->node_count; node++)
    digest_node (digest, &definition->nodes[node]);
  for (MfFeature feature = 0; feature < MF_N_FEATURES; feature++)
    if (level->fingerprint_sections[feature] != 0)
      {
        digest_text (digest, mf_feature_get_name (feature));
        digest_bytes (digest, &level->fingerprint_sections[feature], sizeof (uint64_t));
      }
}

uint64_t
mf_level_get_fingerprint (const MfLevel *level)
{
  MF_STANDARD_ARITHMETIC;
  Digest digest = { 0 };

  digest_level (&digest, level);
  digest = (Digest){ mf_mix (digest.size) };
  digest_level (&digest, level);
  return digest.size % 8 != 0 ? mf_random_at (digest.hash, digest.word) : digest.hash;
}
