/* Where a spinning volume will stand. */

#include "sim/sim.h"

#include <math.h>

/* Both are parts of the largest coordinate on a circuit: what doubles may be off by, and what the kernels' floats may.
 */
#define TOLERANCE 1e-8
#define SLACK 1e-4

static void
multiply (const MfMatrix *matrix, const double *vector, double *product)
{
  for (int axis = 0; axis < 3; axis++)
    product[axis] = mf_dot (matrix->row[axis], vector);
}

/* A mirror turns the other way, which the cross product of two columns allows for. */
static void
find_axis (MfSim *sim, int spinner, MfCircuit *circuit)
{
  const double zero[3] = { 0, 0, 0 }, one[3] = { 1, 1, 1 };
  const MfNodeDefinition *node = &sim->definition->nodes[spinner];
  const MfNode *state = &sim->nodes.items[spinner];
  MfMatrix frame = mf_matrix_compose (zero, mf_quaternion_from_angles (state->values[MF_PROPERTY_ROTATION]), one);
  double normal[3];

  if (node->parent != MF_NO_NODE)
    frame = mf_matrix_multiply (&mf_nodes_get_world (&sim->nodes, node->parent)->matrix, &frame);
  multiply (&frame, node->spin, circuit->axis);
  mf_cross (frame.row[0], frame.row[1], normal);

  double sense = mf_dot (normal, frame.row[2]) < 0 ? -1 : 1;
  if (mf_normalize (circuit->axis))
    circuit->degrees_a_tick = sense * sqrt (mf_dot (node->spin, node->spin)) / sim->tick_rate;
  for (int axis = 0; axis < 3; axis++)
    circuit->pivot[axis] = mf_nodes_get_world (&sim->nodes, spinner)->matrix.row[axis][3];
}

/* The envelope is the cylinder that the volume's ball sweeps out. */
static void
bound_turning (MfCircuit *circuit, const MfBounds *bounds)
{
  const double *up = circuit->axis;
  double offset[3], across[3], sideways[3], forward[3];
  MfMatrix cylinder;

  for (int axis = 0; axis < 3; axis++)
    offset[axis] = circuit->start.row[axis][3] - circuit->pivot[axis];
  mf_cross (up, offset, across);
  mf_cross (up, fabs (up[0]) < 0.5 ? (const double[]){ 1, 0, 0 } : (const double[]){ 0, 1, 0 }, sideways);
  mf_normalize (sideways);
  mf_cross (up, sideways, forward);

  double largest = sqrt (mf_dot (circuit->pivot, circuit->pivot)) + sqrt (mf_dot (offset, offset)) + bounds->radius;
  double half_height = bounds->radius + SLACK * largest;
  double radius = sqrt (mf_dot (across, across)) + half_height;
  double turns = circuit->degrees_a_tick / 360 - floor (circuit->degrees_a_tick / 360 + 0.5);

  for (int axis = 0; axis < 3; axis++)
    {
      cylinder.row[axis][0] = sideways[axis] * radius;
      cylinder.row[axis][1] = up[axis] * 2 * half_height;
      cylinder.row[axis][2] = forward[axis] * radius;
      cylinder.row[axis][3] = circuit->pivot[axis] + up[axis] * mf_dot (offset, up);
    }
  circuit->envelope.kind = MF_VOLUME_CYLINDER;
  mf_geometry_set (&circuit->envelope, &cylinder, true);
  circuit->step = (uint32_t) (int64_t) floor (turns * 0x1p32 + 0.5);
  circuit->speed = (float) (2 * MF_PI * fabs (turns) * radius);
  circuit->slack = (float) (SLACK * largest);
  circuit->tolerance = TOLERANCE * largest;
}

MfCircuit
mf_circuit_foresee (MfSim *sim, int node, const MfGeometry *geometry)
{
  const MfNodeDefinition *nodes = sim->definition->nodes;
  MfCircuit circuit = { .tick = sim->tick, .start = geometry->matrix };

  while (node != MF_NO_NODE && mf_dot (nodes[node].spin, nodes[node].spin) == 0)
    node = nodes[node].parent;
  if (node != MF_NO_NODE)
    find_axis (sim, node, &circuit);
  if (circuit.degrees_a_tick != 0)
    bound_turning (&circuit, &geometry->bounds);
  return circuit;
}

bool
mf_circuit_holds (const MfCircuit *circuit, const MfGeometry *geometry, int32_t tick)
{
  double sine, cosine, error = 0;

  mf_sin_cos_degrees (circuit->degrees_a_tick * (tick - circuit->tick), &sine, &cosine);
  for (int column = 0; column < 4; column++)
    {
      double arm[3], round[3], inward[3];

      for (int axis = 0; axis < 3; axis++)
        arm[axis] = circuit->start.row[axis][column] - (column == 3 ? circuit->pivot[axis] : 0);
      mf_cross (circuit->axis, arm, round);
      mf_cross (circuit->axis, round, inward);
      for (int axis = 0; axis < 3; axis++)
        error += fabs (circuit->start.row[axis][column] + round[axis] * sine + inward[axis] * (1 - cosine)
                       - geometry->matrix.row[axis][column]);
    }
  return geometry->solid && error <= circuit->tolerance && (circuit->degrees_a_tick == 0 || circuit->envelope.solid);
}
