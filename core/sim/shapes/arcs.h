/* The arcs of shapes that have touched a barrier. From then on a shape's travel is no longer drawn from its key. */

#pragma once

#include "sim/storage/archive.h"

#define MF_MOST_CONTACTS 3

/* Time is in ticks. It is at `start` at the end of the tick in which it touched, and was at `before` a tick earlier. */
#define MF_COURSE_FIELDS(Real, Whole)                                                                                  \
  Whole epoch;                                                                                                         \
  Real start[3];                                                                                                       \
  Real velocity[3];                                                                                                    \
  Real half_acceleration[3];                                                                                           \
  Real drag;                                                                                                           \
  Real before[3];                                                                                                      \
  Real heading[3]; /* for when it is at rest */

typedef struct
{
  MF_COURSE_FIELDS (float, int32_t)
} MfCourse;

/* A surface that a shape lies on or leans against. */
typedef struct
{
  uint32_t barrier;
  double normal[3];
  double inset; /* how far below the true surface the barrier starts to hold points */
} MfContact;

typedef struct
{
  MfCourse course;
  float free_half_acceleration[3], free_drag; /* as they are without contacts */
  uint32_t hits;
  uint32_t contact_count;
  MfContact contacts[MF_MOST_CONTACTS];
} MfArc;

/* A course that a trail still runs along. */
typedef struct
{
  MfCourse course;
  uint32_t earlier; /* its place plus 1, or 0 */
} MfPastCourse;

typedef struct
{
  MfArc arc;
  uint32_t past;
  bool past_is_cut; /* courses that its trail needs were dropped */
} MfArcEntry;

typedef struct
{
  MF_ARRAY (MfArcEntry) by_slot; /* where the record's flag says so */
  MF_ARRAY (MfPastCourse) past;
  uint32_t free_past;
  MfBitSet sliding, resting; /* focal shapes that have contacts */
} MfArcs;

void mf_arcs_empty (MfArcs *arcs);
void mf_arcs_archive (MfSim *sim, MfArchive *archive);

/* NULL for a shape that has touched nothing. */
const MfArc *mf_arcs_find (const MfSim *sim, uint32_t slot);

/* Whether a shape slides or rests. Moving barriers deal with those without having to find them. */
bool mf_arcs_has_contacts (const MfSim *sim, uint32_t slot);

/* Gives a shape that has none an arc to fill in; NULL if memory has run out. */
MfArcEntry *mf_arcs_make_entry (MfSim *sim, uint32_t slot);

/* Puts a focal shape, and the satellites that orbit it, on a new arc. */
void mf_arcs_start (MfSim *sim, uint32_t focal, const MfArc *arc);

void mf_arcs_forget (MfSim *sim, uint32_t slot);

/* The course that a shape was on at the end of *@tick, or NULL for its first. If that is no longer kept, @tick is moved
 * on to the oldest that is. */
const MfCourse *mf_arcs_look_back (const MfSim *sim, uint32_t slot, int32_t *tick);
