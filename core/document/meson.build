core_sources += files(
  'compilation.c',
  'export-files.c',
  'export.c',
  'field-values.c',
  'findings.c',
  'locations.c',
  'print.c',
  'reading.c',
  'trees.c',
  'web-page.c',
  'write-file.c',
)
