/* That ThreadSanitizer, as glib-ordering.c informs it, tells a race from its absence. */

#include <glib.h>

static int shared;
static int turn; /* relaxed, so that it makes the threads take turns and orders nothing */

static void *
add_under (void *lock)
{
  g_mutex_lock (lock);
  shared++;
  g_mutex_unlock (lock);
  __atomic_store_n (&turn, 1, __ATOMIC_RELAXED);
  return NULL;
}

static void
add_on_two_threads (GMutex *first, GMutex *second)
{
  GThread *thread = g_thread_new (NULL, add_under, first);

  while (__atomic_load_n (&turn, __ATOMIC_RELAXED) == 0)
    g_thread_yield ();
  add_under (second);
  g_thread_join (thread);
  g_assert_cmpint (shared, ==, 2);
}

static void
test_one_lock_is_clean (void)
{
  static GMutex lock;

  if (g_test_subprocess ())
    {
      add_on_two_threads (&lock, &lock);
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
}

static void
test_two_locks_are_a_race (void)
{
  static GMutex first, second;

  if (g_test_subprocess ())
    {
      add_on_two_threads (&first, &second);
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("*ThreadSanitizer: data race*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/planted-race/one-lock-is-clean", test_one_lock_is_clean);
  g_test_add_func ("/planted-race/two-locks-are-a-race", test_two_locks_are_a_race);
  return g_test_run ();
}
