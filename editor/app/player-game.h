/* The player's game. It uses the runtime as any game would, but on a thread of its own, so that a heavy level never
 * freezes the window. Orders are carried out one by one, and each is answered with a report on the main thread. */

#pragma once

#include "preview/frame.h"

G_BEGIN_DECLS

typedef struct MayflyGame MayflyGame;

typedef enum
{
  MAYFLY_ORDER_START,   /* level, and the seed as number; it gives up a prewarm under way */
  MAYFLY_ORDER_ADVANCE, /* number: seconds */
  MAYFLY_ORDER_SPAWN,
  MAYFLY_ORDER_DESTROY,
  MAYFLY_ORDER_USE,              /* text: a node's id */
  MAYFLY_ORDER_CREATION_RATE,    /* number */
  MAYFLY_ORDER_DESTRUCTION_RATE, /* number */
  MAYFLY_ORDER_SAVE,             /* text: a path */
  MAYFLY_ORDER_LOAD,             /* text: a path */
  MAYFLY_ORDER_RELOAD,           /* level */
} MayflyOrderKind;

typedef struct
{
  MayflyOrderKind kind;
  double number;
  const char *text;
  MfLevel *level;
} MayflyOrder;

typedef struct
{
  MayflyOrderKind kind;
  MayflyFrame *frame; /* NULL if more orders were waiting */
  GError *error;      /* of a save, a load or a reload */
  GPtrArray *losses;  /* of MfProblem, after a load or a reload; or NULL */
  GArray *sounds;     /* of MfEvent */
  double creation_rate, destruction_rate;
} MayflyReport;

typedef void (*MayflyReportFunc) (const MayflyReport *report, void *user_data);

/* The first order must be a start. */
MayflyGame *mayfly_game_new (MayflyReportFunc func, void *user_data);

/* Waits for a save that has been ordered. No more reports come. */
void mayfly_game_free (MayflyGame *game);

/* Copies @order. */
void mayfly_game_order (MayflyGame *game, MayflyOrder order);

/* Whether an order has not been answered yet. */
gboolean mayfly_game_is_busy (MayflyGame *game);

/* How far a prewarm has come, 0 to 1. */
double mayfly_game_get_progress (MayflyGame *game);

G_END_DECLS
