sim_support = static_library('sim-support', 'support.c', dependencies: core_test_dep)

sim_tests = [
  'barriers',
  'batches',
  'counts',
  'determinism',
  'emission',
  'forces',
  'golden',
  'hosts',
  'lifecycle',
  'looks',
  'motion',
  'offspring',
  'population',
  'random-edits',
  'reload',
  'routes',
  'runtime',
  'search',
  'snapshots',
  'spawning',
  'tasks',
  'triggers',
  'volumes',
  'waves',
  'zone-limits',
]

foreach name : sim_tests
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: sim_support,
      dependencies: [core_test_dep, scratch_dep, dependency('threads')],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'core',
    timeout: 120,
  )
endforeach
