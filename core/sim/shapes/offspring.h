/* Offspring. What happens to a parent is noted with its place, since it may be gone by the spawning step. */

#pragma once

#include "sim/shapes/population.h"
#include "sim/storage/archive.h"

#include <mayfly/tools/definitions.h>

typedef struct
{
  uint64_t serial, key; /* the parent's */
  uint16_t zone;
  uint8_t whens; /* a bit for each MfWhen */
  uint8_t cause;
  uint32_t hit; /* how many it had before this one */
  float point[3];
  float step[3];
  uint32_t color[MF_MAX_PARTS];
} MfOccasion;

/* What a newborn takes from its parent. */
typedef struct
{
  uint64_t parent_key;
  float point[3];
  float zone_origin[3]; /* of the zone asked, which is moved to the point */
  float velocity[3];
  uint32_t color[MF_MAX_PARTS]; /* or 0 */
} MfInheritance;

typedef struct
{
  uint8_t *whens;    /* by node: a bit for each MfWhen of its list; NULL in a level without the feature */
  uint32_t *feeders; /* by node: above 0 if it is in or after a cycle that a limit's destruction would drive */
  MF_ARRAY (MfOccasion) occasions, being_made;
  MF_ARRAY (MfShapeId) grown; /* in this tick */
  MfBitSet bearers;           /* slots that may hold a shape with offspring while it lives */
  MfBirthList order, spare;   /* scratch */

  /* While offspring are being made: what the next take, and what each newborn that waits for its life has taken. */
  const MfInheritance *bequest;
  MF_ARRAY (MfInheritance) inheritances;
  const MfInheritance *announced; /* of the newborn whose birth is being told, if it is offspring */
} MfBroods;

bool mf_offspring_init (MfSim *sim);
void mf_offspring_reset (MfBroods *broods);
void mf_offspring_archive (MfSim *sim, MfArchive *archive);

/* These are only for a level with the feature. */
void mf_offspring_note_birth (MfSim *sim, uint32_t slot);
void mf_offspring_note_grown (MfSim *sim, uint32_t slot);

/* @whens are bits for MF_WHEN_DYING and MF_WHEN_GONE. @by is the zone that removes it at once, or MF_NO_NODE. */
void mf_offspring_note_death (MfSim *sim, uint32_t slot, unsigned whens, int by);

void mf_offspring_note_hit (MfSim *sim, uint32_t slot, uint32_t earlier_hits, const float *point);

/* Gives the bequest to the newborns that have no inheritance yet. */
void mf_offspring_bequeath (MfSim *sim);

/* Notes where those that have become adult are, once barriers have had their say. */
void mf_offspring_locate_grown (MfSim *sim);

/* The end of the spawning step. */
void mf_offspring_run (MfSim *sim);
