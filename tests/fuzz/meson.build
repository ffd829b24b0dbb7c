# A target is NAME.c. `./dev fuzz` starts it from the files in seeds/NAME, with the words of NAME.dict if there is one.
fixture_level = meson.project_source_root() / 'tests/releases/1.0.0/game/version-1.level.json'
snapshot_dep = declare_dependency(dependencies: core_test_dep, compile_args: '-DFIXTURE_LEVEL="@0@"'.format(fixture_level))

foreach name, dep : {'level': level_promises_dep, 'snapshot': snapshot_dep}
  if get_option('fuzz')
    executable('fuzz-' + name, name + '.c', dependencies: dep, link_args: '-fsanitize=fuzzer')
  else
    # Compiled in every build, so that it is linted and cannot rot.
    static_library('fuzz-' + name, name + '.c', dependencies: dep)
  endif
endforeach
