/* A shape in the middle of a tick's bounces: how it flies, and how the surfaces that it lies on hold it. Time is in
 * ticks. */

#pragma once

#include "sim/shapes/arcs.h"

typedef struct
{
  double position[3]; /* always three floats */
  double velocity[3];
  double acceleration[3];
  double drag;

  double free_acceleration[3];
  double free_drag;
  uint32_t contact_count;
  MfContact contacts[MF_MOST_CONTACTS];
} MfBody;

/* Where it would be, and how fast, after @time. */
void mf_body_fly (const MfBody *body, double time, double *position, double *velocity);

/* Sets the velocity with which it goes a given @way in one tick. */
void mf_body_aim (MfBody *body, const float *way);

/* Replaces a contact with the same barrier, or if there are too many, the oldest. */
void mf_body_add_contact (MfBody *body, MfContact contact);
void mf_body_remove_contact (MfBody *body, uint32_t place);

/* Takes from its velocity and its acceleration what would lead into a contact, and drops those that it leaves. */
void mf_body_obey_contacts (MfBody *body);
