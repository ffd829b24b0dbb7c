/* The shapes that exist: their slots, handles, sections and families.
 *
 * A shape is a small record that changes only at events. Everything about how it looks and moves is drawn from its key
 * when someone asks. */

#pragma once

#include "sim/storage/array.h"
#include "sim/storage/birth-order.h"

#include <mayfly/mayfly.h>

#define MF_NO_SLOT G_MAXUINT32
#define MF_SLOT_BITS 26

G_STATIC_ASSERT (MF_CAPACITY_MAX < 1 << MF_SLOT_BITS);

/* A satellite's key is its focal shape's plus its number times this. */
#define MF_SATELLITE_KEY_STEP G_GUINT64_CONSTANT (0xd1342543de82ef95)

typedef enum
{
  MF_RECORD_ALIVE = 1 << 0,
  MF_RECORD_ESCAPED = 1 << 1, /* a satellite whose focal shape is gone */
  MF_RECORD_PINNED = 1 << 2,  /* its origin is kept, because its zone may have moved since */
  MF_RECORD_TAGGED = 1 << 3,
  MF_RECORD_OFFSET = 1 << 4, /* a game has shifted it */
} MfRecordFlags;

/* The ticks at which a shape's phases end, planned or past. */
typedef struct
{
  gint32 grown;
  gint32 dying;
  gint32 gone; /* the same as dying for a shape that will vanish */
} MfSchedule;

typedef struct
{
  guint64 key;    /* all its draws hang on this */
  guint64 serial; /* its place in the order of birth, from 1 */
  gint32 birth_tick;
  MfSchedule schedule;
  union
  {
    guint32 place;        /* in the list of the living */
    float dying_duration; /* once it is dying by another cause than age */
  };
  guint32 next; /* in the ring of a focal shape and its satellites, or in the list of free slots */
  union
  {
    guint32 previous;
    gint32 escape_tick;
  };
  float lead;             /* the part of a tick's travel by which its birth point was moved on */
  guint16 zone;           /* the node whose `spawn` applied */
  guint16 placer;         /* the node that gave the point */
  guint16 satellite : 10; /* 0 for a focal shape */
  guint16 cause : 6;
  guint8 flags;
  guint8 phase;
} MfRecord;

/* What the shapes of one spawn share. */
typedef struct
{
  guint64 key;
  guint64 serial; /* the focal shape's */
  gint32 birth_tick;
  float lead;
  guint16 zone;
  guint16 placer;
} MfSpawn;

/* What a shape took from where its zone stood. */
typedef struct
{
  float point[3];
  float heading[3]; /* before the spread */
  float swing[3];   /* the direction of its oscillation */
} MfOrigin;

typedef struct
{
  MF_ARRAY (MfRecord) records; /* by slot */
  guint32 free_slot;
  MfNumbers living; /* the slots of all that are not dying; the dying are the rest */
  MfCounts counts;

  /* By slot, as far as a record's flags have asked for. */
  MF_ARRAY (MfOrigin) origins;
  MF_ARRAY (guint64) tags;

  /* Slots that changed since the pose cache last looked. */
  MfBitSet replaced; /* born, escaped or gone */
  MfBitSet aged;     /* in another phase */
} MfPopulation;

void mf_population_empty (MfPopulation *population);
void mf_population_free (MfPopulation *population);
gsize mf_population_memory (const MfPopulation *population);

/* Gives an empty population @count slots, each of which the caller must fill or free. */
void mf_population_make_slots (MfPopulation *population, guint32 count);

/* Replaces @list with every shape, in order of birth. */
void mf_population_list (const MfPopulation *population, MfBirthList *list);

/* Gives the slot of the shape that a satellite orbits, or MF_NO_SLOT. */
guint32 mf_population_find_focal (const MfPopulation *population, guint32 slot);

static inline MfRecord *
mf_population_at (const MfPopulation *population, guint32 slot)
{
  return &population->records.items[slot];
}

/* The serial number is the handle's generation. */
static inline MfShapeId
mf_population_id (const MfPopulation *population, guint32 slot)
{
  return mf_population_at (population, slot)->serial << MF_SLOT_BITS | slot;
}

static inline guint32
mf_shape_id_slot (MfShapeId id)
{
  return id & ((1u << MF_SLOT_BITS) - 1);
}

static inline guint32
mf_population_find (const MfPopulation *population, MfShapeId id)
{
  guint32 slot = mf_shape_id_slot (id);

  if (slot < population->records.count && (mf_population_at (population, slot)->flags & MF_RECORD_ALIVE)
      && mf_population_id (population, slot) == id)
    return slot;
  return MF_NO_SLOT;
}

static inline guint64
mf_population_tag (const MfPopulation *population, guint32 slot)
{
  return mf_population_at (population, slot)->flags & MF_RECORD_TAGGED ? population->tags.items[slot] : 0;
}

/* Field by field: a record that is put together elsewhere and copied in stalls the processor. */
static inline void
mf_record_init (MfRecord *record, const MfSpawn *spawn, guint satellite)
{
  record->key = spawn->key + satellite * MF_SATELLITE_KEY_STEP;
  record->serial = spawn->serial + satellite;
  record->birth_tick = spawn->birth_tick;
  record->lead = spawn->lead;
  record->zone = spawn->zone;
  record->placer = spawn->placer;
  record->satellite = satellite;
  record->cause = MF_CAUSE_AGE;
  record->flags = MF_RECORD_ALIVE;
}

static inline guint64
mf_record_spawn_key (const MfRecord *record)
{
  return record->key - record->satellite * MF_SATELLITE_KEY_STEP;
}

static inline guint32
mf_population_take_slot (MfPopulation *population)
{
  guint32 slot = population->free_slot;

  if (slot != MF_NO_SLOT)
    population->free_slot = mf_population_at (population, slot)->next;
  else
    {
      slot = population->records.count;
      if (slot % 64 == 0)
        {
          mf_bit_set_extend (&population->replaced, slot + 1);
          mf_bit_set_extend (&population->aged, slot + 1);
        }
      (void) mf_array_push (&population->records);
    }
  mf_bit_set_add (&population->replaced, slot);
  return slot;
}

static inline void
mf_population_free_slot (MfPopulation *population, guint32 slot)
{
  MfRecord *record = mf_population_at (population, slot);

  record->flags = 0;
  record->next = population->free_slot;
  population->free_slot = slot;
  mf_bit_set_add (&population->replaced, slot);
}

static inline void
mf_population_leave_living (MfPopulation *population, guint32 slot)
{
  guint32 place = mf_population_at (population, slot)->place;
  guint32 last = population->living.items[--population->living.count];

  population->living.items[place] = last;
  mf_population_at (population, last)->place = place;
}

/* Adds a shape to the end of a focal shape's ring. The focal shape itself starts it. */
static inline void
mf_population_join_family (MfPopulation *population, guint32 slot, guint32 focal)
{
  MfRecord *records = population->records.items;
  guint32 last = slot == focal ? slot : records[focal].previous;

  records[slot].next = focal;
  records[slot].previous = last;
  records[last].next = slot;
  records[focal].previous = slot;
}

static inline void
mf_population_leave_family (MfPopulation *population, guint32 slot)
{
  MfRecord *records = population->records.items;

  records[records[slot].previous].next = records[slot].next;
  records[records[slot].next].previous = records[slot].previous;
}
