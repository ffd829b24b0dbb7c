/* A piece of the library's long work, done on another thread, that can be watched and dropped. */

#pragma once

#include <gio/gio.h>
#include <mayfly/tools/timeline.h>

G_BEGIN_DECLS

typedef struct MayflyJob MayflyJob;

typedef struct
{
  void *(*run) (void *input, MfProgressFunc progress, void *progress_data);
  GDestroyNotify free_input;
  GDestroyNotify free_result;
  /* Called on the main thread, unless the job has been freed. It takes @result, and may free the job. */
  void (*done) (void *owner, void *result);
} MayflyJobKind;

/* Takes @input. */
MayflyJob *mayfly_job_start (const MayflyJobKind *kind, void *input, void *owner);

/* Stops the work if it is still under way, without waiting for it. */
void mayfly_job_free (MayflyJob *job);

/* 0 to 1. */
double mayfly_job_get_progress (MayflyJob *job);

G_END_DECLS
