# A project of its own, as a game's would be. It finds an installed Mayfly, or else one in subprojects/mayfly.
project('mayfly-examples', 'c', default_options: ['buildtype=release', 'warning_level=2'])

runtime = dependency('mayfly-runtime', fallback: 'mayfly')
mayfly = dependency('mayfly', fallback: 'mayfly') # the same, with GLib's errors and cleanups
add_project_arguments('-Wno-unused-parameter', '-Wno-missing-field-initializers', language: 'c')

executable('loop', 'loop.c', dependencies: runtime)

sdl = dependency('sdl2', version: '>= 2.0.18', required: false)
if sdl.found()
  executable('popper', 'popper.c', 'popper-view.c',
    dependencies: [mayfly, sdl, meson.get_compiler('c').find_library('m', required: false)],
  )
endif
