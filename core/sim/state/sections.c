/* The state of features. Each that a level uses has a section: its name, its size, and what its function passes. */

#include "sim/state/state.h"

#include <mayfly/tools/table.h>

typedef void (*SectionFunc) (MfSim *sim, MfArchive *archive);

/* NULL for a feature whose shapes can be drawn again from their keys and frames alone. */
static SectionFunc
find_section_func (MfFeature feature)
{
  switch (feature)
    {
    case MF_FEATURE_WAVES:
      return mf_waves_archive;
    case MF_FEATURE_LIMITS:
      return mf_limits_archive;
    case MF_FEATURE_COUNTS:
      return mf_cues_archive_counts;
    case MF_FEATURE_OFFSPRING:
      return mf_offspring_archive;
    case MF_FEATURE_CARRIED:
      return mf_carriers_archive;
    case MF_FEATURE_BARRIERS:
      return mf_barriers_archive;
    case MF_FEATURE_INSTANCES:
    case MF_FEATURE_ROUTES:
    case MF_FEATURE_FORCES:
    case MF_FEATURE_OVER_LIFE:
    case MF_FEATURE_ORIENTATION:
    case MF_FEATURE_ROUND_ZONES:
    case MF_FEATURE_EXACT_EMISSION:
    case MF_FEATURE_LOOKS:
    case MF_FEATURE_NONE:
    case MF_N_FEATURES:
      break;
    }
  return NULL;
}

static void
archive_section (MfSim *sim, MfArchive *archive, const char *name, SectionFunc func)
{
  const char *stored = mf_archive_text (archive, name, &sim->texts);
  uint64_t size = 0;

  if (!mf_archive_expect (archive, stored != NULL && strcmp (stored, name) == 0))
    return;
  archive->part = name;
  mf_archive_u64 (archive, &size);

  size_t start = archive->used;
  if (func != NULL)
    func (sim, archive);

  uint64_t passed = archive->used - start;
  if (archive->reading)
    mf_archive_expect (archive, passed == size);
  else if (!archive->memory->exhausted)
    memcpy (archive->data + start - sizeof passed, &passed, sizeof passed);
}

void
mf_state_archive_sections (MfSim *sim, MfArchive *archive)
{
  if (archive->fault != NULL)
    return;

  archive->part = "features";
  if (sim->recipes.keeps_frames)
    archive_section (sim, archive, "frames", mf_origins_archive_frames);
  for (MfFeature feature = MF_FEATURE_NONE + 1; feature < MF_N_FEATURES; feature++)
    if (mf_sim_has (sim, feature))
      archive_section (sim, archive, mf_feature_get_name (feature), find_section_func (feature));
}
