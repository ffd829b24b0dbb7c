/* A game's whole loop: ten seconds of a level at 144 frames a second. */

#include <mayfly/mayfly.h>

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = mf_level_load (argc > 1 ? argv[1] : "game.level.json", NULL, &error);
  if (level == NULL)
    return g_printerr ("%s\n", error->message), 1;

  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  mf_sim_set_events (sim, MF_EVENT_SOUND);
  for (int frame = 0; frame < 1440; frame++)
    {
      mf_sim_advance (sim, 1 / 144.0);
      for (const MfEvent *event; (event = mf_sim_next_event (sim)) != NULL;)
        g_print ("play %s\n", event->name);
      const MfPoses *poses = mf_sim_get_poses (sim, mf_sim_get_blend (sim));
      g_print ("draw %u shapes\n", poses->count); /* from poses->position, rotation, size, color, ... */
    }
  g_print ("hash %016" G_GINT64_MODIFIER "x\n", mf_sim_get_hash (sim));
  return 0;
}
