level_test_deps = [core_test_dep, scratch_dep, level_promises_dep, dependency('dl')]
runtime_library = libmayfly_runtime.get_shared_lib()
test_levels = static_library('levels', 'both-libraries.c', 'levels.c',
  c_args: '-DRUNTIME_LIBRARY="@0@"'.format(runtime_library.full_path()),
  dependencies: level_test_deps,
)

foreach name : [
  'advice', 'compiling', 'features', 'instances', 'limits', 'printing', 'reading', 'revising', 'round-trip', 'rows',
  'runtime', 'writing',
]
  test('level-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: level_test_deps, link_with: test_levels),
    depends: runtime_library,
    env: test_env,
    protocol: 'tap',
    suite: 'core',
    timeout: 120,
  )
endforeach
