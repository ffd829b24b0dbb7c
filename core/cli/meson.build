cli_sources += files(
  'arguments.c',
  'check.c',
  'export.c',
  'format.c',
  'main.c',
  'streams.c',
)
