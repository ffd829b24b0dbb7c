/* Waves as bars below the plot: where they lie, how they look, and what dragging and double-clicking do to them. */

#include "config.h"

#include <glib/gi18n.h>

#include "document/compiled.h"
#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/timeline/painter.h"
#include "panels/timeline/time-text.h"
#include "widgets/number-text.h"

#define ROW_HEIGHT MAYFLY_CHART_WAVE_ROW_HEIGHT
#define MOST_REPEATS 2000 /* in a row */

/* In pixels. */
#define LEAST_BAR_WIDTH 8
#define LEAST_REPEAT_SPACING 3
#define END_GRIP 4
#define DRAG_SLACK 2
#define SNAP 8

/* Where they lie */

const MayflyWaveRow *
mayfly_chart_find_wave_row (MayflyChart *self, double y)
{
  double place = (y - mayfly_chart_get_plot_bottom (self) - 2) / ROW_HEIGHT;

  return place >= 0 && place < self->waves.count ? &self->waves.rows[(int) place] : NULL;
}

static void
add_bar (MayflyChart *self, GArray *bars, const MayflyWaveRow *row, guint index, guint64 repeat)
{
  MayflyWaveBar bar = { row->zone, index, g_array_index (row->waves, MfWave, index), repeat };
  double start = bar.wave.at + (double) repeat * bar.wave.every;

  bar.left = round (mayfly_chart_get_x (self, mayfly_wave_row_get_time (row, start, &bar.reached)));
  bar.right = round (mayfly_chart_get_x (self, mayfly_wave_row_get_time (row, start + bar.wave.over, NULL)));
  bar.right = MAX (bar.right, bar.left + LEAST_BAR_WIDTH);
  if (bar.right >= 0 && bar.left <= gtk_widget_get_width (GTK_WIDGET (self)))
    g_array_append_val (bars, bar);
}

static double
seconds_in (MayflyChart *self, double pixels)
{
  return mayfly_chart_get_time (self, pixels) - mayfly_chart_get_time (self, 0);
}

GArray *
mayfly_chart_list_wave_bars (MayflyChart *self, const MayflyWaveRow *row)
{
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (MayflyWaveBar));
  double from = mayfly_wave_row_get_clock (row, mayfly_chart_get_time (self, -LEAST_BAR_WIDTH));
  double to = mayfly_wave_row_get_clock (row, mayfly_chart_get_time (self, gtk_widget_get_width (GTK_WIDGET (self))));
  int budget = MOST_REPEATS;

  for (guint i = 0; i < row->waves->len; i++)
    {
      const MfWave *wave = &g_array_index (row->waves, MfWave, i);

      if (wave->every <= 0)
        continue;

      /* Of repeats that lie too close to tell apart, only some are shown. */
      double first = MAX (floor ((from - wave->at - wave->over) / wave->every), 1);
      double last = MIN ((to - wave->at) / wave->every, wave->times > 0 ? wave->times - 1.0 : 1e15);
      double step = ceil (seconds_in (self, LEAST_REPEAT_SPACING) / wave->every);

      for (int shown = 0; first + shown * step <= last && budget > 0; shown++, budget--)
        add_bar (self, bars, row, i, (guint64) (first + shown * step));
    }
  for (guint i = 0; i < row->waves->len; i++)
    add_bar (self, bars, row, i, 0);
  return bars;
}

gboolean
mayfly_chart_find_wave_bar (MayflyChart *self, double x, double y, MayflyWaveBar *bar, MayflyWaveGrip *grip)
{
  const MayflyWaveRow *row = mayfly_chart_find_wave_row (self, y);
  g_autoptr (GArray) bars = row != NULL ? mayfly_chart_list_wave_bars (self, row) : NULL;

  for (guint i = bars != NULL ? bars->len : 0; i-- > 0;)
    {
      *bar = g_array_index (bars, MayflyWaveBar, i);

      /* A narrow bar has its ends outside it, and is all middle. */
      double inside = bar->right - bar->left > 4 * END_GRIP ? END_GRIP : 0;

      if (x < bar->left - END_GRIP || x > bar->right + END_GRIP)
        continue;
      *grip = x > bar->right - inside                                            ? MAYFLY_WAVE_END
              : x < bar->left + inside && bar->repeat == 0 && bar->wave.over > 0 ? MAYFLY_WAVE_START
                                                                                 : MAYFLY_WAVE_MIDDLE;
      return TRUE;
    }
  return FALSE;
}

/* Editing */

static double
snap (MayflyChart *self, double seconds)
{
  return mayfly_number_snap (seconds, mayfly_number_round_step (seconds_in (self, SNAP)));
}

static void
set_member (MayflyChart *self, MayflyKey zone, guint index, const char *member, double value)
{
  g_autofree char *path = g_strdup_printf ("waves/%u/%s", index, member);

  /* Sums of decimals are not quite decimals. */
  mayfly_document_set_number (self->document, zone, path, mayfly_number_snap (value, 1e-6));
}

