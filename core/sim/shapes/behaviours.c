/* The behaviours that a game registers. */

#include "sim/sim.h"

#define LARGEST_DATA 4096
#define DETACHED (-1)

typedef struct
{
  int behaviour;
} Header;

static Header *
header_of (const MfAttachments *list, const MfBirthEntry *entry)
{
  return (Header *) &list->data.items[entry->detail];
}

static void *
data_of (const MfAttachments *list, const MfBirthEntry *entry)
{
  return &list->data.items[entry->detail + 1];
}

static void
empty_list (MfAttachments *list)
{
  list->entries.count = list->data.count = 0;
}

/* Gives the attachment's data, or NULL if memory has run out. */
static void *
append (MfSim *sim, MfAttachments *list, MfBirthEntry entry, int behaviour, const void *data)
{
  uint32_t size = sim->behaviours.registered.items[behaviour].data_size;
  uint64_t units = 1 + (size + sizeof (MfDataUnit) - 1) / sizeof (MfDataUnit);

  entry.detail = list->data.count;
  if (!mf_array_extend (&sim->memory, &list->data, entry.detail + units)
      || !mf_array_add (&sim->memory, &list->entries, entry))
    return NULL;
  header_of (list, &entry)->behaviour = behaviour;
  if (data != NULL)
    memcpy (data_of (list, &entry), data, size);
  return data_of (list, &entry);
}

static MfBirthEntry
entry_for (const MfSim *sim, uint32_t slot)
{
  return (MfBirthEntry){ mf_population_at (&sim->population, slot)->serial, slot };
}

void
mf_behaviours_empty (MfBehaviours *behaviours)
{
  empty_list (&behaviours->running);
  empty_list (&behaviours->fresh);
}

static int
find_registered (const MfBehaviours *behaviours, const char *name)
{
  for (uint32_t i = 0; i < behaviours->registered.count; i++)
    if (strcmp (behaviours->registered.items[i].name, name) == 0)
      return (int) i;
  return -1;
}

static bool
is_registered (const MfSim *sim, int behaviour)
{
  return behaviour >= 0 && (uint32_t) behaviour < sim->behaviours.registered.count;
}

int
mf_sim_register_behaviour (MfSim *sim, const char *name, size_t data_size, MfBehaviourFunc func, void *user_data)
{
  mf_return_val_if_fail (sim != NULL && name != NULL && func != NULL, -1);
  mf_return_val_if_fail (data_size <= LARGEST_DATA, -1);
  mf_return_val_if_fail (find_registered (&sim->behaviours, name) < 0, -1);

  MfBehaviour behaviour = { mf_names_keep (&sim->memory, &sim->texts, name), data_size, func, user_data };

  if (behaviour.name == NULL || !mf_array_add (&sim->memory, &sim->behaviours.registered, behaviour))
    return -1;
  return (int) sim->behaviours.registered.count - 1;
}

void
mf_behaviours_copy_registered (MfSim *sim, const MfSim *source)
{
  for (uint32_t i = 0; i < source->behaviours.registered.count; i++)
    {
      const MfBehaviour *behaviour = &source->behaviours.registered.items[i];

      mf_sim_register_behaviour (sim, behaviour->name, behaviour->data_size, behaviour->func, behaviour->user_data);
    }
}

static void
copy_list (MfSim *sim, MfAttachments *list, const MfAttachments *source, const int *zones)
{
  for (uint32_t i = 0; i < source->entries.count; i++)
    {
      const MfBirthEntry *old = &source->entries.items[i];
      MfBirthEntry entry = { old->serial, zones != NULL ? (uint32_t) zones[old->slot] : old->slot };

      if (header_of (source, old)->behaviour != DETACHED
          && (list != &sim->behaviours.zone_rules || mf_sim_is_spawn_zone (sim, (int) entry.slot)))
        append (sim, list, entry, header_of (source, old)->behaviour, data_of (source, old));
    }
}

void
mf_behaviours_copy_attached (MfSim *sim, const MfSim *source, const int *zones)
{
  copy_list (sim, &sim->behaviours.running, &source->behaviours.running, NULL);
  copy_list (sim, &sim->behaviours.fresh, &source->behaviours.fresh, NULL);
  copy_list (sim, &sim->behaviours.zone_rules, &source->behaviours.zone_rules, zones);
}

MfBool
mf_sim_attach (MfSim *sim, MfShapeId shape, int behaviour, const void *data)
{
  mf_return_val_if_fail (sim != NULL && is_registered (sim, behaviour), false);

  uint32_t slot = mf_population_find (&sim->population, shape);
  if (slot != MF_NO_SLOT)
    append (sim, &sim->behaviours.fresh, entry_for (sim, slot), behaviour, data);
  return slot != MF_NO_SLOT;
}

void
mf_sim_attach_to_zone (MfSim *sim, int zone, int behaviour, const void *data)
{
  mf_return_if_fail (mf_sim_is_spawn_zone (sim, zone) && is_registered (sim, behaviour));

  append (sim, &sim->behaviours.zone_rules, (MfBirthEntry){ .slot = zone }, behaviour, data);
}

void
mf_behaviours_attach_at_birth (MfSim *sim, uint32_t slot)
{
  const MfAttachments *rules = &sim->behaviours.zone_rules;

  for (uint32_t i = 0; i < rules->entries.count; i++)
    {
      const MfBirthEntry *rule = &rules->entries.items[i];

      if (rule->slot == mf_population_at (&sim->population, slot)->zone)
        append (sim, &sim->behaviours.fresh, entry_for (sim, slot), header_of (rules, rule)->behaviour,
                data_of (rules, rule));
    }
}

