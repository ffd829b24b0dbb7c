/* Popper, a small SDL2 game on any level: click a shape to pop it, and a prop to use it. Shapes are shy, and back away
 * from the pointer; that is a behaviour of the game's own. */

#include "popper-view.h"

#define SHY_WITHIN 1.5f /* metres */
#define POP_SECONDS 0.15

typedef struct
{
  MfSim *sim;
  View view;
  SDL_FPoint pointer;
  char *folder; /* the level's, which its sounds are relative to */
  SDL_AudioDeviceID audio;
  int popped;
} Game;

/* A behaviour's data: how far the shape has backed away, to the right and up. */
typedef struct
{
  float retreat[2];
} Shyness;

static gboolean
be_shy (MfSim *sim, MfShapeId id, void *data, void *user_data)
{
  const Game *game = user_data;
  Shyness *shyness = data;
  MfShape shape;

  mf_sim_get_shape (sim, id, &shape);
  SDL_FPoint at = view_project (&game->view, shape.position);
  float away[2] = { (at.x - game->pointer.x) / game->view.zoom, (game->pointer.y - at.y) / game->view.zoom };
  float fright = MAX (1 - hypotf (away[0], away[1]) / SHY_WITHIN, 0);

  for (int axis = 0; axis < 2; axis++)
    shyness->retreat[axis] = 0.97f * shyness->retreat[axis] + 0.04f * fright * away[axis];
  mf_sim_set_offset (sim, id, (const float[]){ shyness->retreat[0], shyness->retreat[1], 0 });
  return shape.phase != MF_PHASE_DYING;
}

static void
make_all_shy (Game *game)
{
  const MfLevel *level = mf_sim_get_level (game->sim);
  int shy = mf_sim_register_behaviour (game->sim, "popper:shy", sizeof (Shyness), be_shy, game);

  for (int node = 0; node < mf_level_get_node_count (level); node++)
    {
      MfNodeType type = mf_level_get_node_type (level, node);

      if (type == MF_NODE_SPHERE_ZONE || type == MF_NODE_BOX_ZONE || type == MF_NODE_COMPOSITE_ZONE)
        mf_sim_attach_to_zone (game->sim, node, shy, NULL);
    }
}

/* A new sound cuts off the last. The level runs the same with no sound at all. */
static void
play_sound (Game *game, const char *file)
{
  g_autofree char *path = g_build_filename (game->folder, file, NULL);
  SDL_AudioSpec format;
  Uint8 *samples;
  Uint32 size;

  if (SDL_LoadWAV (path, &format, &samples, &size) == NULL)
    {
      g_printerr ("%s: %s\n", path, SDL_GetError ());
      return;
    }
  SDL_CloseAudioDevice (game->audio);
  game->audio = SDL_OpenAudioDevice (NULL, 0, &format, NULL, 0);
  SDL_QueueAudio (game->audio, samples, size);
  SDL_PauseAudioDevice (game->audio, 0);
  SDL_FreeWAV (samples);
}

static void
click (Game *game)
{
  const Sprite *sprite = view_pick (&game->view, game->pointer);

  if (sprite == NULL)
    return;
  if (sprite->shape == MF_NO_SHAPE)
    mf_sim_use (game->sim, sprite->node);
  else if (mf_sim_start_dying (game->sim, sprite->shape, POP_SECONDS))
    g_print ("popped %d\n", ++game->popped);
}

/* Returns FALSE when the player leaves. */
static gboolean
take_input (Game *game)
{
  for (SDL_Event event; SDL_PollEvent (&event);)
    {
      if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
        return FALSE;
      if (event.type == SDL_MOUSEMOTION)
        game->pointer = (SDL_FPoint){ (float) event.motion.x, (float) event.motion.y };
      if (event.type == SDL_MOUSEBUTTONDOWN)
        click (game);
    }
  return TRUE;
}

static void
react (Game *game)
{
  for (const MfEvent *event; (event = mf_sim_next_event (game->sim)) != NULL;)
    {
      if (event->kind == MF_EVENT_SOUND)
        play_sound (game, event->name);
      else if (event->state == MF_USE_START)
        g_print ("used %s\n", mf_level_get_node_id (mf_sim_get_level (game->sim), event->node));
    }
}

static void
play (Game *game, SDL_Window *window, SDL_Renderer *renderer)
{
  make_all_shy (game);
  mf_sim_set_events (game->sim, MF_EVENT_SOUND | MF_EVENT_STATE);
  for (Uint64 before = SDL_GetTicks64 (), now; take_input (game); before = now)
    {
      now = SDL_GetTicks64 ();
      mf_sim_advance (game->sim, (double) (now - before) / 1000);
      react (game);
      view_draw (&game->view, game->sim, renderer);

      g_autofree char *title = g_strdup_printf ("Popper: %d", game->popped);
      SDL_SetWindowTitle (window, title);
      SDL_Delay (5);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = argc == 2 ? mf_level_load (argv[1], NULL, &error) : NULL;
  SDL_Window *window;
  SDL_Renderer *renderer;

  if (level == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: popper LEVEL");
      return 1;
    }
  SDL_SetHint (SDL_HINT_RENDER_VSYNC, "1");
  SDL_SetHint (SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init (SDL_INIT_VIDEO) != 0
      || SDL_CreateWindowAndRenderer (VIEW_WIDTH, VIEW_HEIGHT, 0, &window, &renderer) != 0)
    {
      g_printerr ("%s\n", SDL_GetError ());
      return 1;
    }
  SDL_InitSubSystem (SDL_INIT_AUDIO);

  g_autoptr (MfSim) sim = mf_sim_new (level, NULL);
  g_autofree char *folder = g_path_get_dirname (argv[1]);
  Game game = { .sim = sim, .pointer = { -1000, -1000 }, .folder = folder };

  view_init (&game.view, level);
  play (&game, window, renderer);
  view_clear (&game.view);
  SDL_Quit ();
  return 0;
}
