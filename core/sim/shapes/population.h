/* The shapes that exist: their slots, handles, sections and families.
 *
 * A shape is a small record that changes only at events. Everything about how it looks and moves is drawn from its key
 * when someone asks. */

#pragma once

#include "base/array.h"
#include "sim/storage/birth-order.h"

#include <mayfly/runtime.h>

#define MF_NO_SLOT UINT32_MAX
#define MF_SLOT_BITS 26

MF_STATIC_ASSERT (MF_CAPACITY_MAX < 1 << MF_SLOT_BITS);

/* A satellite's key is its focal shape's plus its number times this. */
#define MF_SATELLITE_KEY_STEP UINT64_C (0xd1342543de82ef95)

typedef enum
{
  MF_RECORD_ALIVE = 1 << 0,
  MF_RECORD_ESCAPED = 1 << 1, /* a satellite whose focal shape is gone */
  MF_RECORD_PINNED = 1 << 2,  /* its origin is kept, because its zone may have moved since */
  MF_RECORD_TAGGED = 1 << 3,
  MF_RECORD_OFFSET = 1 << 4,  /* a game has shifted it */
  MF_RECORD_BOUNCED = 1 << 5, /* it is on an arc */
} MfRecordFlags;

/* The ticks at which a shape's phases end, planned or past. */
typedef struct
{
  int32_t grown;
  int32_t dying;
  int32_t gone; /* the same as dying for a shape that will vanish */
} MfSchedule;

typedef struct
{
  uint64_t key;    /* all its draws hang on this */
  uint64_t serial; /* its place in the order of birth, from 1 */
  int32_t birth_tick;
  MfSchedule schedule;
  union
  {
    uint32_t place;       /* in the list of the living */
    float dying_duration; /* once it is dying by another cause than age */
  };
  uint32_t next; /* in the ring of a focal shape and its satellites, or in the list of free slots */
  union
  {
    uint32_t previous;
    int32_t escape_tick;
  };
  float head_start;        /* the part of a tick's travel by which its birth point was moved on */
  uint16_t zone;           /* the node whose `spawn` applied */
  uint16_t placer;         /* the node that gave the point */
  uint16_t satellite : 10; /* 0 for a focal shape */
  uint16_t cause : 6;
  uint8_t flags;
  uint8_t phase;
} MfRecord;

/* What the shapes of one spawn share. */
typedef struct
{
  uint64_t key;
  uint64_t serial; /* the focal shape's */
  int32_t birth_tick;
  float head_start;
  uint16_t zone;
  uint16_t placer;
} MfSpawn;

/* What a shape took from where its zone stood. */
typedef struct
{
  float point[3];
  float heading[3]; /* before the spread */
  float swing[3];   /* the direction of its oscillation */
} MfOrigin;

/* What a pinned shape keeps besides, in a level whose features need it. */
#define MF_FRAME_FIELDS(Real, Whole)                                                                                   \
  Real centre[3]; /* its zone's origin, which for offspring is at the parent */                                        \
  Real pivot[3];  /* where that really was */                                                                          \
  Real axes[4];                                                                                                        \
  Real velocity[3];          /* inherited */                                                                           \
  Whole color[MF_MAX_PARTS]; /* inherited, or 0 */

typedef struct
{
  MF_FRAME_FIELDS (float, int32_t)
} MfFrame;

/* Metres a tick. No generations of offspring, and no bounces, add up to more, so a position always fits a float. */
#define MF_LARGEST_SPEED 1e10f

static inline float
mf_limit_speed (double speed)
{
  return (float) CLAMP (speed, -MF_LARGEST_SPEED, MF_LARGEST_SPEED) + 0.0f;
}

typedef struct
{
  MfMemory *memory;
  uint32_t reserved;           /* the slots that there is memory for */
  MF_ARRAY (MfRecord) records; /* by slot */
  uint32_t free_slot;
  MfNumbers living; /* the slots of all that are not dying; the dying are the rest */
  MfCounts counts;

  /* By slot, as far as a record's flags have asked for. */
  MF_ARRAY (MfOrigin) origins;
  MF_ARRAY (MfFrame) frames;
  MF_ARRAY (uint64_t) tags;

  /* Slots that changed since the pose cache last looked. */
  MfBitSet replaced; /* born, escaped, bounced or gone */
  MfBitSet aged;     /* in another phase */
} MfPopulation;

