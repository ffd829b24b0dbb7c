install_man('mayfly-cli.1')
if with_editor
  install_man('mayfly.1')
endif
install_subdir('.',
  install_dir: get_option('datadir') / meson.project_name() / 'help',
  strip_directory: true,
  exclude_files: ['meson.build', 'make-api-reference',  'mayfly.1', 'mayfly-cli.1'],
)
