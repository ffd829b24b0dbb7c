/* The thread that turns a moment of a timeline into a frame. It holds one request at most: a newer one replaces it. */

#pragma once

#include "preview/frame.h"

G_BEGIN_DECLS

typedef struct MayflyWorker MayflyWorker;

typedef enum
{
  MAYFLY_MOVE_SEEK, /* in silence, however long it takes */
  MAYFLY_MOVE_PLAY, /* on from the last request, with events, as far as a short while allows */
  MAYFLY_MOVE_HALT, /* no further than it has got */
} MayflyMove;

typedef struct
{
  guint serial;
  MayflyMove move;
  MfTimeline *timeline;
  gint64 tick;
  float blend;
  gboolean has_selection;
  guint64 selected_key;
  MfShapeId picked; /* a shape of the last frame, to select in its place */
} MayflyRequest;

typedef struct
{
  MayflyRequest request; /* with the picked shape's key, if it was found */
  MayflyFrame *frame;    /* its tick is earlier than the request's if the move fell short */
  GArray *events;        /* of MfEvent */
} MayflyReply;

/* Called on the main thread. A request that is replaced before it is done may get no reply. */
typedef void (*MayflyReplyFunc) (const MayflyReply *reply, void *user_data);

MayflyWorker *mayfly_worker_new (MayflyReplyFunc func, void *user_data);
/* A tick cannot be interrupted, so a thread that is in one is not waited for: it ends by itself, and never replies. */
void mayfly_worker_free (MayflyWorker *worker);

/* Whether it is so long in one tick that a new worker would answer sooner, and not too many have been left so. */
gboolean mayfly_worker_is_worth_replacing (MayflyWorker *worker);
void mayfly_worker_submit (MayflyWorker *worker, const MayflyRequest *request);

/* How far the seek under way has come, once the picture has been waiting noticeably long; otherwise -1. */
double mayfly_worker_get_progress (MayflyWorker *worker);

G_END_DECLS
