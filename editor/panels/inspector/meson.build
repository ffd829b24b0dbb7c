editor_sources += files(
  'inspector.c',
  'life-curve.c',
  'life-summary.c',
  'life-words.c',
)
editor_sources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml', c_name: 'mayfly_inspector')
