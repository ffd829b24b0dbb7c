/* A game's whole loop: ten seconds of a level at 144 frames a second. */

#include <inttypes.h>
#include <mayfly/runtime.h>
#include <stdio.h>

int
main (int argc, char **argv)
{
  MfFailure failure;
  MfLevel *level = mf_level_read_file (argc > 1 ? argv[1] : "game.level.json", NULL, NULL, &failure);
  MfSim *sim = level != NULL ? mf_sim_new (level, NULL) : NULL;
  if (sim == NULL)
    return puts (level == NULL ? failure.message : "out of memory"), 1;

  mf_sim_set_events (sim, MF_EVENT_SOUND);
  for (int frame = 0; frame < 1440; frame++)
    {
      mf_sim_advance (sim, 1 / 144.0);
      for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
        printf ("play %s\n", event->name);
      const MfPoses *poses = mf_sim_get_poses (sim, mf_sim_get_blend (sim));
      printf ("draw %u shapes\n", poses->count); /* from poses->position, rotation, size, color, ... */
    }
  printf ("hash %016" PRIx64 "\n", mf_sim_get_hash (sim));
  mf_sim_free (sim);
  mf_level_unref (level);
  return 0;
}
