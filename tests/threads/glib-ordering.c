/* Tells ThreadSanitizer what order GLib's locks, queues and reference counts impose.
 *
 * GLib is not instrumented and locks with futexes, so by itself the sanitizer would report all that a GMutex guards.
 * The linker sends our calls through here. Each states the order that the real call gives, on that object alone, so
 * nothing of ours is suppressed. A primitive that is missing here shows as a false report, never as a missed race. */

#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names. */
#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

WRAP (g_mutex_lock);
WRAP (g_mutex_unlock);
WRAP (g_cond_wait);
WRAP (g_cond_wait_until);
WRAP (g_async_queue_push);
WRAP (g_async_queue_try_pop);
WRAP (g_atomic_rc_box_release_full);
WRAP (g_thread_pool_push);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

void
__wrap_g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
__wrap_g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  __tsan_release (mutex);
  gboolean signalled = __real_g_cond_wait_until (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return signalled;
}

void
__wrap_g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  g_async_queue_lock (queue);
  g_async_queue_push_unlocked (queue, item);
  __tsan_release (queue);
  g_async_queue_unlock (queue);
}

gpointer
__wrap_g_async_queue_try_pop (GAsyncQueue *queue)
{
  g_async_queue_lock (queue);
  __tsan_acquire (queue);
  gpointer item = g_async_queue_try_pop_unlocked (queue);
  g_async_queue_unlock (queue);
  return item;
}

static _Thread_local GDestroyNotify pending_clear;

static void
clear_after_all_owners (gpointer box)
{
  __tsan_acquire (box);
  if (pending_clear != NULL)
    pending_clear (box);
}

void
__wrap_g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  pending_clear = clear;
  __tsan_release (box);
  __real_g_atomic_rc_box_release_full (box, clear_after_all_owners);
}

/* The sanitizer has these, but no header for them. */
void AnnotateIgnoreWritesBegin (const char *file, int line);
void AnnotateIgnoreWritesEnd (const char *file, int line);

/* A pool frees the links of its queue under a lock that never passes through here, so their allocation is hidden. */
gboolean
__wrap_g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  AnnotateIgnoreWritesBegin (__FILE__, __LINE__);
  gboolean pushed = __real_g_thread_pool_push (pool, item, error);
  AnnotateIgnoreWritesEnd (__FILE__, __LINE__);
  return pushed;
}

/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
