/* The behaviours that a game registers, and the shapes that they are attached to. */

#pragma once

#include "sim/storage/archive.h"
#include "sim/storage/birth-order.h"

#include <mayfly/runtime.h>

/* The most that a behaviour's data may need to be aligned to. */
typedef struct
{
  _Alignas(16) uint8_t bytes[16];
} MfDataUnit;

typedef struct
{
  const char *name;
  uint32_t data_size;
  MfBehaviourFunc func;
  void *user_data;
} MfBehaviour;

/* A list of attachments. Each entry's detail is the place in `data` of a unit that says which behaviour it is, which
 * the behaviour's own data follows. */
typedef struct
{
  MfBirthList entries;
  MF_ARRAY (MfDataUnit) data;
} MfAttachments;

typedef struct
{
  MF_ARRAY (MfBehaviour) registered;
  MfAttachments running;
  MfAttachments fresh;      /* attached since the last tick began; apart, so that no data moves under a behaviour */
  MfAttachments zone_rules; /* an entry's slot is its zone */
  MfAttachments spare;
} MfBehaviours;

/* Detaches everything from shapes; zones keep theirs. */
void mf_behaviours_empty (MfBehaviours *behaviours);

/* Registers all of @source's behaviours with @sim too. */
void mf_behaviours_copy_registered (MfSim *sim, const MfSim *source);

/* Attaches them as they are in @source. @zones has the number here of each node there; NULL if that is the same. */
void mf_behaviours_copy_attached (MfSim *sim, const MfSim *source, const int *zones);

/* Returns the name of a behaviour that the archive needs and that is not registered with that size, or NULL. */
const char *mf_behaviours_archive (MfSim *sim, MfArchive *archive);

void mf_behaviours_attach_at_birth (MfSim *sim, uint32_t slot);
void mf_behaviours_run (MfSim *sim);
