gnome = import('gnome')

# Only the files that call tinygltf are C++.
add_languages('cpp', native: false)

editor_deps = [
  mayfly_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('epoxy'),
  dependency('graphene-gobject-1.0'),
  dependency('gdk-pixbuf-2.0'),
  dependency('gstreamer-1.0'),
  dependency('cgif'),
  dependency('tinygltf'),
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
]
editor_args = [
  '-DG_LOG_DOMAIN="Mayfly"',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]
editor_include = [config_include, include_directories('.')]

# Each folder adds its sources and its compiled resources, and uses only the folders before it.
editor_sources = [icon_resources]
subdir('widgets')
subdir('assets')
subdir('document')
subdir('preview')
subdir('render')
subdir('film')
subdir('viewport')
subdir('panels')
subdir('app')

# Linked whole, because resources register themselves and templates name types that no C code refers to.
editor_dep = declare_dependency(
  link_whole: static_library('mayfly-editor', editor_sources,
    c_args: editor_args,
    cpp_args: editor_args + ['-Wno-missing-field-initializers'],
    override_options: ['cpp_std=gnu++17'],
    dependencies: editor_deps,
    include_directories: editor_include,
  ),
  compile_args: editor_args,
  sources: compiled_settings,
  dependencies: editor_deps,
  include_directories: editor_include,
)

mayfly_editor = executable('mayfly', 'app/main.c', dependencies: editor_dep, install: true)
