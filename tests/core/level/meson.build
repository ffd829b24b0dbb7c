level_test_deps = [core_test_dep, scratch_dep, level_promises_dep]
test_levels = static_library('levels', 'levels.c', dependencies: level_test_deps)

foreach name : ['compiling', 'limits', 'printing', 'reading', 'round-trip', 'writing']
  test('level-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: level_test_deps, link_with: test_levels),
    env: test_env,
    protocol: 'tap',
    suite: 'core',
    timeout: 120,
  )
endforeach
