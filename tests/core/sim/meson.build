sim_support = static_library('sim-support', 'support.c', dependencies: core_test_dep)

foreach name : ['determinism', 'golden', 'lifecycle', 'motion', 'population', 'runtime', 'snapshots', 'spawning', 'triggers', 'volumes']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: sim_support,
      dependencies: [core_test_dep, dependency('threads')],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'core',
    timeout: 120,
  )
endforeach