void mf_population_empty (MfPopulation *population);

/* Gets the memory for @count shapes, ahead of taking their slots. */
bool mf_population_reserve (MfPopulation *population, uint32_t count);

/* Gives an empty population @count slots, each of which the caller must fill or free. */
bool mf_population_make_slots (MfPopulation *population, uint32_t count);

/* Replaces @list with every shape, in order of birth. */
void mf_population_list (const MfPopulation *population, MfMemory *memory, MfBirthList *list);

/* Gives the slot of the shape that a satellite orbits, or MF_NO_SLOT. */
uint32_t mf_population_find_focal (const MfPopulation *population, uint32_t slot);

static inline MfRecord *
mf_population_at (const MfPopulation *population, uint32_t slot)
{
  return &population->records.items[slot];
}

/* The serial number is the handle's generation. */
static inline MfShapeId
mf_population_id (const MfPopulation *population, uint32_t slot)
{
  return mf_population_at (population, slot)->serial << MF_SLOT_BITS | slot;
}

static inline uint32_t
mf_shape_id_slot (MfShapeId id)
{
  return id & ((1u << MF_SLOT_BITS) - 1);
}

static inline uint32_t
mf_population_find (const MfPopulation *population, MfShapeId id)
{
  uint32_t slot = mf_shape_id_slot (id);

  if (slot < population->records.count && (mf_population_at (population, slot)->flags & MF_RECORD_ALIVE)
      && mf_population_id (population, slot) == id)
    return slot;
  return MF_NO_SLOT;
}

static inline uint64_t
mf_population_tag (const MfPopulation *population, uint32_t slot)
{
  return mf_population_at (population, slot)->flags & MF_RECORD_TAGGED ? population->tags.items[slot] : 0;
}

/* Field by field: a record that is put together elsewhere and copied in stalls the processor. */
static inline void
mf_record_init (MfRecord *record, const MfSpawn *spawn, unsigned satellite)
{
  record->key = spawn->key + satellite * MF_SATELLITE_KEY_STEP;
  record->serial = spawn->serial + satellite;
  record->birth_tick = spawn->birth_tick;
  record->head_start = spawn->head_start;
  record->zone = spawn->zone;
  record->placer = spawn->placer;
  record->satellite = satellite;
  record->cause = MF_CAUSE_AGE;
  record->flags = MF_RECORD_ALIVE;
}

static inline uint64_t
mf_record_spawn_key (const MfRecord *record)
{
  return record->key - record->satellite * MF_SATELLITE_KEY_STEP;
}

static inline uint32_t
mf_population_take_slot (MfPopulation *population)
{
  uint32_t slot = population->free_slot;

  if (slot != MF_NO_SLOT)
    population->free_slot = mf_population_at (population, slot)->next;
  else
    {
      slot = population->records.count++;
      if (slot % 64 == 0)
        {
          population->replaced.items[population->replaced.count++] = 0;
          population->aged.items[population->aged.count++] = 0;
        }
    }
  mf_bit_set_add (&population->replaced, slot);
  return slot;
}

static inline void
mf_population_free_slot (MfPopulation *population, uint32_t slot)
{
  MfRecord *record = mf_population_at (population, slot);

  record->flags = 0;
  record->next = population->free_slot;
  population->free_slot = slot;
  mf_bit_set_add (&population->replaced, slot);
}

static inline void
mf_population_leave_living (MfPopulation *population, uint32_t slot)
{
  uint32_t place = mf_population_at (population, slot)->place;
  uint32_t last = population->living.items[--population->living.count];

  population->living.items[place] = last;
  mf_population_at (population, last)->place = place;
}

/* Adds a shape to the end of a focal shape's ring. The focal shape itself starts it. */
static inline void
mf_population_join_family (MfPopulation *population, uint32_t slot, uint32_t focal)
{
  MfRecord *records = population->records.items;
  uint32_t last = slot == focal ? slot : records[focal].previous;

  records[slot].next = focal;
  records[slot].previous = last;
  records[last].next = slot;
  records[focal].previous = slot;
}

static inline void
mf_population_leave_family (MfPopulation *population, uint32_t slot)
{
  MfRecord *records = population->records.items;

  records[records[slot].previous].next = records[slot].next;
  records[records[slot].next].previous = records[slot].previous;
}
