/* Popper's picture: the level from the front and a little above, with every thing a flat polygon. */

#pragma once

#include <SDL.h>
#include <mayfly/mayfly.h>

#define VIEW_WIDTH 960
#define VIEW_HEIGHT 640

typedef struct
{
  MfShapeId shape; /* or MF_NO_SHAPE for a prop */
  int node;
  float depth;
  SDL_FPoint centre;
  SDL_FPoint across, up; /* its half axes on screen */
  gboolean round;
  SDL_Color color;
} Sprite;

typedef struct
{
  float zoom;        /* pixels a metre */
  SDL_FPoint origin; /* where the world's is */
  GArray *sprites;   /* as last drawn, from the back to the front */
} View;

/* Frames what the level shows in its first seconds. */
void view_init (View *view, MfLevel *level);
void view_clear (View *view);

SDL_FPoint view_project (const View *view, const float *point);
void view_draw (View *view, MfSim *sim, SDL_Renderer *renderer);

/* The front sprite under a point, or NULL. */
const Sprite *view_pick (const View *view, SDL_FPoint point);
