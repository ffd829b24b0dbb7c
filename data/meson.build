install_data('schema/mayfly-level.schema.json', install_dir: get_option('datadir') / 'mayfly')
subdir('completion')
subdir('help')

if with_editor
  subdir('desktop')
  subdir('settings')
  subdir('examples/sounds')
  subdir('examples/models')
  install_subdir('effects', install_dir: get_option('datadir') / meson.project_name())
  install_subdir('examples',
    exclude_files: ['sounds/meson.build', 'sounds/synthesise.c', 'models/meson.build', 'models/sculpt.c',
      'models/writers.c', 'models/writers.h'],
    install_dir: get_option('datadir') / meson.project_name(),
  )
endif