static void
keep_if_attached (MfSim *sim, const MfAttachments *list, const MfBirthEntry *entry)
{
  const MfRecord *record = mf_population_at (&sim->population, entry->slot);
  int behaviour = header_of (list, entry)->behaviour;

  if (behaviour != DETACHED && (record->flags & MF_RECORD_ALIVE) && record->serial == entry->serial)
    append (sim, &sim->behaviours.spare, *entry, behaviour, data_of (list, entry));
}

/* Merges the fresh attachments into the running ones, by birth and then by when they were attached, and drops those
 * that have ended. */
static void
tidy (MfSim *sim)
{
  MfBehaviours *behaviours = &sim->behaviours;
  const MfBirthList *running = &behaviours->running.entries;
  MfBirthList *fresh = &behaviours->fresh.entries;

  mf_birth_list_sort (&sim->memory, fresh, &behaviours->spare.entries);
  empty_list (&behaviours->spare);
  for (uint32_t older = 0, newer = 0; older < running->count || newer < fresh->count;)
    {
      if (newer == fresh->count
          || (older < running->count && running->items[older].serial <= fresh->items[newer].serial))
        keep_if_attached (sim, &behaviours->running, &running->items[older++]);
      else
        keep_if_attached (sim, &behaviours->fresh, &fresh->items[newer++]);
    }
  mf_array_swap (&behaviours->running, &behaviours->spare);
  empty_list (&behaviours->fresh);
}

void
mf_behaviours_run (MfSim *sim)
{
  const MfAttachments *running = &sim->behaviours.running;

  if (running->entries.count == 0 && sim->behaviours.fresh.entries.count == 0)
    return;

  tidy (sim);
  for (uint32_t i = 0; i < running->entries.count; i++)
    {
      const MfBirthEntry *entry = &running->entries.items[i];
      MfBehaviour behaviour = sim->behaviours.registered.items[header_of (running, entry)->behaviour];

      if (mf_population_at (&sim->population, entry->slot)->birth_tick < sim->tick
          && !behaviour.func (sim, mf_population_id (&sim->population, entry->slot), data_of (running, entry),
                              behaviour.user_data))
        header_of (running, entry)->behaviour = DETACHED;
    }
}

/* A behaviour that an archive names, and what it is called here, or -1. */
typedef struct
{
  const char *name;
  int number;
} StoredBehaviour;

typedef MF_ARRAY (StoredBehaviour) StoredBehaviours;

static void
archive_names (MfSim *sim, MfArchive *archive, StoredBehaviours *names)
{
  const MfBehaviours *behaviours = &sim->behaviours;
  uint32_t count = mf_archive_count (archive, behaviours->registered.count, 8);

  for (uint32_t i = 0; i < count; i++)
    {
      MfBehaviour stored = archive->reading ? (MfBehaviour){ 0 } : behaviours->registered.items[i];

      stored.name = mf_archive_text (archive, stored.name, &sim->texts);
      mf_archive_u32 (archive, &stored.data_size);
      if (!mf_archive_expect (archive, stored.name != NULL) || stored.name == NULL)
        return;

      int number = find_registered (behaviours, stored.name);
      if (number >= 0 && behaviours->registered.items[number].data_size != stored.data_size)
        number = -1;
      mf_archive_expect (archive, mf_array_add (archive->memory, names, (StoredBehaviour){ stored.name, number }));
    }
}

static bool
is_place_for (const MfSim *sim, const MfAttachments *list, uint32_t slot)
{
  if (list == &sim->behaviours.zone_rules)
    return mf_sim_is_spawn_zone (sim, (int) slot);
  return slot < sim->population.records.count && (mf_population_at (&sim->population, slot)->flags & MF_RECORD_ALIVE);
}

static const char *
archive_list (MfSim *sim, MfArchive *archive, MfAttachments *list, const StoredBehaviours *names)
{
  uint32_t count = mf_archive_count (archive, list->entries.count, 8);

  for (uint32_t i = 0; i < count; i++)
    {
      MfBirthEntry entry = archive->reading ? (MfBirthEntry){ 0 } : list->entries.items[i];
      int stored = mf_archive_int (archive, archive->reading ? 0 : header_of (list, &entry)->behaviour, 0,
                                   (int) names->count - 1);

      mf_archive_u32 (archive, &entry.slot);
      if (!mf_archive_expect (archive, is_place_for (sim, list, entry.slot)) || (uint32_t) stored >= names->count)
        return NULL;

      int behaviour = names->items[stored].number;
      if (!mf_archive_expect (archive, behaviour >= 0))
        return names->items[stored].name;
      if (archive->reading && list != &sim->behaviours.zone_rules)
        entry = entry_for (sim, entry.slot);

      void *data = archive->reading ? append (sim, list, entry, behaviour, NULL) : data_of (list, &entry);
      if (data == NULL)
        return NULL;
      mf_archive_bytes (archive, data, sim->behaviours.registered.items[behaviour].data_size);
    }
  return NULL;
}

const char *
mf_behaviours_archive (MfSim *sim, MfArchive *archive)
{
  MfBehaviours *behaviours = &sim->behaviours;

  archive->part = "behaviours";
  tidy (sim);
  if (archive->reading)
    empty_list (&behaviours->zone_rules);

  /* A game that has attached nothing has the same state, and so the same hash, as the editor's preview. */
  if (!mf_archive_boolean (archive, behaviours->running.entries.count + behaviours->zone_rules.entries.count > 0))
    return NULL;

  StoredBehaviours names = { 0 };
  archive_names (sim, archive, &names);

  const char *missing = archive_list (sim, archive, &behaviours->zone_rules, &names);
  if (missing == NULL)
    missing = archive_list (sim, archive, &behaviours->running, &names);
  mf_memory_free (archive->memory, names.items);
  return missing;
}
