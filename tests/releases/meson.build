# Each numbered folder holds what that release wrote, its headers and a description of its library.
test('released-files', find_program('test-files'),
  args: mayfly_cli,
  env: test_env,
  protocol: 'tap',
  suite: 'cli',
  timeout: 300,
)
