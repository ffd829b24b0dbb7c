/* The zones whose waves the chart shows. Waves are read from the document, so that a dragged bar keeps up with the
 * pointer; when a zone's clock runs is read from the history. */

#pragma once

#include <mayfly/mayfly-tools.h>

#include "document/selection.h"

G_BEGIN_DECLS

#define MAYFLY_MAX_WAVE_ROWS 4

typedef struct
{
  MayflyKey zone;
  GArray *waves;      /* of MfWave, by their place in the document */
  GArray *clock_runs; /* of MfClockRun; the last has no end if the history ends while it runs */
  double tick_rate;
} MayflyWaveRow;

typedef struct
{
  MayflyWaveRow rows[MAYFLY_MAX_WAVE_ROWS + 1];
  int count;
  int filled_count; /* without the row that a zone has only for being selected */
} MayflyWaveRows;

/* The first zones that have waves, and the selected one. @history may be NULL. */
void mayfly_wave_rows_update (MayflyWaveRows *self, MayflySelection *selection, const MfHistory *history);
void mayfly_wave_rows_clear (MayflyWaveRows *self);

/* From seconds on the zone's clock to seconds of the run, and back. A reading that the clock does not get to is placed
 * as if it had run on, and is not @reached, which may be NULL. */
double mayfly_wave_row_get_time (const MayflyWaveRow *self, double clock, gboolean *reached);
double mayfly_wave_row_get_clock (const MayflyWaveRow *self, double time);

/* That a zone may have. */
guint mayfly_get_most_waves (void);

/* The spawns of one repeat, counted from 0. */
guint32 mayfly_wave_get_count (const MfWave *wave, guint64 repeat);

G_END_DECLS
