/* Reads the waves that the chart shows, and converts between a zone's clock and the run's. */

#include "panels/timeline/wave-rows.h"

#include "document/compiled.h"
#include "document/json-edit.h"

guint
mayfly_get_most_waves (void)
{
  return (guint) mf_field_find (mf_node_field (), "waves")->max;
}

static double
read_member (JsonNode *wave, const char *key)
{
  const MfField *field = mf_field_find (mf_field_find (mf_node_field (), "waves")->item, key);
  MfValue value;

  return mf_field_read (field, mf_field_get_member (field, wave), &value) || !(field->flags & MF_FIELD_OPTIONAL)
             ? value.numbers[0]
             : 0;
}

static GArray *
read_waves (MayflyDocument *document, MayflyKey zone)
{
  JsonArray *list = mayfly_json_get_array (mayfly_document_get (document, zone, ""), "waves");
  GArray *waves = g_array_new (FALSE, FALSE, sizeof (MfWave));

  for (guint i = 0; list != NULL && i < MIN (json_array_get_length (list), mayfly_get_most_waves ()); i++)
    {
      JsonNode *json = json_array_get_element (list, i);
      MfWave wave = {
        .at = read_member (json, "at"),
        .over = read_member (json, "over"),
        .every = read_member (json, "every"),
        .count = (guint32) read_member (json, "count"),
        .times = (guint32) read_member (json, "times"),
        .more = (gint32) read_member (json, "more"),
      };

      g_array_append_val (waves, wave);
    }
  return waves;
}

static void
fill_row (MayflyWaveRow *row, MayflyDocument *document, const MfHistory *history)
{
  int node = history != NULL ? mayfly_document_get_node_number (document, history->level, row->zone) : MF_NO_NODE;
  gboolean recorded = node != MF_NO_NODE && mf_level_get_definition (history->level)->extras[node]->waves.count > 0;

  row->waves = read_waves (document, row->zone);
  row->clock_runs = g_array_new (FALSE, FALSE, sizeof (MfClockRun));
  row->tick_rate = recorded ? mf_level_get_tick_rate (history->level) : 1;
  if (!recorded)
    g_array_append_vals (row->clock_runs, &(MfClockRun){ node, 0, MF_TICK_MAX, 0 }, 1);

  for (guint i = 0; recorded && i < history->clock_run_count; i++)
    if (history->clock_runs[i].node == node)
      {
        MfClockRun run = history->clock_runs[i];

        run.end = run.end == history->last_tick ? MF_TICK_MAX : run.end;
        g_array_append_val (row->clock_runs, run);
      }
}

void
mayfly_wave_rows_clear (MayflyWaveRows *self)
{
  for (int i = 0; i < self->count; i++)
    {
      g_array_unref (self->rows[i].waves);
      g_array_unref (self->rows[i].clock_runs);
    }
  *self = (MayflyWaveRows){ 0 };
}

void
mayfly_wave_rows_update (MayflyWaveRows *self, MayflySelection *selection, const MfHistory *history)
{
  MayflyDocument *document = mayfly_selection_get_document (selection);
  const MfLevelDefinition *level = mf_level_get_definition (mayfly_document_get_level (document));
  MayflyKey selected = mayfly_selection_get_primary (selection);
  gboolean selected_waits = MF_TYPE_BIT (mayfly_document_get_node_type (document, selected)) & MF_TYPES_SPAWN_ZONE;

  mayfly_wave_rows_clear (self);
  for (int node = 0; level->features & MF_FEATURE_BIT (MF_FEATURE_WAVES) && node < level->node_count
                     && self->count < MAYFLY_MAX_WAVE_ROWS;
       node++)
    if (level->extras[node]->waves.count > 0)
      {
        self->rows[self->count].zone = mayfly_document_get_node_key (document, NULL, node);
        selected_waits = selected_waits && self->rows[self->count].zone != selected;
        self->count++;
      }

  self->filled_count = self->count;
  /* On top, where it takes its room from the plot and moves no other row. */
  if (selected_waits)
    {
      memmove (self->rows + 1, self->rows, self->count++ * sizeof *self->rows);
      self->rows[0].zone = selected;
    }
  for (int i = 0; i < self->count; i++)
    fill_row (&self->rows[i], document, history);
}

/* The last run that starts by @ticks, of the clock or else of the level; the first if none does; NULL if there is none.
 */
static const MfClockRun *
find_run (const MayflyWaveRow *self, double ticks, gboolean of_clock)
{
  const MfClockRun *runs = (const MfClockRun *) self->clock_runs->data;
  guint low = 0, high = self->clock_runs->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      *((double) (of_clock ? runs[middle].clock : runs[middle].start) <= ticks ? &low : &high) = middle;
    }
  return high > 0 ? &runs[low] : NULL;
}

double
mayfly_wave_row_get_time (const MayflyWaveRow *self, double clock, gboolean *reached)
{
  const MfClockRun *run = find_run (self, clock * self->tick_rate, TRUE);
  double time = clock + (run != NULL ? (double) (run->start - run->clock) / self->tick_rate : 0);

  if (reached != NULL)
    *reached = run != NULL && time * self->tick_rate <= (double) run->end;
  return time;
}

double
mayfly_wave_row_get_clock (const MayflyWaveRow *self, double time)
{
  const MfClockRun *run = find_run (self, time * self->tick_rate, FALSE);

  if (run == NULL)
    return MAX (time, 0);
  if (run != &g_array_index (self->clock_runs, MfClockRun, self->clock_runs->len - 1))
    time = MIN (time, (double) run->end / self->tick_rate);
  return MAX (time - (double) (run->start - run->clock) / self->tick_rate, 0);
}

guint32
mayfly_wave_get_count (const MfWave *wave, guint64 repeat)
{
  return (guint32) CLAMP (wave->count + (double) repeat * wave->more, 0,
                          mf_field_find (mf_node_field (), "waves/0/count")->max);
}
