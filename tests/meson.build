test_env = environment({
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})

subdir('support')
subdir('threads')
subdir('core')
subdir('cli')
if with_editor
  subdir('editor')
endif
subdir('releases')
subdir('shipping')
subdir('bench')
subdir('fuzz')
