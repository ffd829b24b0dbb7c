editor_sources += files(
  'outline.c',
  'outliner-drag.c',
  'outliner-row.c',
  'outliner.c',
)
editor_sources += gnome.compile_resources('outliner-resources', 'outliner.gresource.xml', c_name: 'mayfly_outliner')
