cli_test_deps = [scratch_dep, test_models_dep, json_dep, math_dep, dependency('gio-2.0')]
cli_harness = static_library('cli-harness', 'cli-harness.c', dependencies: cli_test_deps)

foreach name : ['assets', 'bake', 'files', 'forecast', 'simulate']
  test('cli-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: cli_test_deps, link_with: cli_harness),
    depends: mayfly_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 120,
  )
endforeach
