glib_dep = dependency('glib-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0', version: '>= 1.6')
math_dep = cc.find_library('m', required: false)
core_deps = [glib_dep, json_dep, math_dep]

public_include = include_directories('include')
core_include = [config_include, public_include, include_directories('.')]
core_args = ['-DG_LOG_DOMAIN="Mayfly"']
# The vectoriser of gcc 12 drops the rounding of a double to a float and back. The kernels have their own vectors.
runtime_args = cc.get_id() == 'gcc' ? ['-fno-tree-vectorize'] : []
runtime_sources = [] # these need only the C library
core_sources = []
core_kernels = []

subdir('base')
subdir('math')
subdir('level')
subdir('sim')
subdir('glib')
subdir('assets')
subdir('document')
subdir('analysis')
subdir('bake')

# Both libraries have these very objects, and differ in their host.c.
runtime_objects = static_library('mayfly-objects', runtime_sources,
  c_args: runtime_args,
  dependencies: math_dep,
  include_directories: core_include,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

libmayfly_runtime = both_libraries('mayfly-runtime', 'base/host.c',
  dependencies: math_dep,
  include_directories: core_include,
  link_whole: [runtime_objects, core_kernels],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: 1,
  install: true,
)
import('pkgconfig').generate(libmayfly_runtime, description: 'Simulates Mayfly levels, with the C library alone')

mayfly_runtime_dep = declare_dependency(
  link_with: libmayfly_runtime.get_static_lib(),
  dependencies: math_dep,
  include_directories: public_include,
)
meson.override_dependency('mayfly-runtime', mayfly_runtime_dep)

libmayfly = both_libraries('mayfly', core_sources,
  c_args: core_args,
  dependencies: core_deps,
  include_directories: core_include,
  link_whole: [runtime_objects, core_kernels],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: 1,
  install: true,
)
install_subdir('include/mayfly', install_dir: get_option('includedir'))
import('pkgconfig').generate(libmayfly,
  description: 'Simulates Mayfly levels',
  requires: [glib_dep, json_dep],
)

# The programs carry the library in them, so that each runs wherever it is copied.
mayfly_dep = declare_dependency(
  link_with: libmayfly.get_static_lib(),
  dependencies: core_deps,
  include_directories: public_include,
)
meson.override_dependency('mayfly', mayfly_dep)

cli_sources = []
subdir('cli')

mayfly_cli = executable('mayfly-cli', cli_sources,
  c_args: core_args,
  dependencies: mayfly_dep,
  include_directories: core_include,
  install: true,
)

# `./dev bindings web` writes this, with toolchains that nothing else needs.
web_player = meson.project_source_root() / 'data/web/player.html'
if import('fs').exists(web_player)
  install_data(web_player, install_dir: get_option('datadir') / 'mayfly/web')
endif
