/* A curve or a gradient: keys in order of progress, joined by straight lines, and level past either end. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define MAYFLY_RAMP_MOST_KEYS 16

typedef struct
{
  double progress; /* 0 to 1 */
  double value[3]; /* a number is the first; a colour is all three, from 0 to 1 */
} MayflyRampKey;

typedef struct
{
  guint count;
  MayflyRampKey keys[MAYFLY_RAMP_MOST_KEYS];
} MayflyRamp;

/* The key that would lie on the ramp at @progress. At a step the later key holds. Without keys its values are 1. */
MayflyRampKey mayfly_ramp_sample (const MayflyRamp *self, double progress);

/* The largest number, or 1 without keys. */
double mayfly_ramp_get_peak (const MayflyRamp *self);

gboolean mayfly_ramp_equal (const MayflyRamp *self, const MayflyRamp *other);

/* Puts @key after those of no greater progress. Returns its place, or -1 if the ramp is full. */
int mayfly_ramp_insert (MayflyRamp *self, MayflyRampKey key);

/* Adds a key that changes nothing, in the wider of the gaps beside that at @index. Returns as the above. */
int mayfly_ramp_insert_beside (MayflyRamp *self, guint index);

/* The last key is never removed. Returns whether this one was. */
gboolean mayfly_ramp_remove (MayflyRamp *self, guint index);

/* Gives a key another progress, and returns its new place. It passes a neighbour only once it is beyond it. */
guint mayfly_ramp_move (MayflyRamp *self, guint index, double progress);

G_END_DECLS
