/* The flight of one shape within a tick, and its contacts. */

#include "sim/volumes/body.h"

#include "math/transform.h"
#include "sim/kernels/kernels.h"

#include <math.h>

/* A part of a vector this small, beside the whole, is rounding. */
#define NEGLIGIBLE 1e-6

void
mf_body_fly (const MfBody *body, double time, double *position, double *velocity)
{
  MfSlowing slowing = mf_one_shape_slowing ((float) (body->drag * time));

  for (int axis = 0; axis < 3; axis++)
    {
      double gained = body->acceleration[axis] * time;

      position[axis] = body->position[axis] + (body->velocity[axis] * slowing.coast + gained / 2 * slowing.push) * time;
      velocity[axis] = body->velocity[axis] * slowing.decay + gained * slowing.coast;
    }
}

void
mf_body_aim (MfBody *body, const float *way)
{
  MfSlowing slowing = mf_one_shape_slowing ((float) body->drag);

  for (int axis = 0; axis < 3; axis++)
    body->velocity[axis] = (way[axis] - body->acceleration[axis] / 2 * slowing.push) / slowing.coast;
}

void
mf_body_remove_contact (MfBody *body, uint32_t place)
{
  memmove (&body->contacts[place], &body->contacts[place + 1], (--body->contact_count - place) * sizeof (MfContact));
}

void
mf_body_add_contact (MfBody *body, MfContact contact)
{
  for (uint32_t place = body->contact_count; place-- > 0;)
    if (body->contacts[place].barrier == contact.barrier)
      mf_body_remove_contact (body, place);
  if (body->contact_count == MF_MOST_CONTACTS)
    mf_body_remove_contact (body, 0);
  body->contacts[body->contact_count++] = contact;
}

static double
tolerance_of (const double *vector)
{
  return NEGLIGIBLE * sqrt (mf_dot (vector, vector));
}

/* Takes @candidate in place of @best if it leads into no contact and keeps more of the vector. */
static void
consider (const MfBody *body, const double *candidate, double tolerance, double *best)
{
  for (uint32_t i = 0; i < body->contact_count; i++)
    if (mf_dot (candidate, body->contacts[i].normal) < -tolerance)
      return;
  if (mf_dot (candidate, candidate) > MAX (mf_dot (best, best), tolerance * tolerance))
    memcpy (best, candidate, 3 * sizeof *best);
}

/* The nearest vector that is allowed: itself, along one surface, along the crease of two, or none. */
static void
constrain (const MfBody *body, double *vector)
{
  double tolerance = tolerance_of (vector);
  double best[3] = { 0 }, along[3];
  bool leads_in = false;

  for (uint32_t i = 0; i < body->contact_count; i++)
    {
      const double *normal = body->contacts[i].normal;

      leads_in |= mf_dot (vector, normal) < 0;
      for (int axis = 0; axis < 3; axis++)
        along[axis] = vector[axis] - normal[axis] * mf_dot (vector, normal);
      if (mf_dot (vector, normal) < 0)
        consider (body, along, tolerance, best);

      for (uint32_t other = 0; other < i; other++)
        {
          double crease[3];

          mf_cross (normal, body->contacts[other].normal, crease);
          mf_normalize (crease);
          for (int axis = 0; axis < 3; axis++)
            along[axis] = crease[axis] * mf_dot (vector, crease);
          consider (body, along, tolerance, best);
        }
    }
  if (leads_in)
    memcpy (vector, best, sizeof best);
}

static void
drop_contacts_left (MfBody *body, const double *vector, double tolerance)
{
  for (uint32_t place = body->contact_count; place-- > 0;)
    if (mf_dot (vector, body->contacts[place].normal) > tolerance)
      mf_body_remove_contact (body, place);
}

void
mf_body_obey_contacts (MfBody *body)
{
  double tolerance = tolerance_of (body->velocity) + tolerance_of (body->free_acceleration);

  constrain (body, body->velocity);
  drop_contacts_left (body, body->velocity, tolerance);

  memcpy (body->acceleration, body->free_acceleration, sizeof body->acceleration);
  constrain (body, body->acceleration);
  drop_contacts_left (body, body->acceleration, tolerance_of (body->free_acceleration));
}
