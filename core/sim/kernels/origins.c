/* Draws where many newborns start, to pin them there. */

#include "sim/kernels/draw.h"
#include "sim/kernels/table.h"

void
draw_origins_kernel (MfSim *sim, const uint32_t *slots, uint32_t count)
{
  Batch batch;

  batch_init (&batch, sim, slots[0]);
  for (uint32_t first = 0; first < count; first += MF_LANES)
    {
      int filled = MIN (MF_LANES, count - first);

      batch_set (&batch, sim, &slots[first], filled);

      Origins drawn = draw_origins (&batch);
      for (int lane = 0; lane < filled; lane++)
        {
          MfOrigin *origin = &sim->population.origins.items[slots[first + lane]];

          get_vector (drawn.point, lane, origin->point);
          get_vector (drawn.heading, lane, origin->heading);
          get_vector (drawn.swing, lane, origin->swing);
        }
    }
}
