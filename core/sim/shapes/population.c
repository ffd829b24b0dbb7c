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

void
mf_population_free (MfPopulation *population)
{
  mf_array_free (&population->records);
  mf_array_free (&population->living);
  mf_array_free (&population->origins);
  mf_array_free (&population->tags);
  mf_array_free (&population->replaced);
  mf_array_free (&population->aged);
}

gsize
mf_population_memory (const MfPopulation *population)
{
  return mf_array_bytes (&population->records) + mf_array_bytes (&population->living)
         + mf_array_bytes (&population->origins) + mf_array_bytes (&population->tags)
         + mf_array_bytes (&population->replaced) + mf_array_bytes (&population->aged);
}

void
mf_population_make_slots (MfPopulation *population, guint32 count)
{
  mf_array_reserve (&population->records, count);
  population->records.count = count;
  mf_bit_set_extend (&population->replaced, count);
  mf_bit_set_extend (&population->aged, count);
}

void
mf_population_list (const MfPopulation *population, MfBirthList *list)
{
  MfBirthList spare = { 0 };

  list->count = 0;
  mf_array_reserve (list, population->counts.population);
  for (guint32 slot = 0; slot < population->records.count; slot++)
    if (mf_population_at (population, slot)->flags & MF_RECORD_ALIVE)
      *mf_array_push (list) = (MfBirthEntry){ mf_population_at (population, slot)->serial, slot };
  mf_birth_list_sort (list, &spare);
  mf_array_free (&spare);
}

guint32
mf_population_find_focal (const MfPopulation *population, guint32 slot)
{
  const MfRecord *record = mf_population_at (population, slot);

  if (record->satellite == 0 || (record->flags & MF_RECORD_ESCAPED))
    return MF_NO_SLOT;
  while (mf_population_at (population, slot)->satellite != 0)
    slot = mf_population_at (population, slot)->previous;
  return slot;
}
