/* What is done to the population as a whole. */

#include "sim/shapes/population.h"

void
mf_population_empty (MfPopulation *population)
{
  population->records.count = 0;
  population->free_slot = MF_NO_SLOT;
  population->living.count = 0;
  population->counts = (MfCounts){ 0 };
  population->replaced.count = 0;
  population->aged.count = 0;
}

bool
mf_population_reserve (MfPopulation *population, uint32_t count)
{
  MfMemory *memory = population->memory;

  if (!mf_array_reserve (memory, &population->records, count) || !mf_array_reserve (memory, &population->living, count)
      || !mf_array_reserve (memory, &population->replaced, population->records.capacity / 64 + 1)
      || !mf_array_reserve (memory, &population->aged, population->records.capacity / 64 + 1))
    return false;
  population->reserved = MIN (population->records.capacity, population->living.capacity);
  return true;
}

bool
mf_population_make_slots (MfPopulation *population, uint32_t count)
{
  if (!mf_population_reserve (population, count))
    return false;
  population->records.count = count;
  return mf_bit_set_extend (population->memory, &population->replaced, count)
         && mf_bit_set_extend (population->memory, &population->aged, count);
}

void
mf_population_list (const MfPopulation *population, MfMemory *memory, MfBirthList *list)
{
  MfBirthList spare = { 0 };

  list->count = 0;
  if (!mf_array_reserve (memory, list, population->counts.population))
    return;
  for (uint32_t slot = 0; slot < population->records.count; slot++)
    if (mf_population_at (population, slot)->flags & MF_RECORD_ALIVE)
      mf_array_add (memory, list, (MfBirthEntry){ mf_population_at (population, slot)->serial, slot });
  mf_birth_list_sort (memory, list, &spare);
  mf_memory_free (memory, spare.items);
}

uint32_t
mf_population_find_focal (const MfPopulation *population, uint32_t slot)
{
  const MfRecord *record = mf_population_at (population, slot);

  if (record->satellite == 0 || (record->flags & MF_RECORD_ESCAPED))
    return MF_NO_SLOT;
  while (mf_population_at (population, slot)->satellite != 0)
    slot = mf_population_at (population, slot)->previous;
  return slot;
}
