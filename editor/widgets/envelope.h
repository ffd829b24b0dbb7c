/* A life on one time axis: a graph from the shortest life that three ranges allow to the longest, and under it a slider
 * for each range, which starts where the longest of the one before it ends. */

#pragma once

#include "widgets/range-slider.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_ENVELOPE (mayfly_envelope_get_type ())
G_DECLARE_FINAL_TYPE (MayflyEnvelope, mayfly_envelope, MAYFLY, ENVELOPE, GtkWidget)

/* The graph's height, from 0 to 1, at @age of a life of these three durations. The @second line is dashed. */
typedef double (*MayflyEnvelopeFunc) (const double durations[3], double age, gboolean second, void *data);

typedef struct
{
  MayflyRange phases[3]; /* the seconds of growing, of adulthood and of dying */
  GdkRGBA colors[3];
  gboolean never_dies;
  gboolean has_second_line;
} MayflyEnvelopeLife;

/* @names are the phases'. */
GtkWidget *mayfly_envelope_new (const char *const names[3], MayflyEnvelopeFunc func, void *data);

/* The axis is fitted to it, once no slider is being dragged. */
void mayfly_envelope_set_life (MayflyEnvelope *self, const MayflyEnvelopeLife *life);

/* Its range and its signals are the caller's. */
MayflyRangeSlider *mayfly_envelope_get_slider (MayflyEnvelope *self, int phase);

G_END_DECLS
