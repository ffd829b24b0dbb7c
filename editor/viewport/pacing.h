/* Decides when a picture must be a draft or leave shapes out, from what pictures have been costing.
 * Times are in microseconds. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Start with zeros. */
typedef struct
{
  gint64 costs[2];      /* of the last two full pictures */
  guint32 shapes;       /* in the last of those */
  gint64 draft_cost;    /* of the last draft */
  double shape_cost;    /* of one shape in the last picture */
  gint64 last_end;      /* of any picture */
  guint streak;         /* pictures that have followed each other closely */
  double mean_interval; /* between those */
} MayflyPacing;

/* A canvas that has drawn nothing for this long is still. */
#define MAYFLY_PACING_STILL (200 * G_TIME_SPAN_MILLISECOND)

/* Returns: how many times to halve @shapes, so that drawing the rest does not freeze the window */
guint mayfly_pacing_get_thinning (const MayflyPacing *self, guint32 shapes);

gboolean mayfly_pacing_needs_draft (const MayflyPacing *self, gint64 now, guint32 shapes);
void mayfly_pacing_record (MayflyPacing *self, gint64 start, gint64 end, guint32 shapes, gboolean draft);

/* Whether a still draft can be drawn again in full without holding up the window. */
gboolean mayfly_pacing_can_refine (const MayflyPacing *self);

/* Returns: pictures a second, or 0 while still */
double mayfly_pacing_get_rate (const MayflyPacing *self, gint64 now);

G_END_DECLS
