install_man('mayfly-cli.1')
if get_option('editor')
  install_man('mayfly.1')
endif
install_subdir('.',
  install_dir: get_option('datadir') / meson.project_name() / 'help',
  strip_directory: true,
  exclude_files: ['meson.build', 'mayfly.1', 'mayfly-cli.1'],
)
