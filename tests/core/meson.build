# Core tests may look behind the public headers.
core_test_dep = declare_dependency(dependencies: [mayfly_dep, glib_ordering_dep, random_levels_dep], include_directories: core_include)

subdir('level')
subdir('sim')
subdir('analysis')

test('api-reference', find_program(meson.project_source_root() / 'data/help/make-api-reference'),
  args: '--check',
  protocol: 'tap',
  suite: 'core',
)
