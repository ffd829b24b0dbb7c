install_data('schema/mayfly-level.schema.json', install_dir: get_option('datadir') / 'mayfly')
subdir('completion')
subdir('help')

if get_option('editor')
  subdir('settings')
  install_subdir('examples', install_dir: get_option('datadir') / meson.project_name())
endif