/* It takes after the zone's last wave, as the next of a series usually does. */
void
mayfly_chart_add_wave (MayflyChart *self, const MayflyWaveRow *row, double x)
{
  MayflyKey zone = row->zone;
  guint index = row->waves->len;
  MfWave model = index > 0 ? g_array_index (row->waves, MfWave, index - 1) : (MfWave){ .count = 10, .over = 4 };
  double at = snap (self, mayfly_wave_row_get_clock (row, mayfly_chart_get_time (self, x)));

  if (index == mayfly_get_most_waves ())
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  mayfly_document_flush (self->document);
  mayfly_document_begin_group (self->document, _ ("Add Wave"));
  mayfly_document_list_insert (self->document, zone, "waves", -1, mayfly_json_new_object ());
  set_member (self, zone, index, "at", at);
  set_member (self, zone, index, "count", model.count);
  set_member (self, zone, index, "over", model.over);
  mayfly_document_end_group (self->document);
  mayfly_selection_select (self->selection, zone);
}

void
mayfly_chart_drag_wave (MayflyChart *self, double offset)
{
  const MayflyWaveBar *bar = &self->held_bar;
  const MfWave *wave = &bar->wave;
  double shift = seconds_in (self, offset), end = wave->at + wave->over;

  if (!self->bar_moved && fabs (offset) <= DRAG_SLACK)
    return;
  if (!self->bar_moved)
    mayfly_document_begin_transaction (self->document, _ ("Change Wave"));
  self->bar_moved = TRUE;

  mayfly_document_begin_group (self->document, NULL);
  if (self->held_grip == MAYFLY_WAVE_END)
    set_member (self, bar->zone, bar->index, "over", snap (self, wave->over + shift));
  else if (self->held_grip == MAYFLY_WAVE_START)
    {
      double at = CLAMP (snap (self, wave->at + shift), 0, end);

      set_member (self, bar->zone, bar->index, "at", at);
      set_member (self, bar->zone, bar->index, "over", end - at);
    }
  else if (bar->repeat > 0)
    {
      double step = mayfly_number_round_step (seconds_in (self, SNAP) / (double) bar->repeat);

      set_member (self, bar->zone, bar->index, "every",
                  MAX (mayfly_number_snap (wave->every + shift / (double) bar->repeat, step), MAX (step, 1e-3)));
    }
  else
    set_member (self, bar->zone, bar->index, "at", snap (self, wave->at + shift));
  mayfly_document_end_group (self->document);
}

void
mayfly_chart_drop_wave (MayflyChart *self, gboolean keep)
{
  if (self->drag != MAYFLY_CHART_EDITING_WAVE)
    return;

  self->drag = MAYFLY_CHART_IDLE;
  if (self->bar_moved && keep)
    mayfly_document_commit_transaction (self->document);
  else if (self->bar_moved)
    mayfly_document_cancel_transaction (self->document);
}

/* How they look */

static void
paint_bar (Painter *painter, const MayflyWaveBar *bar, MfColor color, double top)
{
  g_autofree char *count = mayfly_count_format (mayfly_wave_get_count (&bar->wave, bar->repeat));
  double strength = (bar->repeat == 0 ? 1 : 0.55) * (bar->reached ? 1 : 0.4), bottom = top + ROW_HEIGHT - 3;
  double left = MAX (bar->left, 0), right = MIN (bar->right, painter->width);

  use_theme_color (painter, "view_bg_color", 1);
  fill (painter, bar->left - 1, top, bar->right + 1, bottom);
  use_color (painter, color, 0.5 * strength);
  fill (painter, bar->left, top, bar->right, bottom);
  use_color (painter, color, strength);
  fill (painter, bar->left, top, bar->left + 2, bottom);
  fill (painter, bar->right - 2, top, bar->right, bottom);

  use_ink (painter, bar->reached ? 1 : 0.5f);
  if (measure_text (painter, count) + 6 <= right - left)
    write_text (painter, count, (left + right) / 2, (top + bottom) / 2, 0.5, FALSE);
  else if (bar->repeat == 0)
    write_text (painter, count, right + 3, (top + bottom) / 2, 0, FALSE);
}

static void
paint_row (Painter *painter, const MayflyWaveRow *row, double top)
{
  MayflyChart *chart = painter->chart;
  g_autoptr (GArray) bars = mayfly_chart_list_wave_bars (chart, row);
  MfColor color = mayfly_palette_numbered_color (mayfly_document_get_node_number (chart->document, NULL, row->zone));
  const char *name = mayfly_document_get_label (chart->document, row->zone);
  g_autofree char *hint = g_strdup_printf (_ ("Double-click to add a wave to %s"), name);

  use_ink (painter, mayfly_selection_contains (chart->selection, row->zone) ? 0.09f : 0.04f);
  fill (painter, 0, top, painter->width, top + ROW_HEIGHT - 3);
  for (guint i = 0; i < bars->len; i++)
    paint_bar (painter, &g_array_index (bars, MayflyWaveBar, i), color, top);

  use_ink (painter, 0.7f);
  write_text (painter, row->waves->len > 0 ? name : hint, painter->width - 14, top + (ROW_HEIGHT - 3) / 2.0, 1, FALSE);
}

void
mayfly_chart_paint_waves (Painter *painter)
{
  for (int i = 0; i < painter->chart->waves.count; i++)
    paint_row (painter, &painter->chart->waves.rows[i], painter->bottom + 3 + i * ROW_HEIGHT);
}
