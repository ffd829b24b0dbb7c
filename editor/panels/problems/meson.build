editor_sources += files(
  'problem-row.c',
  'problems.c',
)
editor_sources += gnome.compile_resources('problems-resources', 'problems.gresource.xml', c_name: 'mayfly_problems')
