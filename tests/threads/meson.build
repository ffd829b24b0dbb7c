glib_ordering_dep = declare_dependency()
if get_option('b_sanitize').contains('thread')
  wraps = []
  foreach name : ['mutex_lock', 'mutex_unlock', 'cond_wait', 'cond_wait_until', 'async_queue_push',
                  'async_queue_try_pop', 'atomic_rc_box_release_full', 'thread_pool_push']
    wraps += '-Wl,--wrap=g_' + name
  endforeach
  glib_ordering_dep = declare_dependency(sources: files('glib-ordering.c'), link_args: wraps, dependencies: glib_dep)

  test('planted-race', executable('test-planted-race', 'test-planted-race.c', dependencies: glib_ordering_dep),
    env: test_env, protocol: 'tap', suite: 'core')
endif

# The preview's worker needs no GTK, so the sanitizers' builds, which have no editor, can run it.
test('worker',
  executable('test-worker', 'test-worker.c', '../../editor/preview/frame.c', '../../editor/preview/worker.c',
    dependencies: [mayfly_dep, glib_ordering_dep],
    include_directories: '../../editor',
  ),
  env: test_env, protocol: 'tap', suite: 'core', timeout: 120)
