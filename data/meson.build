install_data('schema/mayfly-level.schema.json', install_dir: get_option('datadir') / 'mayfly')
subdir('completion')
subdir('help')

if with_editor
  subdir('desktop')
  subdir('settings')
  subdir('examples/sounds')
  install_subdir('examples',
    exclude_files: ['sounds/meson.build', 'sounds/synthesise.c'],
    install_dir: get_option('datadir') / meson.project_name(),
  )
endif
