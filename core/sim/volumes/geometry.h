/* A unit box, ball or cylinder put through a world matrix, and the exact tests of points and paths against it. */

#pragma once

#include "math/transform.h"

#include <mayfly/tools/definitions.h>

/* What the kernels need to rule shapes out. */
typedef struct
{
  float centre[3];
  float inverse[3][3];
  float per_metre[3]; /* the most that a metre can change each local coordinate; for what is round, the radius */
  float metres[3];    /* their reciprocals */
  float extent[3];    /* half the sides of a box around it, in world axes, slack included */
  float radius;       /* of a ball around it, slack included */
  float slack;        /* metres that cover rounding */
} MfBounds;

typedef struct
{
  MfVolumeKind kind;
  bool solid;      /* enabled and not flat; otherwise it holds and takes nothing */
  bool is_open;    /* a point that is meant to be on its boundary is outside, as one that stands on a floor is */
  double inset[3]; /* the metres by which it is shrunk for that, along its own axes */
  MfMatrix matrix;
  double inverse[3][3];
  MfBounds bounds;
} MfGeometry;

/* Each kind is round in some of its axes, where it has the radius 1, and in the others a slab that is 1 thick. */
static inline bool
mf_geometry_is_round (MfVolumeKind kind, int axis)
{
  switch (kind)
    {
    case MF_VOLUME_SPHERE:
      return true;
    case MF_VOLUME_CYLINDER:
      return axis != 1;
    case MF_VOLUME_BOX:
    case MF_N_VOLUME_KINDS:
      break;
    }
  return false;
}

/* The unit volume of a node, for sampling, sensing and acting. */
MfVolumeKind mf_geometry_kind_of (const MfNodeDefinition *node);

void mf_geometry_set (MfGeometry *geometry, const MfMatrix *matrix, bool solid);

/* Both include the boundary, unless it is open. */
bool mf_geometry_holds (const MfGeometry *geometry, const float *point);
bool mf_geometry_touches (const MfGeometry *geometry, const float *from, const float *to);

/* Whether a straight way that starts outside touches the volume; if so, at what @part of the way, the surface's
 * outward @normal there, and its @inset. */
bool mf_geometry_enter (const MfGeometry *geometry, const double *from, const double *to, double *part, double *normal,
                        double *inset);
