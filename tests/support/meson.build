scratch_dep = declare_dependency(
  link_with: static_library('scratch', 'scratch.c', dependencies: glib_dep),
  dependencies: glib_dep,
  include_directories: '.',
)

level_promises_dep = declare_dependency(
  link_with: static_library('level-promises', 'level-promises.c', dependencies: mayfly_dep,
    include_directories: core_include),
  dependencies: mayfly_dep,
  include_directories: '.',
)

random_levels_dep = declare_dependency(
  link_with: static_library('random-levels', 'random-levels.c', dependencies: mayfly_dep),
  dependencies: mayfly_dep,
  include_directories: '.',
)

test_models_dep = declare_dependency(
  link_with: static_library('test-models', 'models.c', dependencies: scratch_dep),
  dependencies: scratch_dep,
)
