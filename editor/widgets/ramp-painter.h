/* Where a ramp's keys lie in a widget, and its picture. Progress runs the way that text does. */

#pragma once

#include "widgets/ramp.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_RAMP_KEY_SIZE 12

typedef struct
{
  GtkWidget *widget;
  gboolean is_gradient;
  double top; /* a curve's number at the upper edge */
} MayflyRampPlot;

int mayfly_ramp_plot_get_height (const MayflyRampPlot *self);

/* The middle of a key's handle. */
graphene_point_t mayfly_ramp_plot_locate (const MayflyRampPlot *self, MayflyRampKey key);

/* @key with the progress of @point and, on a curve, its number: both round, and within the plot. */
MayflyRampKey mayfly_ramp_plot_place (const MayflyRampPlot *self, MayflyRampKey key, graphene_point_t point);

/* A round step of a curve's number, of a pixel or two. */
double mayfly_ramp_plot_get_step (const MayflyRampPlot *self);

void mayfly_ramp_plot_paint (const MayflyRampPlot *self, const MayflyRamp *ramp, GtkSnapshot *snapshot);

/* Fills a gradient's handle with its colour. */
void mayfly_ramp_plot_paint_key (const MayflyRampPlot *self, MayflyRampKey key, GtkSnapshot *snapshot);

G_END_DECLS
